package io.latent.report.explore;

import io.latent.data.Doubles;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Sampling;
import io.latent.data.Words;
import io.latent.evaluate.Agreement;
import io.latent.kmeans.KCurve;
import io.latent.kmeans.KMeans;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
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

/** Tries each method on a sample, and keeps the real and stable division that has the most groups. */
final class GroupSearch {
    private static final int SAMPLE_ROWS = 4_000;
    private static final int NEIGHBOURS = 12;
    private static final int ALWAYS_TRIED = 10;
    private static final int ROWS_PER_GROUP = 20;
    private static final int RESAMPLES = 5;
    private static final double RESAMPLED_SHARE = 0.7;
    private static final double STABLE = 0.7;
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
        judge = new Judge(
                smooth,
                IntStream.range(0, rows.length).mapToObj(graph::neighbors).toArray(int[][]::new));
    }

    Grouping run(Optional<Integer> asked) {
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

        // Of divisions into as many groups, the best parts the fewest near neighbours.
        trials.sort(Comparator.comparingInt((Trial trial) -> -trial.verdict().groups())
                .thenComparingDouble(trial -> trial.verdict().cut()));
        for (Trial trial : trials) {
            boolean eligible = trial.verdict().real()
                    && trial.verdict().groups() == asked.orElse(trial.verdict().groups());
            double stability = eligible ? stability(trial) : 0;
            if (stability >= STABLE) {
                return new Grouping(trial, Grouping.Kind.GROUPS, stability, trials, curve, sample.rows());
            }
        }
        Trial plain = attempt("k-means", KMeans.of(asked.orElse(1)).seed(seed), context);
        return plain.verdict().groups() > 1
                ? new Grouping(plain, Grouping.Kind.SEGMENTS, stability(plain), trials, curve, sample.rows())
                : new Grouping(plain, Grouping.Kind.NONE, 1, trials, curve, sample.rows());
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
