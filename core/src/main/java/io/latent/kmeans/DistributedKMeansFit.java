package io.latent.kmeans;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.Metric;
import io.latent.distance.internal.Points;
import io.latent.distance.internal.UnitRows;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One fit of {@link KMeans} on rows in parts: k-means|| finds a start, and Lloyd's iteration refines it on all rows. */
final class DistributedKMeansFit {
    private final Options options;
    private final Context context;
    private final SplittableRandom random;
    private final KMeansFit terms;
    private final boolean cosine;
    private final SlicedMatrix data;
    private final Frame frame;

    DistributedKMeansFit(Options options, SlicedMatrix rows, Context context) {
        if (options.find(KMeans.BATCH_SIZE).isPresent()) {
            throw new InvalidInputException("batch-size needs the rows on one machine: drop it, or fit on a sample");
        }
        if (options.find(KMeans.CENTRES).isPresent()
                && options.find(KMeans.RELOCATE).orElse(false)) {
            throw new InvalidInputException(
                    "relocating given centres needs the rows on one machine: drop relocate, or fit on a sample");
        }
        this.options = options;
        this.context = context;
        random = options.random();
        terms = new KMeansFit(options, context);
        cosine = options.get(KMeans.METRIC) == Metric.COSINE;
        data = cosine ? rows.map((slice, local) -> slice.with(UnitRows.of(slice.matrix(), local)), context) : rows;
        frame = data.frame(context);
    }

    KMeansModel run() {
        KMeansFit.Plan plan = terms.plan(data.rows(), data.columns(), this::sample);
        int restarts = plan.start() == null ? options.find(KMeans.RESTARTS).orElse(1) : 1;
        Lloyd.Run best = fitOnce(plan);
        for (int restart = 1; restart < restarts; restart++) {
            Lloyd.Run other = fitOnce(plan);
            best = other.sums().inertia() < best.sums().inertia() ? other : best;
        }
        ClusterSums sums = best.sums();
        double[][] centres = best.centres();
        int[] used = IntStream.range(0, plan.k())
                .filter(cluster -> !sums.isEmpty(cluster))
                .toArray();
        return terms.model(
                plan,
                Matrix.of(centres).select(used).toArray(),
                Arrays.stream(used).map(sums::count).toArray(),
                sums.inertia(),
                best.objective(),
                best.stop());
    }

    /** Returns rows that stand for all, on which k can be chosen. */
    private Problem sample() {
        Slice drawn = data.counted(context).sample(2 * KChooser.SAMPLE_ROWS, random, context);
        return new Problem(Points.of(drawn.matrix(), context), drawn.weights(), cosine);
    }

    private Lloyd.Run fitOnce(KMeansFit.Plan plan) {
        double[][] start = plan.start();
        return Lloyd.iterate(
                new FreshSums(Problem.inParts(data, frame, cosine, context)),
                start == null ? seeds(plan.k()) : start,
                terms.stopping(),
                context);
    }

    private double[][] seeds(int k) {
        ScalableSeeds seeds = new ScalableSeeds(data, frame, cosine, random, context);
        return options.get(KMeans.SEEDING) == KMeans.Seeding.RANDOM
                ? seeds.random(k)
                : terms.bestOfRestarts(seeds.candidates(k), k, null).centres();
    }
}
