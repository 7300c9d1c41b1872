package io.latent.density;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Column;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.decompose.Pca;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.testing.Datasets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NaiveBayesTest {
    @Test
    void appliesBayesRuleToEachClassesMeanAndVariance() {
        // Class 0 has mean 1, variance 1 and prior 1/3; class 1 has mean 6, variance 4 and prior 2/3.
        Labelled data = Labelled.of(Matrix.column(0, 2, 4, 8, 4, 8, 100), new int[] {0, 0, 1, 1, 1, 1, -1});
        NaiveBayesModel model = NaiveBayes.defaults().fit(data);
        double first = Math.exp(-2) / 3;
        double second = Math.exp(-9.0 / 8) / 2 * 2 / 3;
        assertThat(model.probabilities(new double[] {3})[0]).isCloseTo(first / (first + second), within(1e-4));
        assertThat(model.report().notes()).singleElement().asString().contains("1 row with no class");
    }

    /** Two classes that lie side by side along a diagonal, so that no one column tells them apart. */
    private static Table correlated(long seed) {
        double[][] rows = Datasets.normal(2000, 3, seed);
        String[] classes = new String[rows.length];
        for (int row = 0; row < rows.length; row++) {
            double shared = 5 * rows[row][2];
            classes[row] = row % 2 == 0 ? "even" : "odd";
            rows[row] =
                    new double[] {shared + 0.3 * rows[row][0] + 2 * (row % 2), 1000 * (shared + 0.3 * rows[row][1])};
        }
        return Table.of(Matrix.of(rows), List.of("a", "b")).append(Table.of(TextColumn.of("kind", classes)));
    }

    private static double accuracy(PipelineModel model, Table table) {
        Column predicted = model.apply(table).column("predicted");
        return IntStream.range(0, table.rows())
                        .filter(row ->
                                predicted.text(row).equals(table.column("kind").text(row)))
                        .count()
                / (double) table.rows();
    }

    @Test
    void pcaHelpsItOnCorrelatedColumnsAndTheChainIsSavedAsOne() throws IOException {
        Pipeline scaled = Pipeline.of(Preparation.defaults().scale(Preparation.Scale.STANDARD));
        PipelineModel alone = scaled.then(NaiveBayes.defaults(), "kind").fit(correlated(1));
        PipelineModel chained =
                scaled.then(Pca.of(2)).then(NaiveBayes.defaults(), "kind").fit(correlated(1));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        chained.save(file);
        assertThat(accuracy(alone, correlated(2))).isLessThan(0.65);
        assertThat(accuracy(
                        Models.load(new ByteArrayInputStream(file.toByteArray()), PipelineModel.class), correlated(2)))
                .isGreaterThan(0.97);
    }
}
