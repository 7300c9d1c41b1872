package io.latent.distance.internal;

import static io.latent.kernels.DistanceKernels.DISTANCES;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.kernels.DistanceKernels;
import io.latent.kernels.Panels;
import io.latent.kernels.Rows;
import io.latent.kernels.Tile;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * One thread's search for the nearest centre of each row in a tile. A caller that can rule centres out scans only the
 * ranges that are left for each row. Rows are numbered within the tile, and distances are squared and in the frame.
 *
 * <p>The scan is a float32 product. Where that cannot tell the nearest from the next, {@link #settle} decides in double.
 */
public final class CentreSearch {
    /** The most centres in one scan. */
    public static final int WIDEST_SCAN = DistanceKernels.SPAN;

    // So few rows that their products stay in the first-level cache.
    private static final int BATCH = 32;

    private final Points points;
    private final Centres centres;
    private final int[] nearest;
    private final float[] smallest;
    private final float[] runnerUp;
    private final int[] batch = new int[BATCH];
    private final float[] batchNorms = new float[BATCH];
    private final int[] keys = new int[2 * BATCH];
    private final float[] products;
    private Rows tile;
    private int firstRow;

    public CentreSearch(Points points, Centres centres) {
        this.points = points;
        this.centres = centres;
        int rows = Math.min(points.rows(), tileRows(points.rows()));
        nearest = new int[rows];
        smallest = new float[rows];
        runnerUp = new float[rows];
        int width = centres.panels().columns();
        products = new float[Math.max(width, Math.min(rows, BATCH) * Math.min(width, WIDEST_SCAN))];
        tile = points.tile(0, rows);
    }

    /** Returns the rows in a tile: many, so that each scan has enough, unless threads would then go without work. */
    public static int tileRows(int rows) {
        return rows < 16 * Matrix.ALIGNMENT ? Matrix.ALIGNMENT / 4 : Matrix.ALIGNMENT;
    }

    /** Moves to a tile of the points. */
    public void start(int from, int to) {
        firstRow = from;
        tile = points.tile(from, to);
        Arrays.fill(smallest, Float.POSITIVE_INFINITY);
        Arrays.fill(runnerUp, Float.POSITIVE_INFINITY);
    }

    /** Measures every row against every centre. */
    public void scanAll() {
        int[] rows = Sampling.all(tile.rows());
        float[] unused = new float[rows.length];
        for (int from = 0; from < centres.count(); from += WIDEST_SCAN) {
            scan(rows, rows.length, from, Math.min(centres.count(), from + WIDEST_SCAN), unused);
        }
    }

    /**
     * Measures some rows against a range of centres, which starts at a multiple of {@link Panels#WIDTH}.
     *
     * @param found receives, for each of the rows in turn, its smallest distance in the range
     */
    public void scan(int[] rows, int count, int fromCentre, int toCentre, float[] found) {
        int width = Panels.roundUp(toCentre - fromCentre);
        for (int done = 0; done < count; done += BATCH) {
            int size = Math.min(BATCH, count - done);
            for (int i = 0; i < size; i++) {
                batch[i] = rows[done + i];
                batchNorms[i] = points.norms()[firstRow + batch[i]];
            }
            DISTANCES.twoSmallest(multiply(size, fromCentre, width), batchNorms, centres.norms(), fromCentre, keys);
            record(size, fromCentre, found, done);
        }
    }

    private Tile multiply(int rows, int fromCentre, int width) {
        Tile result = Tile.of(products, rows, width);
        result.fill(0);
        centres.panels().multiplyAdd(tile, batch, fromCentre, result);
        return result;
    }

    private void record(int size, int fromCentre, float[] found, int at) {
        for (int i = 0; i < size; i++) {
            int row = batch[i];
            float first = DistanceKernels.distance(keys[2 * i]);
            found[at + i] = first;
            if (first < smallest[row]) {
                float second = DistanceKernels.distance(keys[2 * i + 1]);
                runnerUp[row] = second < smallest[row] ? second : smallest[row];
                smallest[row] = first;
                nearest[row] = fromCentre + DistanceKernels.column(keys[2 * i]);
            } else if (first < runnerUp[row]) {
                runnerUp[row] = first;
            }
        }
    }

    /** Returns a distance that the nearest centre scanned so far is surely within. */
    public float ceiling(int row) {
        return smallest[row] + points.errorOf(firstRow + row, smallest[row]);
    }

    /** Returns a distance that is surely not above the truth, for one that a scan found. */
    public float floor(int row, float distance) {
        float floor = distance - points.errorOf(firstRow + row, distance);
        return floor > 0 ? floor : distance == Float.POSITIVE_INFINITY ? distance : 0;
    }

    /** Returns a distance that every scanned centre but the settled one surely lies beyond. */
    public float runnerUpFloor(int row) {
        return floor(row, runnerUp[row]);
    }

    /** Returns the row's nearest centre, once every centre that may be the nearest has been scanned. */
    public int settle(int row) {
        return settle(row, centre -> centre);
    }

    /** Settles a row where the centres have been reordered: a tie goes to the one of lowest rank. */
    public int settle(int row, IntUnaryOperator rank) {
        if (runnerUpFloor(row) > ceiling(row)) {
            return nearest[row];
        }
        runnerUp[row] = smallest[row];
        batch[0] = row;
        multiply(1, 0, centres.panels().columns());
        float ceiling = ceiling(row);
        float norm = points.norms()[firstRow + row];
        double best = Double.POSITIVE_INFINITY;
        for (int centre = 0; centre < centres.count(); centre++) {
            // Put so that a row too large for float32, whose ceiling is infinite, rules out no centre.
            if (!(floor(row, products[centre] + centres.norms()[centre] + norm) > ceiling)) {
                double distance = centres.squaredDistance(points, firstRow + row, centre);
                if (distance < best || (distance == best && rank.applyAsInt(centre) < rank.applyAsInt(nearest[row]))) {
                    best = distance;
                    nearest[row] = centre;
                }
            }
        }
        return nearest[row];
    }
}
