package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.model.ModelState;
import java.io.Serializable;

/**
 * What holds back the factors of a row with n ratings: factor f has the penalty {@code fixed[f] + n perRating[f]}.
 *
 * @param squares the mean square of each of the other side's factors, over the ratings
 */
record Penalties(float[] fixed, float[] perRating, float[] squares) implements Serializable {
    /** Solves for a row's factors, and returns the bias that suited those which it had before. */
    float solve(RowSolver solver, SparseMatrix cells, int row, float leaning, Biases own, Biases others) {
        float bias = pose(solver, cells, row, leaning, own, others);
        solver.descend(RowSolver.THOROUGH);
        return bias;
    }

    /** Takes one step instead, which is enough in a fit: rows change little, and the preconditioner is nearly exact. */
    float improve(RowSolver solver, SparseMatrix cells, int row, Biases own, Biases others) {
        float bias = pose(solver, cells, row, own.leanings[row], own, others);
        solver.stepUnweighted();
        return bias;
    }

    /** Returns a row's best bias. The solver's pulls become what the factors should explain. */
    private float pose(RowSolver solver, SparseMatrix cells, int row, float leaning, Biases own, Biases others) {
        solver.meet(cells, row);
        int first = cells.start(row);
        int count = cells.start(row + 1) - first;
        prepare(solver, count);
        float bias = own.best(unexplained(solver, cells, first, count, others.values), count, leaning);
        float[] pulls = solver.pulls;
        for (int entry = 0; entry < count; entry++) {
            pulls[entry] -= bias;
        }
        return bias;
    }

    private static double unexplained(RowSolver solver, SparseMatrix cells, int first, int count, float[] biases) {
        float[] pulls = solver.pulls;
        float[] fits = solver.fits;
        double sum = 0;
        for (int entry = 0; entry < count; entry++) {
            pulls[entry] = cells.value(first + entry) - biases[cells.index(first + entry)];
            sum += pulls[entry] - fits[entry];
        }
        return sum;
    }

    private void prepare(RowSolver solver, int count) {
        for (int factor = 0; factor < fixed.length; factor++) {
            float penalty = fixed[factor] + count * perRating[factor];
            solver.penalties[factor] = penalty;
            solver.priorPulls[factor] = fixed[factor] * solver.expected[factor];
            solver.preconditioner[factor] = 1 / (penalty + count * squares[factor]);
        }
    }

    void write(ModelState state) {
        state.put("penalties", fixed).put("penalties-per-rating", perRating).put("mean-squares", squares);
    }

    static Penalties read(ModelState state) {
        float[] fixed = state.floats("penalties", ModelState.ANY);
        return new Penalties(
                fixed, state.floats("penalties-per-rating", fixed.length), state.floats("mean-squares", fixed.length));
    }
}
