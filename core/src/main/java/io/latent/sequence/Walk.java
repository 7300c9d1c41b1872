package io.latent.sequence;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.model.FitFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A random walk on counted moves, and the linear systems that say where it goes.
 *
 * @param smoothing added to the count of every move
 * @param totals what each state's counts are divided by
 */
record Walk(Moves moves, double smoothing, double[] totals) {
    private static final int MOST_ELIMINATED = 1000;
    private static final int MOST_SWEEPS = 100_000;
    private static final double SETTLED = 1e-13;

    /** Returns P x, or x P if it goes forward. */
    double[] times(double[] x, boolean forward) {
        double[] product = new double[x.length];
        double spread = 0;
        for (int from = 0; from < x.length; from++) {
            spread += smoothing * (forward ? x[from] / totals[from] : x[from]);
            for (int move = 0; move < moves.targets()[from].length; move++) {
                int to = moves.targets()[from][move];
                product[forward ? to : from] += x[forward ? from : to] * moves.weights()[from][move] / totals[from];
            }
        }
        for (int state = 0; state < x.length; state++) {
            product[state] += forward ? spread : spread / totals[state];
        }
        return product;
    }

    double[] row(int from) {
        double[] row = new double[totals.length];
        Arrays.fill(row, smoothing / totals[from]);
        for (int move = 0; move < moves.targets()[from].length; move++) {
            row[moves.targets()[from][move]] += moves.weights()[from][move] / totals[from];
        }
        return row;
    }

    /** Solves x = b + P x, or x = b + x P, among states that the walk is sure to leave. Elsewhere x is 0. */
    double[] solve(int[] inside, double[] b, boolean forward) {
        if (inside.length <= MOST_ELIMINATED) {
            return eliminate(inside, b, forward);
        }
        return settle(new double[b.length], x -> {
            double[] moved = times(x, forward);
            double[] next = new double[b.length];
            for (int state : inside) {
                next[state] = b[state] + moved[state];
            }
            return next;
        });
    }

    /** Returns numbers that are in proportion to the stationary distribution within each closed class. */
    double[] balance(List<int[]> classes) {
        double[] x = new double[totals.length];
        int[] others = classes.stream()
                .flatMapToInt(members -> Arrays.stream(members).skip(1))
                .toArray();
        if (others.length <= MOST_ELIMINATED) {
            // The visits to each state between two visits to its class's first.
            classes.forEach(members -> x[members[0]] = 1);
            Doubles.addScaled(1, eliminate(others, times(x, true), true), x);
            return x;
        }
        classes.stream().flatMapToInt(Arrays::stream).forEach(state -> x[state] = totals[state]);
        // Staying put half of the time changes no stationary distribution, and ends any oscillation.
        return settle(x, now -> {
            double[] next = times(now, true);
            Doubles.addScaled(1, now, next);
            return Doubles.scaled(0.5, next);
        });
    }

    private static double[] settle(double[] start, UnaryOperator<double[]> sweep) {
        double[] x = start;
        for (int count = 0; count < MOST_SWEEPS; count++) {
            double[] next = sweep.apply(x);
            if (Doubles.squaredDistance(next, x) <= SETTLED * SETTLED * Doubles.dot(next, next)) {
                return next;
            }
            x = next;
        }
        throw new FitFailedException(
                "the chain mixes too slowly: it had not settled after " + Words.count(MOST_SWEEPS, "step"));
    }

    /** Gauss-Jordan elimination. I - P is diagonally dominant, so it needs no pivoting. */
    private double[] eliminate(int[] inside, double[] b, boolean forward) {
        int n = inside.length;
        double[][] system = new double[n][n + 1];
        for (int i = 0; i < n; i++) {
            double[] row = row(inside[i]);
            for (int j = 0; j < n; j++) {
                system[forward ? j : i][forward ? i : j] = (i == j ? 1 : 0) - row[inside[j]];
            }
            system[i][n] = b[inside[i]];
        }
        for (int pivot = 0; pivot < n; pivot++) {
            for (int i = 0; i < n; i++) {
                if (i != pivot && system[i][pivot] != 0) {
                    Doubles.addScaled(-system[i][pivot] / system[pivot][pivot], system[pivot], system[i]);
                }
            }
        }
        double[] x = new double[b.length];
        for (int i = 0; i < n; i++) {
            x[inside[i]] = system[i][n] / system[i][i];
        }
        return x;
    }
}
