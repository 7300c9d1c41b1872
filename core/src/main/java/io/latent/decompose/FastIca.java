package io.latent.decompose;

import io.latent.data.FloatMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.linalg.internal.LinearMap;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** The fixed-point iteration of one fit. On many rows it settles on a sample first, and then finishes on all. */
final class FastIca {
    private static final int SAMPLE_ROWS_PER_SOURCE = 400;
    private static final int SMALLEST_SAMPLE = 8192;
    private static final double SAMPLE_TOLERANCE = 1e-4;
    private static final int SAMPLE_ITERATIONS = 100;

    private final SlicedMatrix white;
    private final Options options;
    private final Context context;
    private final List<Double> turns = new ArrayList<>();
    private boolean converged = true;

    FastIca(double[] mean, double[][] whitening, SlicedMatrix data, Options options, Context context) {
        double[] zero = new double[whitening.length];
        white = data.map(
                (slice, local) -> slice.with(Frame.around(zero, 1)
                        .dense(new LinearMap(mean, whitening, zero).apply(slice.matrix(), local), local)),
                context);
        this.options = options;
        this.context = context;
    }

    /** Returns orthonormal units, a row each, whose products with the whitened rows are the sources. */
    double[][] run(int k, SplittableRandom random) {
        int sampled = Math.max(SMALLEST_SAMPLE, SAMPLE_ROWS_PER_SOURCE * k);
        SlicedMatrix sample = white.rows() < 4L * sampled
                ? white
                : SlicedMatrix.of(white.sample(sampled, random, context).matrix(), context);
        double[][] units = new double[k][k];
        Arrays.stream(units).forEach(unit -> Arrays.setAll(unit, i -> random.nextGaussian()));
        if (options.get(Ica.SOLVER) == Ica.Solver.PARALLEL) {
            return settle(units, sample, FastIca::decorrelated);
        }
        for (int found = 0; found < k; found++) {
            double[][] earlier = Arrays.copyOf(units, found);
            units[found] = settle(new double[][] {units[found]}, sample, moved -> deflated(moved[0], earlier))[0];
        }
        return units;
    }

    /** Returns the largest turn of each iteration on all rows. */
    List<Double> turns() {
        return turns;
    }

    boolean converged() {
        return converged;
    }

    private double[][] settle(double[][] start, SlicedMatrix sample, UnaryOperator<double[][]> orthonormalise) {
        double[][] units = orthonormalise.apply(start);
        if (sample.rows() < white.rows()) {
            iterate(units, sample, orthonormalise, SAMPLE_TOLERANCE, SAMPLE_ITERATIONS);
        }
        double tolerance = options.get(Ica.TOLERANCE);
        turns.addAll(iterate(units, white, orthonormalise, tolerance, options.get(Ica.MAX_ITERATIONS)));
        converged &= turns.get(turns.size() - 1) < tolerance;
        return units;
    }

    private List<Double> iterate(
            double[][] units, SlicedMatrix rows, UnaryOperator<double[][]> orthonormalise, double tolerance, int most) {
        Ica.Contrast contrast = options.get(Ica.CONTRAST);
        Parts.Step<Slice, double[][]> move =
                (slice, local) -> ContrastSums.of(units, (FloatMatrix) slice.matrix(), contrast, local)
                        .step(units);
        List<Double> history = new ArrayList<>();
        for (double turn = Double.MAX_VALUE; turn >= tolerance && history.size() < most; ) {
            double[][] next = orthonormalise.apply(rows.slices().sumRows(move, context));
            turn = 0;
            for (int i = 0; i < units.length; i++) {
                turn = Math.max(turn, 1 - Math.abs(Doubles.dot(units[i], next[i])));
                units[i] = next[i];
            }
            history.add(turn);
            context.progress("unmixing", history.size(), most);
        }
        return history;
    }

    /** Returns {@code (W W')^(-1/2) W}, the nearest orthonormal rows. */
    private static double[][] decorrelated(double[][] units) {
        double[][] gram = new double[units.length][units.length];
        for (int i = 0; i < units.length; i++) {
            for (int j = 0; j <= i; j++) {
                gram[i][j] = Doubles.dot(units[i], units[j]);
                gram[j][i] = gram[i][j];
            }
        }
        Eigenpairs pairs = Eigenpairs.of(gram);
        double[][] axes = Doubles.times(pairs.vectors(), units);
        double[][] nearest = new double[units.length][units.length];
        for (int axis = 0; axis < axes.length; axis++) {
            // These are orthogonal already, unless the rows were nearly dependent.
            axes[axis] = deflated(axes[axis], Arrays.copyOf(axes, axis))[0];
            for (int i = 0; i < units.length; i++) {
                Doubles.addScaled(pairs.vectors()[axis][i], axes[axis], nearest[i]);
            }
        }
        return nearest;
    }

    /** Returns the unit's direction apart from the earlier ones, or any such direction if it has none. */
    private static double[][] deflated(double[] unit, double[][] earlier) {
        double[] rest = Doubles.normalised(unit);
        for (int spare = 0; ; spare++) {
            for (double[] other : earlier) {
                Doubles.addScaled(-Doubles.dot(rest, other), other, rest);
            }
            if (Doubles.dot(rest, rest) > 1e-12 || spare == rest.length) {
                return new double[][] {Doubles.normalised(rest)};
            }
            rest[spare] += 1;
        }
    }
}
