package io.latent.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.kmeans.KMeans;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class IndicesTest {
    private static final Context CONTEXT = Context.defaults();

    /** scikit-learn 1.9.1's metrics, for the labels of KMeans(10, init=X[:10], n_init=1, tol=0). */
    @Test
    void agreeWithScikitLearnOnTheDigits() {
        Datasets.Blobs digits = Datasets.digits();
        Matrix data = digits.matrix();
        int[] labels = KMeans.defaults()
                .centres(Arrays.copyOf(digits.rows(), 10))
                .tolerance(0)
                .fit(data)
                .predict(data);
        assertThat(Silhouette.mean(data, labels, CONTEXT)).isCloseTo(0.18785996906658534, within(1e-6));
        assertThat(Dispersion.of(data, labels, Context.defaults()).daviesBouldin())
                .isCloseTo(1.8274864165456655, within(1e-9));
        assertThat(Dispersion.of(data, labels, Context.defaults()).calinskiHarabasz())
                .isCloseTo(168.52016072470283, within(1e-9));
        Agreement agreement = Agreement.of(digits.labels(), labels);
        assertThat(agreement.adjustedRandIndex()).isCloseTo(0.6523742313677887, within(1e-12));
        assertThat(agreement.mutualInformation()).isCloseTo(1.6988551733919677, within(1e-12));
        assertThat(agreement.normalisedMutualInformation()).isCloseTo(0.7487488327276071, within(1e-12));
    }

    @Test
    void silhouettesFollowTheDefinitionFarFromZero() {
        Matrix data = Matrix.column(1e9, 1e9 + 2, 1e9 + 10);
        assertThat(Silhouette.ofRows(data, new int[] {7, 7, -3}, CONTEXT))
                .containsExactly(new double[] {0.8, 0.75, 0}, within(1e-6));
        assertThatThrownBy(() -> Silhouette.mean(data, new int[3], CONTEXT))
                .hasMessageContaining("at least 2 clusters");
    }

    @Test
    void agreementIgnoresNamesAndIsZeroByChance() {
        assertThat(Agreement.of(new int[] {0, 0, 1, 2}, new int[] {9, 9, -1, 4}).adjustedRandIndex())
                .isEqualTo(1);
        assertThat(Agreement.of(new int[4], new int[4]).normalisedMutualInformation())
                .isEqualTo(1);
        SplittableRandom random = new SplittableRandom(1);
        Agreement chance = Agreement.of(
                random.ints(9000, 0, 5).toArray(), random.ints(9000, 0, 7).toArray());
        assertThat(chance.adjustedRandIndex()).isCloseTo(0, within(0.003));
    }
}
