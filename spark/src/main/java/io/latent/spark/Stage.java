package io.latent.spark;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Distributable;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * An algorithm of the catalogue as a stage of a Spark pipeline: what its estimator and its model share.
 *
 * <p>Spark rebuilds a stage from its uid alone, so a uid starts with the algorithm's name, as in kmeans_4f1a09c2be07.
 */
record Stage(Algorithm<?, ?> algorithm, InputKind kind) {
    static final Option<Integer> SAMPLE =
            Option.integer("sample", 1, "Fit on the driver, on so many rows, sequences or users; auto fits on all");

    static Stage of(String name) {
        Algorithm<?, ?> algorithm = Catalogue.find(name)
                .orElseThrow(() -> InvalidInputException.of(
                        "there is no algorithm '%s' for DataFrames. There are %s",
                        name, String.join(", ", LatentEstimator.algorithms())))
                .algorithm();
        return new Stage(
                algorithm,
                InputKind.of(algorithm).orElseThrow(() -> InvalidInputException.of("%s takes no DataFrame", name)));
    }

    static Stage ofUid(String uid) {
        return of(uid.substring(0, Math.max(0, uid.lastIndexOf('_'))));
    }

    /** Returns the algorithm's own options, and those that say where its input and output are. */
    Options defaults() {
        Set<Option<?>> declared = new LinkedHashSet<>(algorithm.defaults().declared());
        declared.add(SAMPLE);
        declared.addAll(kind.options());
        return Options.of(algorithm.name(), List.copyOf(declared));
    }

    /** Declares a parameter of a stage for each option, with its default. */
    OptionParam[] declare(Params owner) {
        List<OptionParam> params = new ArrayList<>();
        for (Option<?> option : defaults().declared()) {
            OptionParam param = new OptionParam(owner.uid(), option);
            owner.defaultParamMap().put(param, option.defaultText());
            params.add(param);
        }
        return params.toArray(OptionParam[]::new);
    }

    /** Returns the values of a stage's parameters. */
    Options options(Params owner) {
        Options options = defaults();
        for (Param<?> param : owner.params()) {
            options = owner.isSet(param) ? ((OptionParam) param).applyTo(options, owner.getOrDefault(param)) : options;
        }
        return options;
    }

    /** Returns a parameter by its own name or its option's. */
    Param<Object> param(Params owner, String name) {
        if (!owner.hasParam(OptionParam.camelCase(name))) {
            throw InvalidInputException.of(
                    "%s has no parameter '%s'. It has %s",
                    algorithm.name(),
                    name,
                    Arrays.stream(owner.params()).map(Param::name).collect(Collectors.joining(", ")));
        }
        return owner.getParam(OptionParam.camelCase(name));
    }

    /** Sets the parameters of those options that differ from their defaults. */
    void adopt(Params owner, Options options) {
        for (Option<?> option : options.declared()) {
            if (!options.text(option).equals(option.defaultText())) {
                owner.set(param(owner, option.name()), options.text(option));
            }
        }
    }

    /** Returns the values that a stage's options give to some of them. */
    static Options narrowed(Options options, Options some) {
        Map<String, String> texts = new HashMap<>(options.texts());
        texts.keySet().retainAll(some.texts().keySet());
        return some.with(texts);
    }

    <I> Estimator<I, ?, ?> estimator(Class<I> input, Options options) {
        return algorithm.on(input).estimator(narrowed(options, algorithm.defaults()));
    }

    /** Returns the estimator's fit on data in parts, or throws if it has none. */
    @SuppressWarnings("unchecked") // each kind of input has one form in parts, which its InputKind asks for
    <D, M> Distributable<D, M> distributed(Options options) {
        if (estimator(algorithm.input(), options) instanceof Distributable<?, ?> estimator) {
            return (Distributable<D, M>) estimator;
        }
        throw InvalidInputException.of(
                "%s has no distributed fit: set sample to the size that the driver should fit on", algorithm.name());
    }

    /** Returns the class of the algorithm's models, which tells what they can give before any is fitted. */
    Class<?> modelType() {
        Type parent = algorithm.estimator(algorithm.defaults()).getClass().getGenericSuperclass();
        for (Type argument : ((ParameterizedType) parent).getActualTypeArguments()) {
            if (argument instanceof Class<?> type && Model.class.isAssignableFrom(type)) {
                return type;
            }
        }
        return Model.class;
    }
}
