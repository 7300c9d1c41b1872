package io.latent.decompose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.testing.Datasets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RandomProjectionTest {
    @ParameterizedTest
    @EnumSource(RandomProjection.Kind.class)
    void keepsEveryDistanceWithinEpsilon(RandomProjection.Kind kind) {
        double[][] rows = Datasets.normal(40, 900, 1);
        RandomProjectionModel model =
                RandomProjection.defaults().epsilon(0.5).kind(kind).fit(Matrix.of(rows));
        double[][] projected = model.transform(Matrix.of(rows)).toArray();
        List<Double> changes = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < i; j++) {
                changes.add(Math.abs(
                        Doubles.squaredDistance(projected[i], projected[j]) / Doubles.squaredDistance(rows[i], rows[j])
                                - 1));
            }
        }
        // 4 ln 40 / (1/8 - 1/24) is 177.07.
        assertThat(model.k()).isEqualTo(178);
        assertThat(Collections.max(changes)).isLessThan(0.5).isGreaterThanOrEqualTo(model.largestDistortion());
        assertThat(model.meanDistortion())
                .isCloseTo(
                        changes.stream().mapToDouble(change -> change).average().orElseThrow(), withinPercentage(40));
    }

    @ParameterizedTest
    @CsvSource({"SIGN, 1", "ACHLIOPTAS, 0.3333", "VERY_SPARSE, 0.05"})
    void drawsEachSignAsOftenAsItShould(RandomProjection.Kind kind, double density) {
        double[][] weights = RandomProjection.of(200)
                .kind(kind)
                .fit(Matrix.of(Datasets.normal(3, 400, 2)))
                .weights()
                .toArray();
        for (int sign : new int[] {-1, 1}) {
            long count = Arrays.stream(weights)
                    .flatMapToDouble(Arrays::stream)
                    .filter(cell -> Math.abs(cell - sign / Math.sqrt(200 * density)) < 1e-4)
                    .count();
            assertThat((double) count / 80_000).isCloseTo(density / 2, withinPercentage(8));
        }
    }

    @Test
    void aSquareOrthogonalProjectionDistortsNothing() {
        assertThat(RandomProjection.of(60)
                        .kind(RandomProjection.Kind.ORTHOGONAL)
                        .fit(Matrix.of(Datasets.normal(50, 60, 3)))
                        .largestDistortion())
                .isLessThan(1e-5);
    }

    @Test
    void sparseRowsProjectAsDenseOnesDo() {
        Matrix dense = Matrix.of(Datasets.map(Datasets.normal(30, 200, 4), cell -> cell > 1 ? cell : 0));
        RandomProjection estimator = RandomProjection.of(20).kind(RandomProjection.Kind.VERY_SPARSE);
        Matrix sparse = SparseMatrix.copyOf(dense);
        assertThat(estimator.fit(sparse).transform(sparse).row(7))
                .containsExactly(estimator.fit(dense).transform(dense).row(7), within(1e-5));
        assertThat(estimator.fit(sparse).meanDistortion())
                .isCloseTo(estimator.fit(dense).meanDistortion(), within(1e-5));
    }

    @Test
    void aBoundPastThirtyTwoBitsIsRefusedAndNotWrapped() {
        assertThat(RandomProjection.dimensionsFor(100, 1e-4)).isEqualTo(3_684_381_775L);
        assertThatThrownBy(() -> RandomProjection.defaults().epsilon(1e-4).fit(Matrix.of(Datasets.normal(100, 5, 5))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("3,684,381,775 dimensions");
    }
}
