package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.catalogue.Catalogue;
import io.latent.data.Matrix;
import io.latent.distance.Metric;
import io.latent.hierarchy.Agglomerative;
import io.latent.kmeans.KMeans;
import io.latent.manifold.MapQuality;
import io.latent.model.Estimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import io.latent.sequence.Hmm;
import io.latent.sequence.HmmModel;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One idea has one name, in Java and on the command line. */
class NamesTest {
    private static final String ALGORITHMS = "terms";

    static List<Terms> terms() {
        return Catalogue.entries().stream().map(Terms::of).toList();
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void defaultsGivesWhatTheCommandLineStartsFrom(Terms terms) throws ReflectiveOperationException {
        Options defaults = terms.entry().algorithm().defaults();
        Object made = estimator(terms).getClass().getMethod("defaults").invoke(null);
        assertThat(((Estimator<?, ?, ?>) made).options().texts()).isEqualTo(defaults.texts());
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void everyOptionHasASetterOfItsNameThatSetsItAlone(Terms terms) throws ReflectiveOperationException {
        Estimator<?, ?, ?> estimator = estimator(terms);
        for (Option<?> option : estimator.options().declared()) {
            Options wanted = estimator
                    .options()
                    .with(option.name(), terms.contrast(option).get(1).text(option));
            Object value = wanted.find(option).orElseThrow();
            Method setter = setter(estimator, option);
            Object set = setter.invoke(estimator, arguments(setter, value));
            assertThat(((Estimator<?, ?, ?>) set).options().toString()).isEqualTo(wanted.toString());
        }
    }

    @Test
    void aMetricThatAMethodLacksIsRefusedByName() {
        Matrix rows = Matrix.column(1, 2, 4, 8, 16);
        Context context = Context.defaults();
        assertThatThrownBy(() -> KMeans.of(2).metric(Metric.MANHATTAN))
                .hasMessage("metric must be one of euclidean, cosine, not 'manhattan'");
        assertThatThrownBy(() -> Agglomerative.defaults().metric(Metric.INNER_PRODUCT))
                .hasMessageContaining("not 'inner-product'");
        assertThatThrownBy(() -> NeighborGraph.exact(rows, 1, Metric.HAMMING, context))
                .hasMessageContaining("not 'hamming'");
        assertThatThrownBy(() -> MapQuality.of(rows, rows, 1, Metric.JACCARD, 0, context))
                .hasMessageContaining("not 'jaccard'");
    }

    @Test
    void aModelThatIsImprovedKeepsItsStates() {
        HmmModel model = HmmModel.of(new double[] {1}, new double[][] {{1}}, List.of("a"), new double[][] {{1}});
        assertThatThrownBy(() -> Hmm.startingFrom(model).k(2)).hasMessageContaining("k must stay 1");
    }

    private static Estimator<?, ?, ?> estimator(Terms terms) {
        return terms.entry().algorithm().estimator(terms.entry().algorithm().defaults());
    }

    /** Of a setter that takes a number and one that takes a rule, it returns the first. */
    private static Method setter(Estimator<?, ?, ?> estimator, Option<?> option) {
        String name = Pattern.compile("-(.)")
                .matcher(option.name())
                .replaceAll(hyphen -> hyphen.group(1).toUpperCase(Locale.ROOT));
        return Arrays.stream(estimator.getClass().getMethods())
                .filter(method -> method.getName().equals(name) && !Modifier.isStatic(method.getModifiers()))
                .min(Comparator.comparing(method -> method.getParameterTypes()[0].isEnum()))
                .orElseThrow(() -> new AssertionError(estimator.getClass().getSimpleName() + " has no " + name));
    }

    private static Object[] arguments(Method setter, Object value) {
        return setter.getParameterCount() > 1
                ? ((List<?>) value).toArray()
                : new Object[] {converted(value, setter.getParameterTypes()[0])};
    }

    private static Object converted(Object value, Class<?> type) {
        if (value instanceof List<?> items) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            IntStream.range(0, items.size())
                    .forEach(i -> Array.set(array, i, converted(items.get(i), type.getComponentType())));
            return array;
        }
        return value instanceof String number && type == double.class ? Double.valueOf(number) : value;
    }
}
