package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.model.ModelState;

/**
 * What holds back the factors of a row with n ratings: factor f has the penalty {@code fixed[f] + n perRating[f]}.
 *
 * @param squares the mean square of each of the other side's factors, over the ratings
 */
record Penalties(float[] fixed, float[] perRating, float[] squares) {
    /** Improves a row's factors and returns its new bias. The solver's pulls become what the factors should explain. */
    float solve(RowSolver solver, SparseMatrix cells, int row, Biases own, Biases others, int steps) {
        solver.meet(cells, row);
        int first = cells.start(row);
        int count = cells.start(row + 1) - first;
        prepare(solver, count);
        float bias = own.best(unexplained(solver, cells, first, count, others.values), count);
        float[] pulls = solver.pulls;
        for (int entry = 0; entry < count; entry++) {
            pulls[entry] -= bias;
        }
        solver.descend(steps);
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
