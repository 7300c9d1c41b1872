package io.latent.report.explore;

import io.latent.data.Doubles;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Sampling;
import io.latent.data.Words;
import io.latent.density.GaussianMixture;
import io.latent.evaluate.Agreement;
import io.latent.hierarchy.Agglomerative;
import io.latent.hierarchy.AgglomerativeModel;
import io.latent.hierarchy.Hdbscan;
import io.latent.kmeans.KCurve;
import io.latent.kmeans.KMeans;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Lazy;
import io.latent.model.MatrixModel;
import io.latent.model.Predictor;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import io.latent.report.explore.Grouping.Trial;
import io.latent.search.Nearness;
import io.latent.search.NeighborGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tries each method on a sample, and keeps the real division that best joins many groups with stability. */
final class GroupSearch {
    private static final int SAMPLE_ROWS = 4_000;
    private static final int NEIGHBOURS = 12;
    private static final int ALWAYS_TRIED = 10;
    private static final int ROWS_PER_GROUP = 20;
    private static final int RESAMPLES = 5;
    private static final double RESAMPLED_SHARE = 0.7;
    private static final double STABLE = 0.7;
    private static final double USUAL_CUT = 0.03;
    private static final int MOST_COMPONENTS = 20;
    // Enough that no component can collapse on to one value of a column that has few.
    private static final double RIDGE = 0.01;
    private static final int SMALLEST_DENSE_GROUP = 8;
    private static final double MOST_NOISE = 0.15;

    private final Matrix sample;
    private final Judge judge;
    private final long seed;
    private final Context context;
    private final List<Trial> trials = new ArrayList<>();

    GroupSearch(Space space, long seed, Context context) {
        this.seed = seed;
        this.context = context;
        SplittableRandom random = new SplittableRandom(seed);
        int[] rows = Arrays.stream(Sampling.uniformly(space.ordinary().length, SAMPLE_ROWS, random))
                .map(i -> space.ordinary()[i])
                .toArray();
        sample = space.points().select(rows);
        Matrix smooth = space.smoothed(rows, random, context);
        int neighbours = Math.max(1, Math.min(NEIGHBOURS, rows.length / 6));
        NeighborGraph graph = NeighborGraph.exact(smooth, neighbours, Nearness.EUCLIDEAN, context);
        judge = new Judge(smooth, graph);
    }

    Grouping run(Optional<Integer> asked, boolean mayHaveGroups) {
        if (asked.orElse(1) > sample.rows()) {
            throw InvalidInputException.of(
                    "k is %d, and there are only %s to divide", asked.orElseThrow(), Words.count(sample.rows(), "row"));
        }
        int most = Math.max(2, Math.min(64, sample.rows() / (ROWS_PER_GROUP / 2)));
        KCurve curve =
                KMeans.auto().maxK(most).seed(seed).fit(sample, context).curve().orElseThrow();
        IntStream usual = IntStream.rangeClosed(2, Math.max(2, Math.min(ALWAYS_TRIED, sample.rows() / ROWS_PER_GROUP)));
        int[] counts = asked.map(IntStream::of)
                .orElseGet(() -> IntStream.concat(usual, IntStream.of(curve.chosen(), curve.elbow()))
                        .distinct())
                .toArray();
        tryAll(counts, asked.isEmpty());

        trials.replaceAll(trial -> mayHaveGroups ? trial : trial.unreal());

        // Of divisions into as many groups, the best parts the fewest near neighbours.
        trials.sort(Comparator.comparingInt((Trial trial) -> -trial.verdict().groups())
                .thenComparingDouble(trial -> trial.verdict().cut()));
        Grouping best = null;
        for (Trial trial : trials) {
            int groups = trial.verdict().groups();
            boolean mayWin =
                    best == null || (groups < best.chosen().verdict().groups() && merit(trial, 1) > merit(best));
            if (mayWin && trial.verdict().real() && groups == asked.orElse(groups)) {
                Grouping grouping =
                        new Grouping(trial, Grouping.Kind.GROUPS, stability(trial), trials, curve, sample.rows());
                best = grouping.stability() >= STABLE && (best == null || merit(grouping) > merit(best))
                        ? grouping
                        : best;
            }
        }
        if (best != null) {
            return best;
        }
        Trial plain = attempt("k-means", KMeans.of(asked.orElse(1)).seed(seed), context);
        return plain.verdict().groups() > 1
                ? new Grouping(plain, Grouping.Kind.SEGMENTS, stability(plain), trials, curve, sample.rows())
                : new Grouping(plain, Grouping.Kind.NONE, 1, trials, curve, sample.rows());
    }

