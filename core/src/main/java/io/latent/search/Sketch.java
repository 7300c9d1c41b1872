package io.latent.search;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Shortens wide places to codes: their leading principal components, and then the length of what those leave out. Codes
 * rank rows well enough to choose a few, which are then measured in full. Narrow places are their own codes.
 */
final class Sketch {
    private static final int WIDEST_UNSHORTENED = 128;
    private static final int FEWEST_ROWS = 2048;
    private static final int SAMPLE = 8192;
    private static final int MOST_AXES = 256;
    private static final double VARIANCE_KEPT = 0.9;
    // What two near rows leave out points partly the same way. This is the cosine that is assumed between the two
    // parts.
    private static final float LIKENESS = 0.4f;

    private final int placeWidth;
    private final double[][] meanAndAxes;
    private final float[] mean;
    private final Panels axes;

    /** Takes the mean as a first row and the axes after it, or no rows to shorten nothing. */
    Sketch(int placeWidth, double[][] meanAndAxes) {
        this.placeWidth = placeWidth;
        this.meanAndAxes = meanAndAxes;
        Tile all = shortens() ? Tiles.of(meanAndAxes) : Tile.zeros(1, placeWidth);
        mean = Arrays.copyOf(all.data(), placeWidth);
        axes = Panels.ofTransposed(all.rowRange(1, all.rows()));
    }

    static Sketch fit(SearchSpace space, SplittableRandom random, Context context) {
        int rows = space.rows().rows();
        if (space.width() <= WIDEST_UNSHORTENED || rows < FEWEST_ROWS) {
            return new Sketch(space.width(), new double[0][]);
        }
        FloatMatrix sample = space.rowPlaces(Sampling.uniformly(rows, SAMPLE, random), context);
        int most = Math.min(MOST_AXES, space.width() / 4 / 16 * 16);
        PrincipalAxes found = new PrincipalSolver(sample, random, context.silent()).roughly(most);
        int count = 0;
        for (double kept = 0;
                count < most && (kept <= VARIANCE_KEPT * found.totalVariance() || count % 16 != 0);
                count++) {
            kept += found.variances()[count];
        }
        double[][] meanAndAxes = new double[count + 1][];
        Arrays.setAll(meanAndAxes, i -> i == 0 ? found.mean() : found.axes()[i - 1]);
        return new Sketch(space.width(), meanAndAxes);
    }

    boolean shortens() {
        return meanAndAxes.length > 0;
    }

    double[][] meanAndAxes() {
        return meanAndAxes;
    }

    /** Returns the number of coordinates of a code. */
    int width() {
        return shortens() ? meanAndAxes.length : placeWidth;
    }

    /** Makes the codes of a run of picked rows. The scratch tile holds their places. */
    void encodeRows(SearchSpace space, int[] picks, int from, int to, Tile scratch, Tile codes) {
        encode(space.placeRows(picks, from, to, scratch), 1, scratch, codes);
    }

    /** Makes the codes that rows would have as queries, so that a search for a row starts in its own list. */
    void encodeForRouting(SearchSpace space, int[] picks, int from, int to, Tile scratch, Tile codes) {
        encode(space.placeRows(picks, from, to, scratch), LIKENESS, scratch, codes);
    }

    void encodeQueries(SearchSpace space, Matrix queries, int from, int to, Tile scratch, Tile codes) {
        encode(space.placeQueries(queries, from, to, scratch), LIKENESS, scratch, codes);
    }

    private void encode(Tile places, float likeness, Tile scratch, Tile codes) {
        if (!shortens()) {
            places.copyTo(codes);
            return;
        }
        Tile centred = scratch.rowRange(0, places.rows());
        for (int row = 0; row < places.rows(); row++) {
            VECTORS.shiftAndScale(
                    places.data(), places.start(row), mean, 1, centred.data(), centred.start(row), placeWidth);
        }
        Tile scores = codes.rowRange(0, places.rows()).columnRange(0, axes.columns());
        axes.multiply(centred, scores);
        for (int row = 0; row < places.rows(); row++) {
            float left = centred.squaredNorm(row) - scores.squaredNorm(row);
            codes.set(row, axes.columns(), left > 0 ? likeness * (float) Math.sqrt(left) : 0);
        }
    }
}
