package io.latent.kmeans;

import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Points;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * k-means|| (Bahmani and others, 2012): seeds for rows in parts, in a few passes whatever k is. Each round draws many rows
 * at once, in proportion to their squared distance from those drawn so far. The candidates, weighted by the rows that are
 * nearest to them, are then few enough to be clustered on one machine.
 *
 * <p>Each row gets an exponential key, divided by its mass, and the least keys win. So a round takes one pass and not two,
 * as the total mass need not be known.
 */
final class ScalableSeeds {
    private static final int ROUNDS = 3;
    private static final int DRAWS_PER_CENTRE = 2;
    private static final int FEWEST_DRAWS = 32;

    private final SlicedMatrix data;
    private final Frame frame;
    private final boolean spherical;
    private final SplittableRandom random;
    private final Context context;

    private record Draw(double key, double[] row) implements Serializable {}

    ScalableSeeds(SlicedMatrix data, Frame frame, boolean spherical, SplittableRandom random, Context context) {
        this.data = data;
        this.frame = frame;
        this.spherical = spherical;
        this.random = random;
        this.context = context;
    }

    /** Returns k rows, each drawn in proportion to its weight. If there are too few, some repeat. */
    double[][] random(int k) {
        List<double[]> rows = draw(k, new double[0][]);
        return IntStream.range(0, k).mapToObj(i -> rows.get(i % rows.size())).toArray(double[][]::new);
    }

    /** Returns the mean of each candidate's rows, with their weight. */
    Problem candidates(int k) {
        List<double[]> drawn = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            drawn.addAll(draw(Math.max(FEWEST_DRAWS, DRAWS_PER_CENTRE * k), drawn.toArray(new double[0][])));
            context.progress("seeding", round + 1, ROUNDS);
        }
        double[][] all = drawn.toArray(new double[0][]);
        ClusterSums sums = new FreshSums(Problem.inParts(data, frame, spherical, context)).assign(all, context);
        int[] used =
                IntStream.range(0, all.length).filter(i -> !sums.isEmpty(i)).toArray();
        return new Problem(
                Points.of(Matrix.of(sums.recentre(all)).select(used), context),
                Arrays.stream(used).mapToDouble(sums::weight).toArray(),
                spherical);
    }

    private List<double[]> draw(int count, double[][] earlier) {
        long seed = random.nextLong();
        Frame shared = frame;
        List<Draw> best = data.slices()
                .reduce(
                        (slice, local) -> draw(slice, masses(slice, shared, earlier, local), count, seed),
                        (total, next) -> {
                            total.addAll(next);
                            total.sort(Comparator.comparingDouble(Draw::key));
                            total.subList(Math.min(count, total.size()), total.size())
                                    .clear();
                        },
                        context);
        return best.stream().map(Draw::row).toList();
    }

    private static double[] masses(Slice slice, Frame frame, double[][] earlier, Context context) {
        double[] weights = slice.weights();
        if (earlier.length == 0) {
            return weights;
        }
        Points points = Points.of(slice.matrix(), frame, context);
        Centres centres = new Centres(earlier, frame);
        double[] masses = centres.squaredDistances(points, centres.nearest(points, context), context);
        Arrays.setAll(masses, row -> masses[row] * weights[row]);
        return masses;
    }

    /** Returns a slice's rows with the least keys, least first. A row with no mass is never drawn. */
    private static List<Draw> draw(Slice slice, double[] masses, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed + slice.id());
        double[] keys = new double[masses.length];
        Comparator<Integer> byKey = Comparator.comparingDouble(row -> keys[row]);
        PriorityQueue<Integer> least = new PriorityQueue<>(byKey.reversed());
        for (int row = 0; row < keys.length; row++) {
            keys[row] = random.nextExponential() / masses[row];
            if (masses[row] > 0 && (least.size() < count || keys[row] < keys[least.element()])) {
                least.add(row);
                if (least.size() > count) {
                    least.remove();
                }
            }
        }
        return least.stream()
                .sorted(byKey)
                .map(row -> new Draw(keys[row], slice.matrix().row(row)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
