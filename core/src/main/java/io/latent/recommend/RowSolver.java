package io.latent.recommend;

import static io.latent.kernels.FactorKernels.FACTORS;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.SparseMatrix;
import io.latent.kernels.FactorKernels;
import io.latent.kernels.Tile;
import java.util.Arrays;

/**
 * The least squares of one user or item: minimises {@code sum(w (x.y)^2 - 2 b x.y) + x'Dx - 2 c.x} over the other side's rows y
 * that it has met, for a diagonal D. Preconditioned conjugate gradients from the last solution (Takács, Pilászy and
 * Tikk, 2011) cost entries x k a step, and never form the k by k system. For one thread.
 */
final class RowSolver {
    /** Steps that solve a row which has no earlier solution. */
    static final int THOROUGH = 24;

    private static final float NEGLIGIBLE = 1e-9f;
    /** Entries that tell a long row's curvature to within a quarter, which costs a step a twentieth of its gain. */
    private static final int SAMPLE = 32;
    /** A sample may miss the few entries that curve most, so it cannot stretch a step beyond this. */
    private static final float LONGEST_SAMPLED_STEP = 1.25f;

    final float[] solution;
    /** The diagonal D. */
    final float[] penalties;
    /** The mean of the solution's prior, and c, with which it pulls. Both are 0 unless they are set. */
    final float[] expected;

    final float[] priorPulls;
    /** An estimate of the inverse of the whole system's diagonal. */
    final float[] preconditioner;

    // For each entry: where y starts, b, w, and x.y.
    int[] offsets = {};
    float[] pulls = {};
    float[] weights = {};
    float[] fits = {};

    /** The sum of the squares of b - x.y, after {@link #stepUnweighted}. */
    float squaredError;

    private final Tile others;
    private final int[] sample = new int[SAMPLE];
    private final float[] gradient;
    /** The prior's part of the gradient. */
    private final float[] drag;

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
        expected = new float[width];
        priorPulls = new float[width];
        drag = new float[width];
        preconditioner = new float[width];
        gradient = new float[width];
        direction = new float[width];
        work = new float[width];
    }

    /** Takes up a row's entries and fits them with the present solution. Weights that were never set are 1. */
    void meet(SparseMatrix cells, int row) {
        takeUp(cells, row);
        if (solution[0] == 0 && VECTORS.dot(solution, 0, solution, 0, solution.length) == 0) {
            Arrays.fill(fits, 0, count, 0);
        } else {
            FACTORS.dots(solution, others.data(), offsets, count, lanes, fits);
        }
    }

    private void takeUp(SparseMatrix cells, int row) {
        int first = cells.start(row);
        count = cells.start(row + 1) - first;
        if (count > offsets.length) {
            grow(Math.max(count, 2 * offsets.length));
        }
        for (int entry = 0; entry < count; entry++) {
            offsets[entry] = cells.index(first + entry) * solution.length;
        }
    }

    /** Makes the solution the mean of the rows y that a row has met, and of so many rows of zeros. */
    void average(SparseMatrix cells, int row, int padding) {
        takeUp(cells, row);
        Arrays.fill(gains, 0, count, 1f / (count + padding));
        Arrays.fill(solution, 0);
        FACTORS.addCombination(solution, others.data(), offsets, count, gains);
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

    void expect(Tile table, int row) {
        System.arraycopy(table.data(), table.start(row), expected, 0, expected.length);
    }

    void store(Tile table, int row) {
        System.arraycopy(solution, 0, table.data(), table.start(row), solution.length);
    }

    /** Moves a stored row towards the solution, by a share of the way that may be above 1. */
    void relax(Tile table, int row, float share) {
        float[] cells = table.data();
        int start = table.start(row);
        for (int factor = 0; factor < solution.length; factor++) {
            work[factor] = solution[factor] - cells[start + factor];
        }
        VECTORS.addScaled(share, work, 0, cells, start, work.length);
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

    /** Takes one step where all weights are 1. It leaves the fits as they were, and so need not visit a long row again. */
    void stepUnweighted() {
        startGradient();
        squaredError = VECTORS.dot(gains, 0, gains, 0, count);
        multiply(preconditioner, gradient, direction, direction.length);
        float size = VECTORS.dot(direction, 0, gradient, 0, direction.length);
        if (size < NEGLIGIBLE * NEGLIGIBLE) {
            return;
        }
        boolean sampled = count > 2 * SAMPLE;
        float bend = sampled ? squaredSlopes(sample(), SAMPLE) * count / SAMPLE : squaredSlopes(offsets, count);
        float length = size / (bend + weighed(penalties, direction));
        length = sampled ? Math.min(LONGEST_SAMPLED_STEP, length) : length;
        float fall = size - VECTORS.dot(direction, 0, drag, 0, drag.length);
        squaredError = Math.max(0, squaredError - length * (2 * fall - length * bend));
        VECTORS.addScaled(length, direction, 0, solution, 0, solution.length);
    }

    private int[] sample() {
        for (int place = 0; place < SAMPLE; place++) {
            sample[place] = offsets[(int) ((2L * place + 1) * count / (2 * SAMPLE))];
        }
        return sample;
    }

    private float squaredSlopes(int[] rows, int length) {
        FACTORS.dots(direction, others.data(), rows, length, lanes, slopes);
        return VECTORS.dot(slopes, 0, slopes, 0, length);
    }

    private void startGradient() {
        for (int entry = 0; entry < count; entry++) {
            gains[entry] = pulls[entry] - weights[entry] * fits[entry];
        }
        for (int factor = 0; factor < gradient.length; factor++) {
            drag[factor] = priorPulls[factor] - penalties[factor] * solution[factor];
        }
        System.arraycopy(drag, 0, gradient, 0, drag.length);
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
