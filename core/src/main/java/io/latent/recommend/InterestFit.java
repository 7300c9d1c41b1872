package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.model.FitReport;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Alternating least squares on all pairs, present or absent. Before each half step both sides are rotated so that the
 * fixed side's Gram matrix is diagonal, and a row then costs only its own entries.
 *
 * <p>Some users sit out all iterations but the last, so that they can judge the {@link Blend}.
 */
final class InterestFit {
    private static final int BLOCK = 128;
    private static final int STEPS = 2;
    /** Each side undoes some of the other's move, so going past the solution saves iterations. Below 2 it is safe. */
    private static final float OVER_RELAXATION = 1.55f;

    private static final int SIDE_RANK = 32;
    private static final int SIDE_ITERATIONS = 4;

    private final Feedback feedback;

    private final Confidence confidence;
    private final SplittableRandom random;
    private final Context context;
    private final Side users;
    private final Side items;
    private final List<Double> losses = new ArrayList<>();
    /** The diagonal of the items' Gram matrix, which between iterations is all there is of it. */
    private double[] itemGram;

    private boolean settled;

    InterestFit(
            Feedback feedback,
            Side users,
            Side items,
            Confidence confidence,
            int k,
            SplittableRandom random,
            Context context) {
        this.feedback = feedback;
        this.users = users;
        this.items = items;
        this.confidence = confidence;
        this.random = random;
        this.context = context;
        Tile start = Factors.random(items.rows(), k, Math.sqrt(confidence.penalty() / items.rows()), random);
        double[][] gram = Factors.gram(start, k, context);
        users.start(k, context);
        items.start(start, context);
        itemGram = diagonalise(gram, List.of(items));
    }

    /** Learns who chooses what, to stand beside a model of ratings. */
    static Interest besideRatings(Feedback feedback, Choosers choosers, SplittableRandom random, Context context) {
        Side users = Side.of(choosers.byUser());
        Side items = Side.of(choosers.byItem());
        Confidence confidence = Confidence.of(feedback.scale, users, items, Optional.empty(), Optional.empty());
        return new InterestFit(feedback, users, items, confidence, SIDE_RANK, random, context).run(SIDE_ITERATIONS, 0);
    }

    Interest run(int most, double tolerance) {
        int[] judges = Blend.judges(users, users.rows() / 8, random, context);
        while (losses.size() < most - 1 && !settled) {
            context.progress("Alternating", losses.size(), most);
            iterate(judges, losses.isEmpty() ? 1 : OVER_RELAXATION, false);
            settled = Als.hasSettled(losses, tolerance);
        }
        Interest trial = interest(0);
        SparseMatrix judged = users.select(judges, context);
        List<History> histories = IntStream.range(0, judges.length)
                .mapToObj(row -> new History(judged, row, -1))
                .toList();
        float weight = Blend.choose(feedback, histories, trial::appeal, random, context);
        iterate(new int[0], 1, true);
        return interest(weight);
    }

    FitReport report(List<String> notes) {
        return new FitReport(
                "loss", losses, settled ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT, notes);
    }

    private Interest interest(float popularityWeight) {
        return new Interest(feedback, confidence, items.gather(context).factors(), itemGram, popularityWeight);
    }

    private void iterate(int[] absent, float share, boolean isLast) {
        int steps = losses.isEmpty() ? 1 : STEPS;
        Sums ofUsers = users.meet(items, new Sweep(confidence, itemGram, steps, share, absent), Sums::merge, context);
        double[] userGram = diagonalise(ofUsers.gram, List.of(users, items));
        Sums ofItems =
                items.meet(users, new Sweep(confidence, userGram, steps, share, new int[0]), Sums::merge, context);
        losses.add((ofItems.loss + confidence.penalty() * Doubles.sum(userGram)) / (double) users.entries());
        itemGram = diagonalise(ofItems.gram, isLast ? List.of(items) : List.of(users, items));
    }

    /** Rotates some sides to the principal axes of a Gram matrix, and returns the diagonal that it then has. */
    private double[] diagonalise(double[][] gram, List<Side> rotated) {
        Eigenpairs axes = Eigenpairs.of(gram);
        rotated.forEach(side -> side.transform(axes.vectors(), context));
        return axes.values();
    }

    /** The loss of some rows at their solutions, and the Gram matrix of their new factors. */
    private static final class Sums implements Serializable {
        final double[][] gram;
        double loss;

        Sums(double loss, double[][] gram) {
            this.loss = loss;
            this.gram = gram;
        }

        void merge(Sums other) {
            loss += other.loss;
            Doubles.addRows(gram, other.gram);
        }
    }

    /**
     * Half a step: moves each row of a shard by a share of the way to its solution.
     *
     * @param gram the diagonal of the other side's Gram matrix
     * @param absent the rows of the side that sit out, and are left at zero
     */
    private record Sweep(Confidence confidence, double[] gram, int steps, float share, int[] absent)
            implements Side.Meeting<Sums> {
        @Override
        public Sums on(Shard shard, Shard.Values partners, Context context) {
            SparseMatrix cells = shard.cells;
            Tile own = shard.factors();
            double[] blocks = new double[(cells.rows() + BLOCK - 1) / BLOCK];
            Blocks.of(cells.rows(), BLOCK)
                    .forEach(context, () -> confidence.solver(partners.factors(), gram), (solver, from, to) -> {
                        double loss = 0;
                        for (int row = from; row < to; row++) {
                            solver.load(own, row);
                            loss += confidence.solve(solver, cells, row, steps) + solver.misfit() + solver.penalty();
                            solver.relax(own, row, share);
                        }
                        blocks[from / BLOCK] = loss;
                    });
            for (int row : shard.place.rowsAmong(absent)) {
                own.rowRange(row, row + 1).fill(0);
            }
            return new Sums(Doubles.sum(blocks), Factors.gram(own, gram.length, context));
        }
    }
}