    private static double merit(Grouping grouping) {
        return merit(grouping.chosen(), grouping.stability());
    }

    /**
     * More groups say more, so twice as many are worth a loss of about 0.14 in stability. A division that parts many near
     * neighbours runs through some group, however stable it is.
     */
    private static double merit(Trial trial, double stability) {
        return stability
                + 0.2 * Math.log(trial.verdict().groups())
                - 4 * Math.max(0, trial.verdict().cut() - USUAL_CUT);
    }

    private void tryAll(int[] counts, boolean anyCount) {
        List<Function<Context, Trial>> jobs = new ArrayList<>();
        for (int k : counts) {
            jobs.add(alone -> attempt("k-means", KMeans.of(k).seed(seed), alone));
        }
        if (anyCount) {
            jobs.add(alone -> attempt(
                    "k-means",
                    KMeans.auto()
                            .maxK(Arrays.stream(counts).max().orElseThrow() + 1)
                            .seed(seed),
                    alone));
        }
        for (int k : counts) {
            // A component needs several rows for each column, or its shape is only an accident of them.
            if (k <= MOST_COMPONENTS && sample.rows() >= 4L * k * sample.columns()) {
                jobs.add(alone -> attempt(
                        "Gaussian mixture", GaussianMixture.of(k).ridge(RIDGE).seed(seed), alone));
            }
        }
        if (sample.rows() >= 2 * SMALLEST_DENSE_GROUP) {
            for (int share : new int[] {100, 20}) {
                int size = Math.max(SMALLEST_DENSE_GROUP, sample.rows() / share);
                jobs.add(alone -> attempt("HDBSCAN", Hdbscan.of(size).minSamples(SMALLEST_DENSE_GROUP), alone));
            }
        }
        Agglomerative ward = Agglomerative.of(Agglomerative.Linkage.WARD);
        AgglomerativeModel tree = ward.k(1).fit(sample, context.silent());
        for (int k : counts) {
            jobs.add(alone -> trial(
                    "Ward's hierarchy",
                    ward.k(k),
                    Lazy.of(() -> tree.cut(k)),
                    tree.dendrogram().cut(k)));
        }
        Trial[] done = new Trial[jobs.size()];
        AtomicInteger finished = new AtomicInteger();
        Blocks.of(done.length, 1).forEach(context, (job, next) -> {
            done[job] = jobs.get(job).apply(context.threads(1).silent());
            context.progress("trying methods", finished.incrementAndGet(), done.length);
        });
        trials.addAll(List.of(done));
    }

    private Trial attempt(String method, Estimator<Matrix, ?, ?> estimator, Context where) {
        Fitted<?> fitted = estimator.fitted(sample, where);
        int[] labels = Arrays.stream(fitted.result().numbers("cluster").toArray())
                .mapToInt(label -> (int) label)
                .toArray();
        return trial(method, estimator, () -> (MatrixModel) fitted.model(), labels);
    }

    private Trial trial(String method, Estimator<Matrix, ?, ?> estimator, Supplier<MatrixModel> model, int[] labels) {
        boolean mostlyGrouped = Arrays.stream(labels).filter(label -> label < 0).count() <= MOST_NOISE * labels.length;
        return new Trial(
                method, estimator, model, labels, judge.judge(mostlyGrouped ? labels : new int[labels.length]));
    }

    /** Refits on part of the sample, labels all of it, and compares. */
    private double stability(Trial trial) {
        double[] agreements = new double[RESAMPLES];
        Context alone = context.threads(1).silent();
        Blocks.of(RESAMPLES, 1).forEach(context, (resample, next) -> {
            int size = Math.max(trial.verdict().groups(), (int) Math.ceil(RESAMPLED_SHARE * sample.rows()));
            Matrix part = sample.select(Sampling.uniformly(sample.rows(), size, new SplittableRandom(seed + next)));
            int[] labels = ((Predictor) trial.estimator().fit(part, alone)).predict(sample, alone);
            agreements[resample] = Agreement.of(trial.labels(), labels).adjustedRandIndex();
        });
        return Doubles.sum(agreements) / RESAMPLES;
    }
}
