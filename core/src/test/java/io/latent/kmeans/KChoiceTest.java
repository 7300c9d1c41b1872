package io.latent.kmeans;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Matrix;
import io.latent.testing.Datasets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KChoiceTest {
    @ParameterizedTest
    @CsvSource({"2,2", "3,5", "15,2", "15,20", "50,2", "50,10"})
    void findsClearClusters(int k, int columns) {
        KMeansModel model = KMeans.defaults()
                .fit(Datasets.blobs(k, 60, columns, 9, k + columns).matrix());
        assertThat(model.k()).isEqualTo(k);
        assertThat(model.curve().orElseThrow().elbow()).isEqualTo(k);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void findsClustersOfVeryUnequalSize(long seed) {
        Datasets.Blobs blobs = Datasets.blobs(new int[] {5000, 800, 100, 12}, 3, 12, seed);
        assertThat(KMeans.defaults().fit(blobs.matrix()).sizes()).containsExactlyInAnyOrder(5000, 800, 100, 12);
    }

    @Test
    void findsNearClustersBesideAFarOne() {
        Datasets.Blobs blobs = Datasets.blobs(4, 200, 2, 9, 1);
        for (int row = 0; row < blobs.rows().length; row++) {
            blobs.rows()[row][0] += blobs.labels()[row] == 0 ? 300 : 0;
        }
        assertThat(KMeans.defaults().fit(blobs.matrix()).k()).isEqualTo(4);
    }

    @Test
    void choosesOnASampleOfLargeDataAndSaysSo() {
        Matrix data = Datasets.blobs(6, 5000, 4, 9, 1).matrix();
        KMeansModel model = KMeans.defaults().maxK(12).fit(data);
        assertThat(model.centres()).isDeepEqualTo(KMeans.of(6).fit(data).centres());
        assertThat(model.curve().orElseThrow().rows()).isLessThan(data.rows());
        assertThat(model.report().notes()).singleElement().asString().contains("sample");
    }

    @Test
    void aRoundedColumnIsNotCutAtEachValue() {
        assertThat(KMeans.defaults().fit(Datasets.penguins().matrix()).k()).isLessThan(5);
    }

    @Test
    void identicalRowsAreOneCluster() {
        assertThat(KMeans.defaults().fit(Matrix.column(3, 3, 3, 3)).k()).isEqualTo(1);
    }
}
