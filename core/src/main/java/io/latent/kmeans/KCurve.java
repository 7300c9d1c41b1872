package io.latent.kmeans;

import io.latent.data.Matrix;
import io.latent.model.ModelState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The evidence behind a choice of k: the indices of a k-means fit for each k from 1 up.
 *
 * <p>The choice is the k with the best silhouette, after a handicap of sqrt(k / rows) / 2, or the largest k whose clusters are all clearly apart, if that is
 * larger. The second rule finds small clusters and clusters within clusters, which the mean silhouette overlooks. A far fringe that is clearly apart then counts as one more cluster, however little inertia that saves. The
 * choice is at least 2 if there are two distinct rows: it does not say whether the data has clusters at all.
 *
 * @param rows how many rows the fits used: a sample, if the data is large
 */
public record KCurve(List<Point> points, int chosen, int rows) {
    /** The indices at one k. At k = 1 all but the inertia are 0. */
    public record Point(int k, double inertia, double silhouette, double daviesBouldin, double calinskiHarabasz) {}

    public KCurve {
        points = List.copyOf(points);
    }

    /** Returns the point of the chosen k. */
    public Point choice() {
        return points.get(chosen - 1);
    }

    /** Returns the elbow: the k at which the log of the inertia, against the log of k, bends most. */
    public int elbow() {
        int elbow = 1;
        double sharpest = Double.NEGATIVE_INFINITY;
        for (int k = 2; k <= points.size(); k++) {
            if (points.get(k - 1).inertia() == 0) {
                return k;
            }
            double bend = k == points.size() ? Double.NEGATIVE_INFINITY : slope(k + 1) - slope(k);
            if (bend > sharpest && Double.isFinite(bend)) {
                sharpest = bend;
                elbow = k;
            }
        }
        return elbow;
    }

    private double slope(int k) {
        return Math.log(points.get(k - 1).inertia() / points.get(k - 2).inertia()) / Math.log(k / (k - 1.0));
    }

    void write(ModelState state) {
        double[][] table = new double[points.size()][];
        Arrays.setAll(table, i -> {
            Point point = points.get(i);
            return new double[] {point.k, point.inertia, point.silhouette, point.daviesBouldin, point.calinskiHarabasz};
        });
        state.put("k-curve", Matrix.of(table)).put("k-choice", new int[] {chosen, rows});
    }

    static KCurve read(ModelState state) {
        List<Point> points = new ArrayList<>();
        for (double[] row : state.rows("k-curve", ModelState.ANY, 5)) {
            points.add(new Point(points.size() + 1, row[1], row[2], row[3], row[4]));
        }
        int[] choice = state.ints("k-choice", 2);
        state.require(choice[0] >= 1 && choice[0] <= points.size(), "its k is not on its curve");
        return new KCurve(points, choice[0], choice[1]);
    }
}
