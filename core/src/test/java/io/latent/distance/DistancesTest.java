package io.latent.distance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DistancesTest {
    private static final double[][] COVARIANCE = {{4, 1, 0}, {1, 2, 0}, {0, 0, 1e-20}};

    static Stream<Distance> all() {
        return Stream.of(
                Distances.EUCLIDEAN,
                Distances.SQUARED,
                Distances.MANHATTAN,
                Distances.CHEBYSHEV,
                Distances.minkowski(3),
                Distances.minkowski(0.5),
                Distances.COSINE,
                Distances.CORRELATION,
                Distances.HAMMING,
                Distances.JACCARD,
                Distances.mahalanobis(COVARIANCE));
    }

    @ParameterizedTest
    @MethodSource("all")
    void obeysTheFourAxiomsExactlyIfItSaysSo(Distance distance) {
        SplittableRandom random = new SplittableRandom(1);
        boolean sets = distance.equals(Distances.JACCARD);
        Supplier<double[]> rows = () ->
                random.ints(3, sets ? 0 : -2, sets ? 2 : 3).asDoubleStream().toArray();
        boolean metric = true;
        for (int trial = 0; trial < 3000; trial++) {
            double[] a = rows.get();
            double[] b = rows.get();
            double[] c = rows.get();
            double direct = distance.between(a, b);
            assertThat(direct).isNotNegative().isEqualTo(distance.between(b, a));
            assertThat(distance.between(a, a)).isZero();
            metric &= (direct == 0) == Arrays.equals(a, b);
            metric &= direct <= (distance.between(a, c) + distance.between(c, b)) * (1 + 1e-12);
        }
        assertThat(metric).isEqualTo(distance.isMetric());
    }

    @Test
    void matchesValuesWorkedByHand() {
        double[] a = {1, 0, 2};
        double[] b = {4, 4, 2};
        assertThat(all().mapToDouble(distance -> distance.between(a, b)).toArray())
                .containsExactly(
                        new double[] {
                            5,
                            25,
                            7,
                            4,
                            Math.cbrt(91),
                            Math.pow(Math.sqrt(3) + 2, 2),
                            1 - 8 / Math.sqrt(180),
                            1 + Math.sqrt(0.75),
                            2.0 / 3,
                            1.0 / 3,
                            Math.sqrt(58.0 / 7)
                        },
                        within(1e-9));
    }

    @Test
    void refusesWhatIsNoDistance() {
        assertThatThrownBy(() -> new Distance("odd", true, (a, b) -> -1).between(new double[1], new double[1]))
                .hasMessageContaining("odd");
        assertThatThrownBy(() -> Distances.mahalanobis(new double[][] {{1, 2}, {2, 1}}))
                .hasMessageContaining("negative variance");
    }
}
