package io.latent.testing;

import io.latent.data.Matrix;
import java.util.Arrays;

/** Data for the tests of clustering and density. */
public final class Shapes {
    private Shapes() {}

    /**
     * Returns three groups in three columns, by a formula that any language can repeat: cell (i, j) is {@code sin(0.37 i i +
     * 1.3 i j j + j) (1 + i % 3) + 6 [i % 3 == j]}.
     */
    public static double[][] waves(int rows) {
        double[][] cells = new double[rows][3];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < 3; j++) {
                cells[i][j] = Math.sin(0.37 * i * i + 1.3 * i * j * j + j) * (1 + i % 3) + (i % 3 == j ? 6 : 0);
            }
        }
        return cells;
    }

    /** Returns 0.97 times the three rows that follow the first 400 waves. */
    public static Matrix waveQueries() {
        return Matrix.of(Datasets.map(Arrays.copyOfRange(waves(403), 400, 403), cell -> 0.97 * cell));
    }
}
