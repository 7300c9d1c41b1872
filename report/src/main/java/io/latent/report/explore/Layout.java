package io.latent.report.explore;

import io.latent.data.Doubles;
import io.latent.data.Matrix;
import io.latent.data.Words;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.manifold.Tsne;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Where rows lie on the map.
 *
 * @param places two coordinates: for every point of the space if the map is flat, and otherwise for its ordinary rows
 * @param flat whether it is a plain projection, on which distances keep their meaning
 */
record Layout(Matrix places, boolean flat, String caption) {
    // Two components that keep this share show nearly all that there is.
    private static final double ENOUGH_VARIANCE = 0.75;
    private static final int FEWEST_FOR_TSNE = 100;

    static Layout of(Survey survey, Space space, long seed, Context context) {
        Matrix points = space.points();
        List<String> features = space.prepared().model().features();
        if (points.columns() == 1) {
            SplittableRandom random = new SplittableRandom(seed);
            double[][] places = new double[points.rows()][];
            Arrays.setAll(places, row -> new double[] {points.get(row, 0), random.nextDouble(-1, 1)});
            return new Layout(
                    Matrix.of(places),
                    true,
                    "Each dot is a row: " + features.get(0) + " runs across, and the height is random.");
        }
        if (features.size() == 2) {
            return new Layout(
                    points,
                    true,
                    "Each dot is a row: " + features.get(0) + " runs across and " + features.get(1)
                            + " up, both scaled.");
        }
        Matrix sample = points.select(space.ordinary());
        PcaModel plane = Pca.of(2).seed(seed).fit(sample, context);
        double kept = Doubles.sum(plane.varianceShares())
                * (space.reduction() == null ? 1 : Doubles.sum(space.reduction().varianceShares()));
        if (kept < ENOUGH_VARIANCE && sample.rows() >= FEWEST_FOR_TSNE) {
            Matrix places = Tsne.defaults().seed(seed).fit(sample, context).coordinates();
            return new Layout(
                    places,
                    false,
                    "Each dot is a row, and alike rows lie close (t-SNE). Long distances and the sizes of islands mean little.");
        }
        String caption = "Each dot is a row, and alike rows lie close. This flat view (PCA) keeps "
                + Words.percent(Math.min(1, kept)) + " of the variation.";
        return new Layout(plane.transform(points, context), true, caption);
    }
}
