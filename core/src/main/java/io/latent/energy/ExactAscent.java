package io.latent.energy;

import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Climbs a Boltzmann machine's penalised log-likelihood along conjugate gradients (Polak and Ribière, 1969). Each
 * derivative is a pair's moment with the visible units clamped to the data, less its moment when they run free.
 */
final class ExactAscent {
    private static final double STARTING_WEIGHT = 0.5;
    private static final int MOST_HALVINGS = 40;

    private final double[] shares;
    private final int units;
    private final double penalty;
    private final double[] table;
    private Point point;

    /** The lower triangle of the parameters, row after row, with the objective and its gradient there. */
    private record Point(double[] place, double height, double[] gradient) {}

    /** Takes the share of the rows in each visible state. */
    ExactAscent(double[] shares, int units, double penalty, SplittableRandom random) {
        this.shares = shares;
        this.units = units;
        this.penalty = penalty;
        table = new double[1 << units];
        int visible = Integer.numberOfTrailingZeros(shares.length);
        double[] place = new double[units * (units + 1) / 2];
        // Hidden units that start alike stay alike.
        for (int i = visible * (visible + 1) / 2; i < place.length; i++) {
            place[i] = STARTING_WEIGHT * random.nextGaussian();
        }
        point = evaluate(place);
    }

    FitReport run(int maxIterations, double tolerance, Context context) {
        List<Double> heights = new ArrayList<>();
        FitReport.Stop stop = FitReport.Stop.ITERATION_LIMIT;
        double[] direction = point.gradient;
        double length = 1;
        while (heights.size() < maxIterations && stop == FitReport.Stop.ITERATION_LIMIT) {
            context.progress("iterations", heights.size(), maxIterations);
            Point last = point;
            length = climb(direction, length);
            heights.add(point.height);
            if (Doubles.largestMagnitude(point.gradient) < tolerance) {
                stop = FitReport.Stop.CONVERGED;
            } else if (length == 0) {
                stop = FitReport.Stop.FIXED_POINT;
            }
            direction = turn(direction, last.gradient, point.gradient);
        }
        return new FitReport("penalised log-likelihood", heights, stop, List.of());
    }

    /** Moves to about the top of a line, by a secant of its slope, and returns how far that was: 0 if it is flat. */
    private double climb(double[] direction, double guess) {
        double slope = Doubles.dot(point.gradient, direction);
        double fall = slope - Doubles.dot(along(direction, guess).gradient, direction);
        double length = fall > slope / 10 ? guess * slope / fall : 10 * guess;
        for (int halving = 0; halving < MOST_HALVINGS; halving++) {
            Point next = along(direction, length);
            if (next.height > point.height) {
                point = next;
                return length;
            }
            length /= 2;
        }
        return 0;
    }

    private Point along(double[] direction, double length) {
        double[] place = point.place.clone();
        Doubles.addScaled(length, direction, place);
        return evaluate(place);
    }

    private static double[] turn(double[] direction, double[] before, double[] gradient) {
        double kept = (Doubles.dot(gradient, gradient) - Doubles.dot(gradient, before)) / Doubles.dot(before, before);
        double[] next = gradient.clone();
        Doubles.addScaled(kept > 0 ? kept : 0, direction, next);
        return Doubles.dot(next, gradient) > 0 ? next : gradient;
    }

    private Point evaluate(double[] place) {
        States.logProbabilities(parameters(place), table);
        double[] marginals = States.logMarginals(table, shares.length);
        for (int state = 0; state < table.length; state++) {
            int visible = state & (shares.length - 1);
            double clamped = shares[visible] == 0 ? 0 : shares[visible] * Math.exp(table[state] - marginals[visible]);
            table[state] = clamped - Math.exp(table[state]);
        }
        States.sumOverSupersets(table);
        double[] gradient = Doubles.scaled(-penalty, place);
        for (int i = 0, at = 0; i < units; i++) {
            for (int j = 0; j <= i; j++) {
                gradient[at++] += table[(1 << i) | (1 << j)];
            }
        }
        return new Point(place, Doubles.dot(shares, marginals) - penalty * Doubles.dot(place, place) / 2, gradient);
    }

    double[][] parameters() {
        return parameters(point.place);
    }

    private double[][] parameters(double[] place) {
        double[][] matrix = new double[units][units];
        for (int i = 0, at = 0; i < units; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = place[at];
                matrix[j][i] = place[at++];
            }
        }
        return matrix;
    }
}
