package io.latent.recommend;

import io.latent.data.Doubles;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.Eigenpairs;
import io.latent.linalg.Tiles;
import io.latent.parallel.Context;

/**
 * What a side's {@link Habits} lead one to expect of its factors and biases: a ridge regression on the features, which
 * gives each row its own prior mean (Agarwal and Chen, 2009).
 */
final class Leanings {
    private static final double RIDGE = 10;

    private final Tile features;
    /** Turns a column with a cell for each row into its slopes. */
    private final Tile regression;

    // Both are empty until factors have been learnt from.
    Tile slopes = Tile.zeros(0, 0);
    Tile factors = Tile.zeros(0, 0);
    Tile biasSlopes = Tile.zeros(Habits.FEATURES, 1);

    Leanings(Tile paddedFeatures, Context context) {
        features = paddedFeatures.columnRange(0, Habits.FEATURES);
        Eigenpairs axes = Eigenpairs.of(Factors.gram(paddedFeatures, Habits.FEATURES, context));
        double[][] inverse = new double[Habits.FEATURES][Habits.FEATURES];
        for (int axis = 0; axis < inverse.length; axis++) {
            double[] vector = axes.vectors()[axis];
            for (int row = 0; row < inverse.length; row++) {
                Doubles.addScaled(vector[row] / (Math.max(0, axes.values()[axis]) + RIDGE), vector, inverse[row]);
            }
        }
        regression = Tiles.timesTransposed(Tiles.of(inverse), features);
    }

    /** Gives the biases their leanings. */
    void learn(Biases biases) {
        Tile offsets = Tile.zeros(features.rows(), 1);
        for (int row = 0; row < offsets.rows(); row++) {
            offsets.set(row, 0, (float) (biases.values[row] - biases.centre));
        }
        biasSlopes = Tiles.times(regression, offsets);
        Tiles.times(features, biasSlopes).copyTo(Tile.of(biases.leanings, offsets.rows(), 1));
    }

    /** Fits the factors' means, and returns what those leave unexplained. */
    Tile learn(Tile found, Context context) {
        slopes = Tiles.times(regression, found);
        factors = Tiles.times(features, Panels.of(slopes), context);
        Tile rest = Factors.zeros(found.rows(), found.columns());
        found.copyTo(rest);
        Tiles.addScaled(-1, factors, rest);
        return rest;
    }

    void changeBasis(double[][] matrix, Context context) {
        Factors.transform(slopes, matrix, context);
        Factors.transform(factors, matrix, context);
    }
}
