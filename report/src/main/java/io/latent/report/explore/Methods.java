package io.latent.report.explore;

import io.latent.data.Matrix;
import io.latent.density.GaussianMixture;
import io.latent.hierarchy.Agglomerative;
import io.latent.hierarchy.AgglomerativeModel;
import io.latent.hierarchy.Hdbscan;
import io.latent.kmeans.KMeans;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.Predictor;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs each kind of clustering on one sample, and has every division judged. */
final class Methods {
    private static final int MOST_COMPONENTS = 20;
    // Enough that no component can collapse on to one value of a column that has few.
    private static final double RIDGE = 0.01;
    private static final int SMALLEST_DENSE_GROUP = 8;
    private static final double MOST_NOISE = 0.15;

    private final Matrix points;
    private final NeighborGraph graph;
    private final Judge judge;
    private final long seed;
    private final Context context;
    private final List<Function<Context, Trial>> jobs = new ArrayList<>();

    Methods(Sample sample, long seed, Context context) {
        this.seed = seed;
        this.context = context;
        points = sample.points();
        graph = sample.graph(context);
        judge = new Judge(sample.smooth(), graph);
    }

    Methods kMeans(int... counts) {
        Arrays.stream(counts).forEach(k -> add("k-means", KMeans.of(k).seed(seed)));
        return this;
    }

    /** Adds k-means with its own choice of k. */
    Methods kMeansUpTo(int most) {
        add("k-means", KMeans.defaults().maxK(most).seed(seed));
        return this;
    }

    Methods mixtures(int[] counts) {
        // A component needs several rows for each column, or its shape is only an accident of them.
        Arrays.stream(counts)
                .filter(k -> k <= MOST_COMPONENTS && points.rows() >= 4L * k * points.columns())
                .forEach(k -> add(
                        "Gaussian mixture", GaussianMixture.of(k).ridge(RIDGE).seed(seed)));
        return this;
    }

    Methods hdbscan() {
        for (int share : points.rows() >= 2 * SMALLEST_DENSE_GROUP ? new int[] {100, 20} : new int[0]) {
            int size = Math.max(SMALLEST_DENSE_GROUP, points.rows() / share);
            add("HDBSCAN", Hdbscan.of(size).minSamples(SMALLEST_DENSE_GROUP));
        }
        return this;
    }

    Methods ward(int[] counts) {
        Agglomerative ward = Agglomerative.of(Agglomerative.Linkage.WARD);
        AgglomerativeModel tree = ward.k(1).fit(points, context.silent());
        for (int k : counts) {
            jobs.add(alone -> trial(
                    "Ward's hierarchy",
                    (part, where) -> ward.k(k).fit(part.points(), where),
                    Lazy.of(() -> tree.cut(k)),
                    tree.dendrogram().cut(k)));
        }
        return this;
    }

    /** Along one line every group is a stretch, which the other methods find. */
    Methods linkedPieces(int[] counts) {
        if (points.rows() < LinkedPieces.FEWEST_ROWS || points.columns() < 2) {
            return this;
        }
        LinkedPieces pieces = new LinkedPieces(points, graph, seed, context.silent());
        for (int k : counts) {
            MatrixModel model = pieces.cut(k);
            jobs.add(alone -> trial(
                    "linked pieces",
                    (part, where) -> new LinkedPieces(part.points(), part.graph(where), seed, where).cut(k),
                    () -> model,
                    ((Predictor) model).predict(points, alone)));
        }
        return this;
    }

    /** Runs what was added since the last run, side by side. */
    List<Trial> run() {
        Trial[] done = new Trial[jobs.size()];
        AtomicInteger finished = new AtomicInteger();
        Blocks.of(done.length, 1).forEach(context, (job, next) -> {
            done[job] = jobs.get(job).apply(context.threads(1).silent());
            context.progress("trying methods", finished.incrementAndGet(), done.length);
        });
        jobs.clear();
        return List.of(done);
    }

    private void add(String method, Estimator<Matrix, ?, ?> estimator) {
        jobs.add(alone -> {
            Fitted<?> fitted = estimator.fitted(points, alone);
            int[] labels = Arrays.stream(fitted.result().numbers("cluster").toArray())
                    .mapToInt(label -> (int) label)
                    .toArray();
            return trial(
                    method,
                    (part, where) -> (MatrixModel) estimator.fit(part.points(), where),
                    () -> (MatrixModel) fitted.model(),
                    labels);
        });
    }

    private Trial trial(
            String method, BiFunction<Sample, Context, MatrixModel> refit, Supplier<MatrixModel> model, int[] labels) {
        boolean mostlyGrouped = Arrays.stream(labels).filter(label -> label < 0).count() <= MOST_NOISE * labels.length;
        return new Trial(method, refit, model, labels, judge.judge(mostlyGrouped ? labels : new int[labels.length]));
    }
}
