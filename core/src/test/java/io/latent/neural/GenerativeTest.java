package io.latent.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The VAE and the GAN. */
class GenerativeTest {
    private static final Context CONTEXT = Context.defaults();

    @Test
    void aVaesBoundsLieInOrderJustUnderTheTrueDensity() {
        // x = 50 + 10 (z + e / 2) in each of 4 columns, so the covariance's eigenvalues are 425, 25, 25 and 25.
        double[][] rows = Arrays.stream(Datasets.normal(4000, 5, 1))
                .map(noise -> Arrays.stream(noise, 1, 5)
                        .map(e -> 50 + 10 * noise[0] + 5 * e)
                        .toArray())
                .toArray(double[][]::new);
        double truth = -0.5 * (4 * Math.log(2 * Math.PI * Math.E) + Math.log(425) + 3 * Math.log(25));
        Matrix data = Matrix.of(rows);
        VaeModel model = Vae.of(16, 2).epochs(60).fit(data);
        double weighted = Doubles.sum(model.score(data)) / rows.length;
        assertThat(weighted).isCloseTo(truth, within(0.08));
        assertThat(Doubles.sum(model.elbo(data, CONTEXT)) / rows.length).isBetween(weighted - 0.2, weighted - 1e-3);
        ColumnSurvey samples = ColumnSurvey.of(model.sample(5000, 1), CONTEXT);
        assertThat(samples.mean(2)).isCloseTo(50, within(1.0));
        assertThat(samples.variance(2)).isCloseTo(125, withinPercentage(10));
    }

    @Test
    void aBernoulliVaesProbabilitiesOfAllRowsAddUpToOne() {
        Matrix flags = Matrix.of(Datasets.map(AutoencoderTest.rankTwo(800, 1), x -> x > 0 ? 1 : 0));
        double[][] all = new double[64][6];
        IntStream.range(0, 64).forEach(state -> Arrays.setAll(all[state], bit -> (state >> bit) & 1));
        VaeModel model = Vae.of(16, 2).samples(5000).epochs(20).fit(flags);
        assertThat(Arrays.stream(model.score(Matrix.of(all))).map(Math::exp).sum())
                .isCloseTo(1, within(0.03));
        assertThatThrownBy(() -> model.score(new double[] {0, 1, 255, 0, 0, 0}))
                .hasMessageContaining("column 3 is 255");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQUARED", "CROSS_ENTROPY"})
    void cellsOutsideZeroToOneAreRescaledOpenlyAndStayFinite(Loss loss) {
        double[][] bytes = Datasets.map(Datasets.uniform(500, 20, 1), x -> Math.floor(256 * x));
        for (double[][] rows : List.of(bytes, Datasets.normal(500, 20, 1))) {
            VaeModel model = Vae.defaults().loss(loss).samples(2).epochs(10).fit(Matrix.of(rows));
            assertThat(model.report().objective()).allMatch(value -> value > 0 && value < 500);
            assertThat(Doubles.sum(model.score(Matrix.of(rows)))).isFinite().isNegative();
            assertThat(model.report().notes().toString().contains("Rescaled")).isEqualTo(loss == Loss.CROSS_ENTROPY);
        }
    }

    @Test
    void aGanCoversAllEightModesOfARingForNineSeedsOfTen() {
        double[][] rows = Datasets.map(Datasets.normal(4096, 2, 1), x -> 0.05 * x);
        IntStream.range(0, rows.length).forEach(row -> Doubles.addScaled(1, mode(row % 8), rows[row]));
        List<Long> fewest = IntStream.range(0, 10)
                .parallel()
                .mapToObj(seed -> fewestAtAMode(
                        Gan.defaults().seed(seed).fit(Matrix.of(rows)).sample(2000, 1)))
                .toList();
        // A mode's fair share is 250.
        assertThat(fewest).filteredOn(count -> count >= 125).hasSizeGreaterThanOrEqualTo(9);
    }

    private static double[] mode(int index) {
        return new double[] {2 * Math.cos(index * Math.PI / 4), 2 * Math.sin(index * Math.PI / 4)};
    }

    /** Counts the samples within three standard deviations of the least covered mode. */
    private static long fewestAtAMode(Matrix samples) {
        return IntStream.range(0, 8)
                .mapToLong(index -> Arrays.stream(samples.toArray())
                        .filter(sample -> Doubles.squaredDistance(sample, mode(index)) < 0.15 * 0.15)
                        .count())
                .min()
                .orElseThrow();
    }

    @Test
    void likenessTellsEqualDistributionsFromCollapsedOnes() {
        Matrix real = Matrix.of(Datasets.normal(400, 3, 1));
        Likeness alike = Likeness.of(Cells.uniform(3, 0, 1), real, Matrix.of(Datasets.normal(400, 3, 2)));
        assertThat(alike.neighborAccuracy()).isCloseTo(0.5, within(0.06));
        assertThat(alike.coverage()).isGreaterThan(0.93);
        assertThat(alike.energyDistance()).isLessThan(0.01);
        // Across: 10, 11, 9 and 10. Within: 1 and 1.
        assertThat(Likeness.of(Cells.uniform(1, 0, 1), Matrix.column(0, 1), Matrix.column(10, 11)))
                .isEqualTo(new Likeness(1, 0, 0.9));
    }
}
