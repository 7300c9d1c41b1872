package io.latent.model;

import io.latent.data.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What the catalogue knows of an algorithm: its options, and how to make its estimator and open its saved model.
 *
 * @param <I> what it fits on, such as a matrix
 * @param <M> its model
 */
public final class Algorithm<I, M extends Model> {
    private final Class<I> input;
    private final Options defaults;
    private final Function<Options, Estimator<I, M, ?>> factory;
    private final BiFunction<Options, ModelState, M> reader;

    /**
     * Declares an algorithm.
     *
     * @param options all but the seed, which every algorithm has
     * @param reader rebuilds a model from what {@link Model#write} stored
     */
    public Algorithm(
            String name,
            Class<I> input,
            List<Option<?>> options,
            Function<Options, Estimator<I, M, ?>> factory,
            BiFunction<Options, ModelState, M> reader) {
        List<Option<?>> declared = new ArrayList<>(options);
        declared.add(Options.SEED);
        this.input = input;
        this.defaults = Options.of(name, declared);
        this.factory = factory;
        this.reader = reader;
    }

    public String name() {
        return defaults.algorithm();
    }

    public Class<I> input() {
        return input;
    }

    public Options defaults() {
        return defaults;
    }

    /** Returns this algorithm, typed by the input that the caller has. */
    @SuppressWarnings("unchecked") // the input type is checked here
    public <T> Algorithm<T, M> on(Class<T> type) {
        if (!input.equals(type)) {
            throw InvalidInputException.of(
                    "%s fits on %s, not %s", name(), input.getSimpleName(), type.getSimpleName());
        }
        return (Algorithm<T, M>) this;
    }

    public Estimator<I, M, ?> estimator(Options options) {
        return factory.apply(options);
    }

    /** Rebuilds a saved model. */
    public M open(ModelState state) {
        state.require(
                state.algorithm().equals(name()), "it holds " + state.algorithm() + " where " + name() + " belongs");
        return reader.apply(defaults.with(state.options()), state);
    }
}
