package io.latent.neural;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Cells;
import java.util.Arrays;

/**
 * How alike real rows and an equal number of made ones are, by Euclidean distance between their scaled cells.
 *
 * @param neighborAccuracy the share of all rows whose nearest neighbour is of their own kind (Lopez-Paz and Oquab, 2017):
 *     0.5 if the kinds cannot be told apart, and 1 if they always can
 * @param coverage the share of real rows with a made row no further off than their fifth real neighbour (Naeem et al.,
 *     2020): about 0.97 at best, and low if modes are dropped
 * @param energyDistance (2 E|x - y| - E|x - x'| - E|y - y'|) / (2 E|x - y|), from 0 for equal distributions up to 1
 */
public record Likeness(double neighborAccuracy, double coverage, double energyDistance) {
    private static final int NEIGHBORS = 5;

    /** Takes at least two rows of each kind. */
    static Likeness of(Cells cells, Matrix real, Matrix made) {
        int count = real.rows();
        Tile rows = Tile.zeros(2 * count, cells.columns());
        for (int row = 0; row < 2 * count; row++) {
            cells.load(row < count ? real : made, row % count, rows, row);
        }
        double right = 0;
        double covered = 0;
        double within = 0;
        double across = 0;
        for (int row = 0; row < 2 * count; row++) {
            // The first of its own kind is the row itself.
            double[] own = sortedDistances(rows, row, row < count ? 0 : count);
            double[] other = sortedDistances(rows, row, row < count ? count : 0);
            right += own[1] == other[0] ? 0.5 : own[1] < other[0] ? 1 : 0;
            covered += row < count && other[0] <= own[Math.min(NEIGHBORS, count - 1)] ? 1 : 0;
            within += Doubles.sum(own) / (count - 1);
            across += Doubles.sum(other) / count;
        }
        return new Likeness(right / (2 * count), covered / count, across == 0 ? 0 : Math.max(0, 1 - within / across));
    }

    private static double[] sortedDistances(Tile rows, int row, int first) {
        double[] distances = new double[rows.rows() / 2];
        Arrays.setAll(
                distances,
                i -> Math.sqrt(VECTORS.squaredDistance(
                        rows.data(), rows.start(row), rows.data(), rows.start(first + i), rows.columns())));
        Arrays.sort(distances);
        return distances;
    }
}
