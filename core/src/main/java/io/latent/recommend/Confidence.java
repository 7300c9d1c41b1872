package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import java.io.Serializable;
import java.util.Optional;

/**
 * The terms of implicit feedback (Hu, Koren and Volinsky, 2008). Every pair has a target: its liking, or 0 if it is
 * absent. An absent pair has the weight 1, and one that is present has {@code 1 + alpha cell}; a rating counts as a cell
 * of 1.
 */
record Confidence(Scale scale, double alpha, double penalty) implements Serializable {
    /**
     * Returns terms that suit the data, where they are not given. The rarer the entries, the more each weighs. The
     * penalty silences a factor whose singular value is well under that of a random matrix which is as full.
     */
    static Confidence of(Scale scale, Side users, Side items, Optional<Double> alpha, Optional<Double> penalty) {
        double perUser = (double) users.entries() / users.rows();
        double perItem = (double) items.entries() / items.rows();
        double weight = alpha.orElse(0.35 / Math.sqrt(perUser / items.rows()));
        return new Confidence(
                scale, weight, penalty.orElse(0.3 * (1 + weight) * (Math.sqrt(perUser) + Math.sqrt(perItem))));
    }

    /** Returns a solver against a table whose Gram matrix is this diagonal, which then stands for all absent pairs. */
    RowSolver solver(Tile others, double[] gram) {
        RowSolver solver = new RowSolver(others);
        for (int f = 0; f < gram.length; f++) {
            solver.penalties[f] = (float) (Math.max(0, gram[f]) + penalty);
            solver.preconditioner[f] = 1 / solver.penalties[f];
        }
        return solver;
    }

    /** Improves a row's factors, and returns the loss that it would have with none. */
    double solve(RowSolver solver, SparseMatrix cells, int row, int steps) {
        solver.meet(cells, row);
        int first = cells.start(row);
        float loss = 0;
        for (int entry = 0; entry < cells.start(row + 1) - first; entry++) {
            float cell = cells.value(first + entry);
            float liking = scale.liking(cell);
            solver.weights[entry] = (float) alpha * (scale.isImplicit() ? cell : 1);
            solver.pulls[entry] = (1 + solver.weights[entry]) * liking;
            loss += solver.pulls[entry] * liking;
        }
        solver.descend(steps);
        return loss;
    }
}
