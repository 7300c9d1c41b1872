package io.latent.prepare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.catalogue.Models;
import io.latent.data.Matrix;
import io.latent.evaluate.Agreement;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RegroupedModelTest {
    private static final Matrix ROWS = Matrix.of(new double[][] {{0}, {1}, {100}, {101}, {200}, {201}});

    private final KMeansModel thirds = KMeans.of(3).fit(ROWS);

    @Test
    void clustersWithOneNumberAreJoined() {
        int[] numbers = new int[3];
        numbers[thirds.predict(new double[] {100})] = 1;
        RegroupedModel joined = RegroupedModel.renumbering(thirds, numbers);
        assertThat(joined.predict(ROWS)).containsExactly(0, 0, 1, 1, 0, 0);
        assertThat(joined.k()).isEqualTo(2);
    }

    @Test
    void aSplitClusterSurvivesSaving() throws IOException {
        KMeansModel halves = KMeans.of(2).fit(ROWS.select(new int[] {2, 3}));
        RegroupedModel split = RegroupedModel.splitting(thirds, Map.of(thirds.predict(new double[] {100}), halves));
        int[] labels = split.predict(ROWS);
        assertThat(Agreement.of(labels, new int[] {0, 0, 1, 2, 3, 3}).adjustedRandIndex())
                .isEqualTo(1);
        assertThat(labels).containsOnly(0, 1, 2, 3);

        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        split.save(saved);
        assertThat(Models.load(new ByteArrayInputStream(saved.toByteArray()), RegroupedModel.class)
                        .predict(ROWS))
                .isEqualTo(labels);
    }

    @Test
    void everyClusterNeedsANumber() {
        assertThatThrownBy(() -> RegroupedModel.renumbering(thirds, new int[2])).hasMessageContaining("3 clusters");
    }
}
