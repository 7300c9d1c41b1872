package io.latent.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.density.GaussianMixture;
import io.latent.evaluate.Agreement;
import io.latent.kmeans.KMeans;
import io.latent.model.Predictor;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The three classic failures of k-means, each with the method that docs/choosing.md names for it. */
class BeyondKMeansTest {
    private static final int[] TRUTH =
            IntStream.range(0, 1000).map(row -> row % 2).toArray();

    private static Matrix twoGroups(UnaryOperator<double[]> even, UnaryOperator<double[]> odd) {
        double[][] noise = Datasets.normal(TRUTH.length, 2, 7);
        Arrays.setAll(noise, row -> (row % 2 == 0 ? even : odd).apply(noise[row]));
        return Matrix.of(noise);
    }

    private static double agreement(Predictor model, Matrix data) {
        return Agreement.of(TRUTH, model.predict(data)).adjustedRandIndex();
    }

    @Test
    void aRingRoundABlobNeedsHdbscanOrSingleLinkage() {
        Matrix data = twoGroups(z -> z, z -> Doubles.scaled(8 + 0.3 * Math.hypot(z[0], z[1]), Doubles.normalised(z)));
        assertThat(agreement(KMeans.of(2).fit(data), data)).isLessThan(0.3);
        assertThat(agreement(Hdbscan.defaults().fit(data), data)).isGreaterThan(0.99);
        assertThat(agreement(Agglomerative.of(Agglomerative.Linkage.SINGLE).k(2).fit(data), data))
                .isEqualTo(1);
    }

    @Test
    void stretchedGaussiansNeedAFullMixture() {
        Matrix data = twoGroups(z -> new double[] {8 * z[0] + 0.4 * z[1], 8 * z[0]}, z ->
                new double[] {8 * z[0] + 0.4 * z[1] + 4, 8 * z[0]});
        assertThat(agreement(KMeans.of(2).fit(data), data)).isLessThan(0.1);
        assertThat(agreement(GaussianMixture.defaults().fit(data), data)).isGreaterThan(0.99);
    }

    @Test
    void aDenseClusterInsideAWideOneNeedsAMixture() {
        Matrix data = twoGroups(z -> Doubles.scaled(5, z), z -> new double[] {1 + 0.2 * z[0], 0.2 * z[1]});
        assertThat(agreement(KMeans.of(2).fit(data), data)).isLessThan(0.3);
        assertThat(agreement(GaussianMixture.defaults().fit(data), data)).isGreaterThan(0.95);
    }
}
