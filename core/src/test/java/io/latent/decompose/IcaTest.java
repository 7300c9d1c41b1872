package io.latent.decompose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.testing.Datasets;
import io.latent.testing.Spectra;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IcaTest {
    /** Returns Laplace and uniform sources, in turn. */
    private static double[][] sources(int rows, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] sources = new double[rows][count];
        for (double[] row : sources) {
            Arrays.setAll(
                    row,
                    i -> i % 2 == 0
                            ? Math.copySign(random.nextExponential(), random.nextInt())
                            : random.nextDouble(-2, 2));
        }
        return sources;
    }

    private static void assertRecovers(Matrix found, double[][] sources) {
        for (int i = 0; i < sources[0].length; i++) {
            assertThat(Spectra.bestMatch(Spectra.column(Matrix.of(sources), i), found))
                    .isGreaterThan(0.99);
        }
    }

    private static void assertRoundTrip(IcaModel model, Matrix data) {
        Matrix rebuilt = model.reconstruct(data);
        for (int row = 0; row < data.rows(); row += 97) {
            assertThat(rebuilt.row(row)).containsExactly(data.row(row), within(2e-5));
        }
    }

    @ParameterizedTest
    @EnumSource(Ica.Contrast.class)
    void unmixesHeavyAndLightTails(Ica.Contrast contrast) {
        double[][] sources = sources(40_000, 5, 1);
        Matrix mixed = Matrix.of(Doubles.times(sources, Datasets.normal(5, 5, 2)));
        for (Ica.Solver solver : Ica.Solver.values()) {
            IcaModel model = Ica.defaults().contrast(contrast).solver(solver).fit(mixed);
            assertThat(model.report().stop()).isEqualTo(FitReport.Stop.CONVERGED);
            assertRecovers(model.transform(mixed), sources);
        }
    }

    @Test
    void sourcesHaveVarianceOneAndLeadBack() {
        double[][] sources = Datasets.uniform(2000, 2, 3);
        Matrix mixed = Matrix.of(Doubles.times(sources, new double[][] {{1, 0.5}, {0.3, 1}}));
        IcaModel model = Ica.of(2).fit(mixed);
        assertRecovers(model.transform(mixed), sources);
        for (int i = 0; i < 2; i++) {
            double[] source = Spectra.column(model.transform(mixed), i);
            assertThat(Doubles.dot(source, source) / 1999).isCloseTo(1, within(1e-4));
        }
        assertThat(model.mixing()[0][1] / model.mixing()[0][0]).isCloseTo(0.5, within(0.05));
        assertRoundTrip(model, mixed);
    }

    @Test
    void dataOfLowRankGivesFewerSourcesAndSaysSo() {
        double[][] rows = sources(5000, 10, 4);
        for (double[] row : rows) {
            double mean = Doubles.sum(row) / 10;
            Arrays.setAll(row, i -> row[i] - mean);
        }
        IcaModel model = Ica.of(10).fit(Matrix.of(rows));
        assertThat(model.k()).isEqualTo(9);
        assertThat(model.report().notes().get(0)).contains("rank 9");
        assertRoundTrip(model, Matrix.of(rows));
    }

    @Test
    void fewerSourcesThanSensorsLeavesTheNoiseOut() {
        double[][] sources = sources(5000, 3, 5);
        double[][] sensed = Doubles.times(sources, Datasets.normal(3, 30, 6));
        double[][] noise = Datasets.normal(5000, 30, 7);
        IntStream.range(0, 5000).forEach(row -> Doubles.addScaled(0.4, noise[row], sensed[row]));
        assertRecovers(Ica.of(3).fit(Matrix.of(sensed)).transform(Matrix.of(sensed)), sources);
    }

    @Test
    void saysWhenItDoesNotConverge() {
        FitReport report = Ica.defaults()
                .maxIterations(20)
                .fit(Matrix.of(Datasets.normal(500, 12, 8)))
                .report();
        assertThat(report.iterations()).isEqualTo(20);
        assertThat(report.notes()).anyMatch(note -> note.contains("did not converge"));
    }
}
