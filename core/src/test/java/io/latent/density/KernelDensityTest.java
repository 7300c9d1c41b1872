package io.latent.density;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KernelDensityTest {
    private static double direct(double[][] rows, double[] query, double bandwidth) {
        double[] logs = Arrays.stream(rows)
                .mapToDouble(row -> -Doubles.squaredDistance(row, query) / (2 * bandwidth * bandwidth))
                .toArray();
        double top = logs[Doubles.argMax(logs)];
        return top
                + Math.log(Arrays.stream(logs).map(log -> Math.exp(log - top)).sum() / rows.length)
                - query.length * Math.log(bandwidth * Math.sqrt(2 * Math.PI));
    }

    /** From scikit-learn 1.9: {@code KernelDensity(kernel=k, bandwidth=1.5).fit(waves).score_samples(queries)}. */
    @ParameterizedTest
    @CsvSource({
        "GAUSSIAN, -6.7212346, -7.7002995, -5.5617150",
        "EXPONENTIAL, -7.2630936, -8.1599650, -6.4528980",
        "EPANECHNIKOV, -6.4826503, -6.4495362, -4.3530743",
        "TOPHAT, -6.4430473, -6.6943617, -4.3362067",
        "LINEAR, -6.4413868, -6.3855930, -4.3600318",
        "COSINE, -6.4596222, -6.4229264, -4.3559759"
    })
    void matchesScikitLearn(Kernel kernel, double first, double second, double third) {
        assertThat(KernelDensity.of(1.5)
                        .kernel(kernel)
                        .fit(Matrix.of(Shapes.waves(400)))
                        .score(Shapes.waveQueries()))
                .containsExactly(new double[] {first, second, third}, within(1e-5));
    }

    @ParameterizedTest
    @EnumSource(Kernel.class)
    void integratesToOneAndDrawsWithItsOwnVariance(Kernel kernel) {
        KernelDensityModel model = KernelDensity.of(1).kernel(kernel).fit(Matrix.of(new double[1][2]));
        double[][] ray = IntStream.range(0, 30_000)
                .mapToObj(step -> new double[] {(step + 0.5) / 1000, 0})
                .toArray(double[][]::new);
        double[] logs = model.score(Matrix.of(ray));
        IntToDoubleFunction ring = step -> Math.exp(logs[step]) * 2 * Math.PI * ray[step][0] / 1000;
        assertThat(IntStream.range(0, ray.length).mapToDouble(ring).sum()).isCloseTo(1, within(1e-4));
        double variance = IntStream.range(0, ray.length)
                .mapToDouble(step -> ring.applyAsDouble(step) * ray[step][0] * ray[step][0] / 2)
                .sum();
        assertThat(kernel.deviation(2)).isCloseTo(Math.sqrt(variance), within(1e-4));
        assertThat(Arrays.stream(model.sample(20_000, 1).toArray())
                                .mapToDouble(row -> row[1] * row[1])
                                .sum()
                        / 20_000)
                .isCloseTo(variance, withinPercentage(5));
    }

    @Test
    void staysWithinItsStatedError() {
        for (int columns : new int[] {1, 2, 6}) {
            double[][] rows = Datasets.normal(20_000, columns, columns);
            double[][] queries = Datasets.map(Datasets.normal(100, columns, 9), cell -> 2 * cell);
            for (double bandwidth : new double[] {0.002, 0.3}) {
                double[] logs = KernelDensity.of(bandwidth).fit(Matrix.of(rows)).score(Matrix.of(queries));
                for (int query = 0; query < queries.length; query++) {
                    double truth = direct(rows, queries[query], bandwidth);
                    assertThat(logs[query]).isCloseTo(truth, within(1e-4 + 1e-5 * Math.abs(truth)));
                }
            }
        }
    }

    @Test
    void equalsTheDirectSumFarFromEveryRow() {
        for (int count : new int[] {80, 81, 200}) {
            double[][] rows = Datasets.map(Datasets.uniform(count + 20, 64, count), cell -> Math.floor(17 * cell));
            double[][] fitted = Arrays.copyOf(rows, count);
            KernelDensityModel model = KernelDensity.of(1).fit(Matrix.of(fitted));
            for (int query = count; query < count + 20; query++) {
                assertThat(model.score(rows[query])).isCloseTo(direct(fitted, rows[query], 1), withinPercentage(1e-6));
            }
        }
        KernelDensityModel pair = KernelDensity.of(1).fit(Matrix.column(0, 100));
        assertThat(pair.score(new double[] {-41})).isCloseTo(-842.112086, within(1e-6));
        assertThat(pair.score(new double[] {1e40})).isCloseTo(-5e79, withinPercentage(1e-6));
    }

    @Test
    void rulesFollowTheirFormulasAndSurviveTies() {
        Matrix tied = Matrix.column(7, 7, 7, 7, 8);
        assertThat(KernelDensity.of(KernelDensity.Rule.SILVERMAN).fit(tied).bandwidths()[0])
                .isCloseTo(0.291718, within(1e-6));
        assertThat(KernelDensity.of(KernelDensity.Rule.SCOTT).fit(tied).bandwidths()[0])
                .isCloseTo(Math.sqrt(0.2) * Math.pow(5, -0.2), within(1e-12));
        assertThatThrownBy(() -> KernelDensity.of(KernelDensity.Rule.SCOTT).fit(Matrix.column(7, 7, 7, 7, 7)))
                .hasMessageContaining("every row is the same");
    }

    @Test
    void crossValidationFindsThePeakOfTheLeftOutLikelihood() {
        double[][] rows = Datasets.blobs(3, 100, 1, 15, 2).rows();
        DoubleUnaryOperator likelihood = bandwidth -> IntStream.range(0, 300)
                .mapToDouble(out -> direct(
                        IntStream.range(0, 300)
                                .filter(row -> row != out)
                                .mapToObj(row -> rows[row])
                                .toArray(double[][]::new),
                        rows[out],
                        bandwidth))
                .sum();
        double chosen =
                KernelDensity.of(KernelDensity.Rule.CV).fit(Matrix.of(rows)).bandwidths()[0];
        assertThat(likelihood.applyAsDouble(chosen))
                .isGreaterThan(likelihood.applyAsDouble(1.05 * chosen))
                .isGreaterThan(likelihood.applyAsDouble(chosen / 1.05));
    }
}
