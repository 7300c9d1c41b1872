package io.latent.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HdbscanTest {
    private static final Matrix WAVES = Matrix.of(Shapes.waves(400));

    /** From scikit-learn 1.9's HDBSCAN(min_cluster_size=12, min_samples=2): clusters, noise, and the sum of probabilities_. */
    @ParameterizedTest
    @CsvSource({
        "STABLE, EUCLIDEAN, 2, 0, 399.220269",
        "STABLE, MANHATTAN, 2, 0, 399.044552",
        "LEAVES, EUCLIDEAN, 15, 73, 308.556968",
        "LEAVES, MANHATTAN, 16, 84, 307.428847"
    })
    void matchesScikitLearn(Hdbscan.Selection selection, Metric metric, int k, int noise, double strengths) {
        HdbscanModel model =
                Hdbscan.of(12).minSamples(2).selection(selection).metric(metric).fit(WAVES);
        assertThat(model.k()).isEqualTo(k);
        assertThat(Arrays.stream(model.labels()).filter(label -> label < 0)).hasSize(noise);
        assertThat(Doubles.sum(model.strengths())).isCloseTo(strengths, within(1e-4));
        assertThat(model.score(WAVES)).isEqualTo(model.strengths());
    }

    @Test
    void newRowsJoinAClusterOrAreNoise() {
        Datasets.Blobs blobs = Datasets.blobs(3, 200, 2, 12, 4);
        HdbscanModel model = Hdbscan.defaults().fit(blobs.matrix());
        assertThat(model.predict(Matrix.of(blobs.centres()))).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(model.predict(new double[] {1e3, 1e3})).isEqualTo(-1);
        assertThat(model.score(blobs.centres()[0])).isGreaterThan(0.8);
    }

    @Test
    void copiesStayTogetherWithFiniteStrengths() {
        HdbscanModel model = Hdbscan.of(5)
                .fit(Matrix.column(
                        IntStream.range(0, 90).mapToDouble(row -> row % 3).toArray()));
        assertThat(model.labels())
                .isEqualTo(IntStream.range(0, 90).map(row -> row % 3).toArray());
        assertThat(model.strengths()).containsOnly(1);
    }

    @Test
    void refusesADistanceThatIsNoMetric() {
        assertThatThrownBy(() -> Hdbscan.defaults().metric(Metric.COSINE).fit(WAVES))
                .hasMessageContaining("true metric");
        assertThatThrownBy(() ->
                        Hdbscan.defaults().metric(Metric.MINKOWSKI).power(0.5).fit(WAVES))
                .hasMessageContaining("true metric");
    }
}
