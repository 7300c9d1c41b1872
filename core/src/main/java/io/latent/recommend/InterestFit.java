package io.latent.recommend;

import io.latent.data.Doubles;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import io.latent.linalg.Eigenpairs;
import io.latent.model.FitReport;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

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
    private final SparseMatrix byUser;
    private final SparseMatrix byItem;
    private final Confidence confidence;
    private final int k;
    private final SplittableRandom random;
    private final Context context;
    private final Tile users;
    private final Tile items;
    private final List<Double> losses = new ArrayList<>();
    /** The diagonal of the items' Gram matrix, which between iterations is all there is of it. */
    private double[] itemGram;

    private boolean settled;

    InterestFit(
            Feedback feedback,
            Choosers choosers,
            Confidence confidence,
            int k,
            SplittableRandom random,
            Context context) {
        this.feedback = feedback;
        byUser = choosers.byUser();
        this.confidence = confidence;
        this.k = k;
        this.random = random;
        this.context = context;
        byItem = choosers.byItem();
        users = Factors.zeros(byUser.rows(), k);
        items = Factors.random(byUser.columns(), k, Math.sqrt(confidence.penalty() / byUser.columns()), random);
        itemGram = diagonalise(items, List.of(items));
    }

    /** Learns who chooses what, to stand beside a model of ratings. */
    static Interest besideRatings(Feedback feedback, Choosers choosers, SplittableRandom random, Context context) {
        Confidence confidence = Confidence.of(feedback.scale, choosers.byUser(), Optional.empty(), Optional.empty());
        return new InterestFit(feedback, choosers, confidence, SIDE_RANK, random, context).run(SIDE_ITERATIONS, 0);
    }

    Interest run(int most, double tolerance) {
        int[] judges = Blend.judges(byUser, byUser.rows() / 8, random);
        while (losses.size() < most - 1 && !settled) {
            context.progress("Alternating", losses.size(), most);
            iterate(judges, losses.isEmpty() ? 1 : OVER_RELAXATION, false);
            settled = Als.hasSettled(losses, tolerance);
        }
        Interest trial = interest(0);
        List<History> histories = Arrays.stream(judges)
                .mapToObj(row -> new History(byUser, row, -1))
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
        return new Interest(feedback, confidence, items, itemGram, popularityWeight);
    }

    private void iterate(int[] absent, float share, boolean isLast) {
        update(users, byUser, items, itemGram, share);
        for (int user : absent) {
            users.rowRange(user, user + 1).fill(0);
        }
        double[] userGram = diagonalise(users, List.of(users, items));
        losses.add(update(items, byItem, users, userGram, share) / byUser.entries());
        itemGram = diagonalise(items, isLast ? List.of(items) : List.of(users, items));
    }

    /** Rotates some tables to one table's principal axes, and returns its Gram matrix's diagonal. */
    private double[] diagonalise(Tile table, List<Tile> rotated) {
        Eigenpairs axes = Eigenpairs.of(Factors.gram(table, k, context));
        rotated.forEach(each -> Factors.transform(each, axes.vectors(), context));
        return axes.values();
    }

    /** Moves each row of a side by a share of the way to its solution, and returns the whole loss at the solutions. */
    private double update(Tile own, SparseMatrix cells, Tile others, double[] gram, float share) {
        int steps = losses.isEmpty() ? 1 : STEPS;
        double[] blocks = new double[(cells.rows() + BLOCK - 1) / BLOCK];
        Blocks.of(cells.rows(), BLOCK).forEach(context, () -> confidence.solver(others, gram), (solver, from, to) -> {
            double loss = 0;
            for (int row = from; row < to; row++) {
                solver.load(own, row);
                loss += confidence.solve(solver, cells, row, steps) + solver.misfit() + solver.penalty();
                solver.relax(own, row, share);
            }
            blocks[from / BLOCK] = loss;
        });
        return Doubles.sum(blocks) + confidence.penalty() * Doubles.sum(gram);
    }
}
