package io.latent.report.page;

import io.latent.kmeans.KCurve;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The curves behind a choice of k. */
public final class KCurveCharts {
    private KCurveCharts() {}

    /** Returns the silhouette, the inertia, and the two other indices, with one k marked. */
    public static List<Chart> of(KCurve curve, int k, String label) {
        // Far past the marked k, a curve only flattens the part that matters.
        List<KCurve.Point> all = curve.points()
                .subList(0, Math.min(curve.points().size(), Math.max(15, 2 * Math.max(k, curve.chosen()))));
        List<KCurve.Point> split = all.subList(1, all.size());
        List<Chart> charts = List.of(
                chart(
                        "How well k-means clusters stand apart (higher is better)",
                        "silhouette",
                        split,
                        KCurve.Point::silhouette),
                chart("Spread left within k-means clusters (look for an elbow)", "inertia", all, KCurve.Point::inertia),
                chart("Davies-Bouldin index (lower is better)", "index", split, KCurve.Point::daviesBouldin),
                chart(
                        "Calinski-Harabasz index (higher is better)",
                        "index",
                        split,
                        point -> point.inertia() == 0 ? Double.NaN : point.calinskiHarabasz()));
        if (k > 1 && k <= all.size()) {
            charts.forEach(chart -> chart.mark(k, label));
        }
        return charts;
    }

    private static Chart chart(
            String caption, String name, List<KCurve.Point> points, ToDoubleFunction<KCurve.Point> value) {
        return Chart.lines(caption, "clusters", name)
                .series(
                        name,
                        points.stream().mapToDouble(KCurve.Point::k).toArray(),
                        points.stream().mapToDouble(value).toArray());
    }
}
