package io.latent.report.explore;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.manifold.Tsne;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Where rows lie on the map.
 *
 * @param places two coordinates: for every point of the space if the map is flat, and otherwise for its ordinary rows
 * @param flat whether it is a plain projection, on which distances keep their meaning
 */
record MapLayout(Matrix places, boolean flat, String caption) {
    // Two components that keep this share show nearly all that there is.
    private static final double ENOUGH_VARIANCE = 0.75;
    private static final int FEWEST_FOR_TSNE = 100;

    // In standard deviations of the map's first coordinate.
    private static final double CLUMP = 0.05;
    private static final double CLOUD = 0.6;
    // More clumps than this cannot be read one by one, and would only look like groups.
    private static final int MOST_CLUMPS = 40;

    static MapLayout of(Survey survey, Space space, Sample sample, boolean hasGroups, long seed, Context context) {
        if (survey.byCategories() && !hasGroups) {
            return ofClumps(space.points(), sample, seed, context);
        }
        Matrix points = space.points();
        List<String> features = space.prepared().model().features();
        if (points.columns() == 1) {
            SplittableRandom random = new SplittableRandom(seed);
            double[][] places = new double[points.rows()][];
            Arrays.setAll(places, row -> new double[] {points.get(row, 0), random.nextDouble(-1, 1)});
            return new MapLayout(
                    Matrix.of(places),
                    true,
                    "Each dot is a row: " + features.get(0) + " runs across, and the height is random.");
        }
        if (features.size() == 2 && !survey.byCategories()) {
            return new MapLayout(
                    points,
                    true,
                    "Each dot is a row: " + features.get(0) + " runs across and " + features.get(1)
                            + " up, both scaled.");
        }

        PcaModel plane = Pca.of(2).seed(seed).fit(sample.points(), context);
        double kept = Doubles.sum(plane.varianceShares())
                * (space.reduction() == null ? 1 : Doubles.sum(space.reduction().varianceShares()));
        if (kept < ENOUGH_VARIANCE && sample.rows() >= FEWEST_FOR_TSNE) {
            // On the smooth rows, or each value of a column of few would be an island with no gap behind it.
            Matrix places =
                    Tsne.defaults().seed(seed).fit(sample.smooth(), context).coordinates();
            return new MapLayout(
                    places,
                    false,
                    "Each dot is a row, and alike rows lie close (t-SNE). Long distances and the sizes of islands mean little.");
        }
        if (survey.byCategories()) {
            return ofClumps(points, sample, seed, context);
        }
        String caption = "Each dot is a row, and alike rows lie close. This flat view (PCA) keeps "
                + Words.percent(Math.min(1, kept)) + " of the variation.";
        return new MapLayout(plane.transform(points, context), true, caption);
    }

    /** Rows with the same categories would hide one another, so each is moved a little. */
    private static MapLayout ofClumps(Matrix points, Sample sample, long seed, Context context) {
        PcaModel plane = Pca.of(Math.min(2, points.columns())).seed(seed).fit(sample.points(), context);
        Matrix exact = plane.transform(points, context);
        boolean few = Arrays.stream(sample.points().toArray())
                        .map(Arrays::toString)
                        .distinct()
                        .limit(MOST_CLUMPS + 1)
                        .count()
                <= MOST_CLUMPS;
        double spread = (few ? CLUMP : CLOUD)
                * Math.sqrt(IntStream.range(0, exact.rows())
                        .mapToDouble(row -> Doubles.square(exact.get(row, 0)))
                        .average()
                        .orElseThrow());
        SplittableRandom random = new SplittableRandom(seed);
        DenseMatrix places = FloatMatrix.zeros(exact.rows(), 2);
        for (int row = 0; row < exact.rows(); row++) {
            for (int axis = 0; axis < 2; axis++) {
                places.set(
                        row,
                        axis,
                        (axis < exact.columns() ? exact.get(row, axis) : 0) + spread * random.nextGaussian());
            }
        }
        return new MapLayout(
                places,
                true,
                few
                        ? "Each dot is a row. Rows with the same categories form a clump, and clumps that share values lie close (PCA)."
                        : "Each dot is a row, and rows that share categories lie close (PCA). Each is moved at random, so that like rows do not hide one another.");
    }
}
