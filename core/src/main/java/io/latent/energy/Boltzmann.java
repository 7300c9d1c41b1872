package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A fully connected Boltzmann machine (Ackley, Hinton and Sejnowski, 1985): p(s) is proportional to
 * exp(sum of b_i s_i + sum over i &lt; j of w_ij s_i s_j), for units that are 0 or 1, some of which may be hidden.
 *
 * <p>It climbs the exact likelihood, by summing over every state, so it takes at most {@value #MOST_UNITS} units, and an
 * iteration costs units x 2^units. A column that is not all 0 and 1 is split at its mean, and the report says so.
 */
public final class Boltzmann extends MatrixEstimator<BoltzmannModel, Boltzmann> {
    /** The most units, visible and hidden together. */
    public static final int MOST_UNITS = 20;

    static final Option<Integer> K = Option.integer(
                    "k", 0, "Hidden units; with the columns there may be " + MOST_UNITS + " units")
            .byDefault(0);
    static final Option<Double> PENALTY = Option.positive(
                    "penalty", "Precision of the Gaussian prior on each parameter")
            .byDefault(0.1);
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most iterations").byDefault(500);
    static final Option<Double> TOLERANCE =
            Option.nonNegative("tolerance", "Stop when no derivative is larger").byDefault(1e-4);

    public static final Algorithm<Matrix, BoltzmannModel> ALGORITHM = new Algorithm<>(
            "boltzmann",
            Matrix.class,
            List.of(K, PENALTY, MAX_ITERATIONS, TOLERANCE),
            Boltzmann::new,
            BoltzmannModel::read);

    private Boltzmann(Options options) {
        super(options);
    }

    /** Takes the number of hidden units. With none, the likelihood has one maximum. */
    public static Boltzmann of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that has no hidden units. */
    public static Boltzmann defaults() {
        return new Boltzmann(ALGORITHM.defaults());
    }

    /** Sets the number of hidden units. */
    public Boltzmann k(int k) {
        return with(K, k);
    }

    /** Sets the precision of the prior on each parameter, which keeps it finite when two columns never disagree. */
    public Boltzmann penalty(double precision) {
        return with(PENALTY, precision);
    }

    public Boltzmann maxIterations(int iterations) {
        return with(MAX_ITERATIONS, iterations);
    }

    public Boltzmann tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    @Override
    protected Fitted<BoltzmannModel> train(Matrix data, Context context) {
        long units = (long) data.columns() + options().get(K);
        if (units > MOST_UNITS) {
            throw InvalidInputException.of(
                    "a Boltzmann machine has at most %d units, and the columns and hidden units come to %d: use rbm",
                    MOST_UNITS, units);
        }
        List<String> notes = new ArrayList<>();
        double[] cuts = cuts(data, notes, context);
        double[] shares = new double[1 << data.columns()];
        for (int row = 0; row < data.rows(); row++) {
            shares[BoltzmannModel.state(data, row, cuts)] += 1.0 / data.rows();
        }
        ExactAscent ascent = new ExactAscent(
                shares,
                (int) units,
                options().get(PENALTY) / data.rows(),
                options().random());
        FitReport report = ascent.run(options().get(MAX_ITERATIONS), options().get(TOLERANCE), context);
        return Fitted.applying(
                new BoltzmannModel(options(), Training.noting(notes, report), cuts, ascent.parameters()),
                data,
                context);
    }

    /** Returns the value of each column above which it counts as 1. */
    private static double[] cuts(Matrix data, List<String> notes, Context context) {
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        double[] cuts = new double[data.columns()];
        List<String> split = new ArrayList<>();
        for (int column = 0; column < cuts.length; column++) {
            int index = column;
            boolean binary = IntStream.range(0, data.rows())
                    .allMatch(row -> data.get(row, index) == 0 || data.get(row, index) == 1);
            cuts[column] = binary ? 0.5 : survey.mean(column);
            if (!binary) {
                split.add(String.valueOf(column + 1));
            }
        }
        if (!split.isEmpty()) {
            notes.add("Took a cell above its column's mean as 1, and any other as 0, in column"
                    + (split.size() > 1 ? "s " : " ") + Words.list(split) + ". Samples are 0 and 1.");
        }
        return cuts;
    }

    @Override
    protected Boltzmann copy(Options options) {
        return new Boltzmann(options);
    }
}
