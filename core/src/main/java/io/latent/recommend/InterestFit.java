package io.latent.recommend;

import io.latent.data.Doubles;
import io.latent.data.Sampling;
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
    private static final int SIDE_RANK = 32;
    private static final int SIDE_ITERATIONS = 5;
    private static final int ENOUGH_ENTRIES = 500_000;
    private static final int ENOUGH_PER_ITEM = 50;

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
    private boolean settled;

    InterestFit(
            Feedback feedback,
            SparseMatrix byUser,
            Confidence confidence,
            int k,
            SplittableRandom random,
            Context context) {
        this.feedback = feedback;
        this.byUser = byUser;
        this.confidence = confidence;
        this.k = k;
        this.random = random;
        this.context = context;
        byItem = byUser.transpose();
        users = Factors.zeros(byUser.rows(), k);
        items = Factors.random(byUser.columns(), k, Math.sqrt(confidence.penalty() / byUser.columns()), random);
    }

    /** Learns who chooses what, to stand beside a model of ratings. Of much data, a sample of the users is enough. */
    static Interest besideRatings(Feedback feedback, SplittableRandom random, Context context) {
        SparseMatrix all = feedback.byUser;
        double share = Math.max(ENOUGH_ENTRIES, (double) ENOUGH_PER_ITEM * all.columns()) / all.entries();
        SparseMatrix cells = share >= 1
                ? all
                : all.select(Sampling.uniformly(all.rows(), (int) Math.ceil(share * all.rows()), random));
        Confidence confidence = Confidence.of(feedback.scale, cells, Optional.empty(), Optional.empty());
        return new InterestFit(feedback, cells, confidence, SIDE_RANK, random, context).run(SIDE_ITERATIONS, 0);
    }

    Interest run(int most, double tolerance) {
        int[] judges = Blend.judges(byUser, byUser.rows() / 8, random);
        while (losses.size() < most - 1 && !settled) {
            context.progress("Alternating", losses.size(), most);
            iterate(judges);
            settled = Als.hasSettled(losses, tolerance);
        }
        Interest trial = interest(0);
        List<History> histories = Arrays.stream(judges)
                .mapToObj(row -> new History(byUser, row, -1))
                .toList();
        float weight = Blend.choose(feedback, histories, trial::appeal, random, context);
        iterate(new int[0]);
        return interest(weight);
    }

    FitReport report(List<String> notes) {
        return new FitReport(
                "loss", losses, settled ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT, notes);
    }

    private Interest interest(float popularityWeight) {
        return new Interest(feedback, confidence, items, diagonalise(items), popularityWeight);
    }

    private void iterate(int[] absent) {
        update(users, byUser, items);
        for (int user : absent) {
            users.rowRange(user, user + 1).fill(0);
        }
        losses.add(update(items, byItem, users) / byUser.entries());
    }

    /** Rotates both sides to a table's principal axes, and returns its Gram matrix's diagonal. */
    private double[] diagonalise(Tile table) {
        Eigenpairs axes = Eigenpairs.of(Factors.gram(table, k, context));
        Factors.transform(users, axes.vectors(), context);
        Factors.transform(items, axes.vectors(), context);
        return axes.values();
    }

    /** Solves every row of one side, and returns the whole loss. */
    private double update(Tile own, SparseMatrix cells, Tile others) {
        double[] gram = diagonalise(others);
        double[] blocks = new double[(cells.rows() + BLOCK - 1) / BLOCK];
        Blocks.of(cells.rows(), BLOCK).forEach(context, () -> confidence.solver(others, gram), (solver, from, to) -> {
            double loss = 0;
            for (int row = from; row < to; row++) {
                solver.load(own, row);
                loss += confidence.solve(solver, cells, row, STEPS) + solver.misfit() + solver.penalty();
                solver.store(own, row);
            }
            blocks[from / BLOCK] = loss;
        });
        return Doubles.sum(blocks) + confidence.penalty() * Doubles.sum(gram);
    }
}
