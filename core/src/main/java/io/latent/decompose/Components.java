package io.latent.decompose;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import io.latent.linalg.internal.LinearMap;
import java.util.Arrays;
import java.util.List;

/** What the decompositions share in checking their number of components. */
final class Components {
    private Components() {}

    /** Throws unless data of this shape can have k independent components. */
    static void require(int k, int rows, int columns) {
        if (k > Math.min(rows, columns)) {
            String limit = rows < columns ? Words.count(rows, "row") : Words.count(columns, "column");
            throw InvalidInputException.of("k is %d, and the data has only %s", k, limit);
        }
    }

    /** Returns the map from coordinates back to rows: the offset plus each coordinate times its component. */
    static LinearMap combining(double[][] components, double[] offset) {
        double[][] transpose = new double[offset.length][components.length];
        for (int i = 0; i < components.length; i++) {
            for (int column = 0; column < offset.length; column++) {
                transpose[column][i] = components[i][column];
            }
        }
        return new LinearMap(new double[components.length], transpose, offset);
    }

    static List<Double> listOf(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
