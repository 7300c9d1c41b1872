package io.latent.recommend;

import static io.latent.kernels.FactorKernels.FACTORS;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.SparseMatrix;
import io.latent.kernels.FactorKernels;
import io.latent.kernels.Tile;
import java.util.Arrays;

/**
 * The least squares of one user or item: minimises {@code sum(w (x.y)^2 - 2 b x.y) + x'Dx} over the other side's rows y
 * that it has met, for a diagonal D. Preconditioned conjugate gradients from the last solution (Takács, Pilászy and
 * Tikk, 2011) cost entries x k a step, and never form the k by k system. For one thread.
 */
final class RowSolver {
    /** Steps that solve a row which has no earlier solution. */
    static final int THOROUGH = 24;

    private static final float NEGLIGIBLE = 1e-9f;

    final float[] solution;
    /** The diagonal D. */
    final float[] penalties;
    /** An estimate of the inverse of the whole system's diagonal. */
    final float[] preconditioner;

    // For each entry: where y starts, b, w, and x.y.
    int[] offsets = {};
    float[] pulls = {};
    float[] weights = {};
    float[] fits = {};

    private final Tile others;
    private final float[] gradient;
    private final float[] direction;
    private final float[] work;
    private final float[] lanes = FactorKernels.newLanes();
    private float[] gains = {};
    private float[] slopes = {};
    private int count;

    RowSolver(Tile others) {
        this.others = others;
        int width = others.columns();
        solution = new float[width];
        penalties = new float[width];
        preconditioner = new float[width];
        gradient = new float[width];
        direction = new float[width];
        work = new float[width];
    }

    /** Takes up a row's entries and fits them with the present solution. Weights that were never set are 1. */
    void meet(SparseMatrix cells, int row) {
        int first = cells.start(row);
        count = cells.start(row + 1) - first;
        if (count > offsets.length) {
            grow(Math.max(count, 2 * offsets.length));
        }
        for (int entry = 0; entry < count; entry++) {
            offsets[entry] = cells.index(first + entry) * solution.length;
        }
        FACTORS.dots(solution, others.data(), offsets, count, lanes, fits);
    }

    private void grow(int capacity) {
        offsets = new int[capacity];
        pulls = new float[capacity];
        weights = new float[capacity];
        fits = new float[capacity];
        gains = new float[capacity];
        slopes = new float[capacity];
        Arrays.fill(weights, 1);
    }

    void load(Tile table, int row) {
        System.arraycopy(table.data(), table.start(row), solution, 0, solution.length);
    }

    void store(Tile table, int row) {
        System.arraycopy(solution, 0, table.data(), table.start(row), solution.length);
    }

    /** Improves the solution, and keeps the fits up to date. */
    void descend(int steps) {
        startGradient();
        float first = 0;
        float previous = Float.POSITIVE_INFINITY;
        for (int step = 0; step < steps; step++) {
            float size = weighed(preconditioner, gradient);
            first = step == 0 ? size : first;
            if (size <= NEGLIGIBLE * first || size < NEGLIGIBLE * NEGLIGIBLE) {
                return;
            }
            VECTORS.addScaled(size / previous, direction, 0, work, 0, work.length);
            System.arraycopy(work, 0, direction, 0, work.length);
            previous = size;
            float length = size / curvature();
            VECTORS.addScaled(length, direction, 0, solution, 0, solution.length);
            VECTORS.addScaled(length, slopes, 0, fits, 0, count);
            if (step + 1 < steps) {
                FACTORS.addCombination(work, others.data(), offsets, count, gains);
                VECTORS.addScaled(-length, work, 0, gradient, 0, gradient.length);
            }
        }
    }

    private void startGradient() {
        for (int entry = 0; entry < count; entry++) {
            gains[entry] = pulls[entry] - weights[entry] * fits[entry];
        }
        for (int factor = 0; factor < gradient.length; factor++) {
            gradient[factor] = -penalties[factor] * solution[factor];
        }
        FACTORS.addCombination(gradient, others.data(), offsets, count, gains);
    }

    /** Returns the second derivative along the direction p, and leaves D p in the work and w (p.y) in the gains. */
    private float curvature() {
        FACTORS.dots(direction, others.data(), offsets, count, lanes, slopes);
        multiply(weights, slopes, gains, count);
        return VECTORS.dot(gains, 0, slopes, 0, count) + weighed(penalties, direction);
    }

    /** Returns v'Dv, and leaves D v in the work. */
    private float weighed(float[] diagonal, float[] vector) {
        multiply(diagonal, vector, work, work.length);
        return VECTORS.dot(work, 0, vector, 0, work.length);
    }

    private static void multiply(float[] a, float[] b, float[] product, int length) {
        for (int i = 0; i < length; i++) {
            product[i] = a[i] * b[i];
        }
    }

    /** Returns what is minimised, without the penalties. */
    double misfit() {
        multiply(weights, fits, gains, count);
        return (double) VECTORS.dot(gains, 0, fits, 0, count) - 2.0 * VECTORS.dot(pulls, 0, fits, 0, count);
    }

    double penalty() {
        return weighed(penalties, solution);
    }
}
