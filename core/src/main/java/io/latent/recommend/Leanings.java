package io.latent.recommend;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a side's {@link Habits} lead one to expect of its factors and biases: a ridge regression on the features X, which
 * gives each row its own prior mean (Agarwal and Chen, 2009). It is learnt from sums over the rows, and holds none of them.
 */
final class Leanings implements Serializable {
    private static final double RIDGE = 10;

    // X'X, and its inverse under the ridge.
    private final double[][] gram;
    private final double[][] inverse = new double[Habits.FEATURES][Habits.FEATURES];

    /** Empty until factors have been learnt from. */
    Tile slopes = Tile.zeros(0, 0);

    Tile biasSlopes = Tile.zeros(Habits.FEATURES, 1);

    /** Takes the {@link #gram} of all rows' features. */
    Leanings(double[][] gram) {
        this.gram = gram;
        Eigenpairs axes = Eigenpairs.of(gram);
        for (int axis = 0; axis < inverse.length; axis++) {
            double[] vector = axes.vectors()[axis];
            for (int row = 0; row < inverse.length; row++) {
                Doubles.addScaled(vector[row] / (Math.max(0, axes.values()[axis]) + RIDGE), vector, inverse[row]);
            }
        }
    }

    /** Returns one that can learn anew, and leave this as it is. */
    Leanings copy() {
        return new Leanings(gram);
    }

    static double[][] gram(Tile features, Context context) {
        return Factors.gram(features, Habits.FEATURES, context);
    }

    /** Returns X' times a table with a row for each row of features. */
    static double[][] sums(Tile features, Tile table) {
        return features.rows() == 0
                ? new double[Habits.FEATURES][table.columns()]
                : Tiles.toDoubles(Tiles.times(Tiles.transposed(unpadded(features)), table));
    }

    /** Returns X' times the biases, and times a column of ones. */
    static double[][] sums(Tile features, Biases biases) {
        Tile columns = Tile.zeros(features.rows(), 2);
        for (int row = 0; row < columns.rows(); row++) {
            columns.set(row, 0, biases.values[row]);
            columns.set(row, 1, 1);
        }
        return sums(features, columns);
    }

    private static Tile unpadded(Tile features) {
        return features.columnRange(0, Habits.FEATURES);
    }

    /** Fits the biases' offsets from their centre, from their {@link #sums}. */
    void learnBiases(double[][] sums, double centre) {
        double[][] offsets = new double[sums.length][];
        Arrays.setAll(offsets, feature -> new double[] {sums[feature][0] - centre * sums[feature][1]});
        biasSlopes = Tiles.of(Doubles.times(inverse, offsets));
    }

    /** Gives the biases their leanings. */
    void lean(Tile features, Biases biases) {
        if (features.rows() > 0) {
            Tiles.times(unpadded(features), biasSlopes).copyTo(Tile.of(biases.leanings, features.rows(), 1));
        }
    }

    /** Fits the slopes S of the factors F from X'F, and turns F'F into the Gram matrix of what those leave, F - X S. */
    void learnFactors(double[][] sums, double[][] factorGram) {
        double[][] found = Doubles.times(inverse, sums);
        double[][] fitted = Doubles.times(gram, found);
        slopes = Tiles.of(found);
        for (int feature = 0; feature < found.length; feature++) {
            for (int i = 0; i < factorGram.length; i++) {
                for (int j = 0; j < factorGram.length; j++) {
                    factorGram[i][j] += found[feature][i] * (fitted[feature][j] - sums[feature][j])
                            - sums[feature][i] * found[feature][j];
                }
            }
        }
    }

    /** Returns the prior mean of each row's factors, or null before any have been learnt from. */
    @Nullable
    Tile expectedFactors(Tile features, Context context) {
        return slopes.rows() == 0 ? null : Tiles.times(unpadded(features), Panels.of(slopes), context);
    }

    void changeBasis(double[][] matrix, Context context) {
        Factors.transform(slopes, matrix, context);
    }
}
