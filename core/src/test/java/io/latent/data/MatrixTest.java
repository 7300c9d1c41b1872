package io.latent.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatrixTest {
    @Test
    void rowsKeepTheirValuesAcrossBlocks() {
        int columns = 2049;
        int rows = 2 * FloatMatrix.zeros(1, columns).rowsPerBlock() + 3;
        for (DenseMatrix matrix : List.of(FloatMatrix.zeros(rows, columns), DoubleMatrix.zeros(rows, columns))) {
            for (int row = 0; row < rows; row++) {
                matrix.set(row, row % columns, row);
            }
            assertThat(IntStream.range(0, rows).mapToDouble(row -> Doubles.sum(matrix.row(row)) - row))
                    .containsOnly(0.0);
            assertThat(matrix.select(new int[] {rows - 1, 1}).get(0, (rows - 1) % columns))
                    .isEqualTo(rows - 1);
            assertThat(matrix.largestMagnitude(Context.defaults())).isEqualTo(rows - 1);
        }
    }

    @Test
    void aMatrixThatIsFilledAgainIsCheckedAgain() {
        for (DenseMatrix matrix : List.of(FloatMatrix.zeros(2, 1), DoubleMatrix.zeros(2, 1))) {
            matrix.requireFinite(Context.defaults());
            matrix.setRow(0, new double[] {7});
            assertThat(matrix.largestMagnitude(Context.defaults())).isEqualTo(7);
            matrix.set(1, 0, Double.NaN);
            assertThatThrownBy(() -> matrix.requireFinite(Context.defaults())).hasMessageContaining("row 2");
        }
    }

    @Test
    void aMatrixThatCannotFitIsRefusedWithTheFigure() {
        assertThatThrownBy(() -> FloatMatrix.zeros(2_000_000_000, 1000)).hasMessageContaining("needs 8,000.0 GB");
    }

    @Test
    void raggedRowsAndBadCellsAreNamed() {
        assertThatThrownBy(() -> Matrix.of(new double[2], new double[3]))
                .hasMessage("row 2 has 3 values, and the first has 2");
        assertThatThrownBy(() -> Matrix.column(1, Double.NEGATIVE_INFINITY).requireFinite(Context.defaults()))
                .hasMessageContaining("row 2, column 1 is -Infinity");
    }

    @Test
    void sparseEntriesInAnyOrderAddUpToTheDenseMatrix() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] dense = new double[13][7];
        SparseMatrix.Builder builder = SparseMatrix.builder();
        for (int entry = 0; entry < 60; entry++) {
            int row = random.nextInt(13);
            int column = random.nextInt(7);
            dense[row][column] += entry;
            builder.add(row, column, entry);
        }
        SparseMatrix sparse = builder.build(13, 7);
        assertThat(sparse.toArray()).isDeepEqualTo(dense);
        assertThat(sparse.transpose().transpose().select(new int[] {4}).row(0)).isEqualTo(dense[4]);
        assertThat(sparse.transpose().get(2, 9)).isEqualTo(dense[9][2]);
    }

    @Test
    void numbersReadTheSameInEveryLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(Stream.of(-1234567.8, 1234.56, 0.012345, 5.5e-8, 0.0).map(value -> Words.number(value, 5)))
                    .containsExactly("-1,234,568", "1,234.6", "0.012345", "5.5000e-08", "0");
        } finally {
            Locale.setDefault(before);
        }
    }
}
