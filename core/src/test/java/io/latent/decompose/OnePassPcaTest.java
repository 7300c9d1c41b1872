package io.latent.decompose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.linalg.Scatter;
import io.latent.parallel.Context;
import io.latent.prepare.Pipeline;
import io.latent.prepare.Preparation;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnePassPcaTest {
    private static final Context CONTEXT = Context.defaults();

    private static Scatter scatter(double[][] rows, int... cuts) {
        Scatter scatter = new Scatter(rows[0].length);
        for (int i = 1; i < cuts.length; i++) {
            scatter.add(Matrix.of(Arrays.copyOfRange(rows, cuts[i - 1], cuts[i])), CONTEXT);
        }
        return scatter;
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 200})
    void blocksThatDriftFarFromZeroGiveWhatTheWholeDoes(int columns) {
        double[][] rows = Datasets.normal(3000, columns, 1);
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < columns; column++) {
                rows[row][column] = 1e9 + rows[row][column] * 10 / (column + 1) + 0.01 * row;
            }
        }
        Scatter scatter = scatter(rows, 0, 1, 700);
        scatter.merge(scatter(rows, 700, 2999, 3000));
        PcaModel whole = Pca.of(4).fit(Matrix.of(rows));
        PcaModel streamed = Pca.of(4).fit(scatter, CONTEXT);
        assertThat(streamed.varianceShares()).containsExactly(whole.varianceShares(), within(1e-5));
        assertThat(streamed.variances()[3]).isCloseTo(whole.variances()[3], withinPercentage(0.01));
        assertThat(streamed.transform(rows[5])).containsExactly(whole.transform(rows[5]), within(0.01));
        assertThat(Pca.defaults().variance(0.99).fit(scatter, CONTEXT).k())
                .isEqualTo(Pca.defaults().variance(0.99).fit(Matrix.of(rows)).k());
    }

    @Test
    void standardScalingIsThatOfAllBlocks() {
        Table table = Table.of(Datasets.penguins().matrix());
        Preparation standard = Preparation.defaults().scale(Preparation.Scale.STANDARD);
        OnePassPca sums = new OnePassPca(standard, Pca.of(3), CONTEXT);
        // The file is in order of species, so the first block is unlike the rest.
        sums.add(table.select(IntStream.range(0, 100).toArray()));
        sums.add(table.select(IntStream.range(100, table.rows()).toArray()));
        assertThat(sums.model().apply(table).toMatrix().row(300))
                .containsExactly(
                        Pipeline.of(standard, Pca.of(3))
                                .fit(table)
                                .apply(table)
                                .toMatrix()
                                .row(300),
                        within(1e-4));
    }

    @Test
    void aColumnThatIsTheSumOfOthersAddsNoVariance() {
        double[][] rows = Datasets.normal(500, 3, 2);
        Arrays.stream(rows).forEach(row -> row[2] = row[0] + row[1]);
        assertThat(Pca.of(3)
                        .whiten(true)
                        .fit(scatter(rows, 0, 250, 500), CONTEXT)
                        .variances()[2])
                .isZero();
    }
}
