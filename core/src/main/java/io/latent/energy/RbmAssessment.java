package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Judges a machine that has been trained: its pseudo-likelihood, its likelihood if that is asked for, and its idle units. */
final class RbmAssessment {
    static final String LOG_PARTITION = "log_partition";
    // The fit's figures come from as many rows as this many terms allow.
    private static final double ASSESSED_TERMS = 2e7;
    private static final int MOST_ASSESSED = 2_000;
    private static final double LEAST_SPREAD = 0.01;

    private RbmAssessment() {}

    /** Returns a model with the figures of a sample of its rows. */
    static RbmModel of(Options options, FitReport report, Machine machine, Matrix data, Context context) {
        Map<String, Double> figures = new LinkedHashMap<>();
        RbmModel model = new RbmModel(options, report, machine, figures);
        double terms = (double) machine.weights().data().length * (machine.visible() instanceof GaussianUnits ? 20 : 1);
        int count = (int) Math.min(MOST_ASSESSED, 1 + ASSESSED_TERMS / terms);
        Matrix sample = data.select(Sampling.evenly(data.rows(), count));
        figures.put("pseudo_likelihood", Doubles.sum(model.pseudoLikelihood(sample, context)) / sample.rows());
        if (options.get(Rbm.LIKELIHOOD)) {
            if (Double.isNaN(data.largestMagnitude(context))) {
                throw new InvalidInputException("likelihood needs rows with no missing cell");
            }
            Partition partition = model.partition(context);
            figures.put(LOG_PARTITION, partition.log());
            figures.put("log_partition_error", partition.standardError());
            figures.put("log_likelihood", Doubles.sum(model.score(data, context)) / data.rows());
        }
        List<String> notes = saturation(model, data.select(Sampling.evenly(data.rows(), 255)), context);
        return new RbmModel(options, Training.noting(notes, report), machine, figures);
    }

    private static List<String> saturation(RbmModel model, Matrix sample, Context context) {
        ColumnSurvey survey = ColumnSurvey.of(model.transform(sample, context), context);
        long idle = IntStream.range(0, model.k())
                .filter(unit -> survey.most(unit) - survey.least(unit) < LEAST_SPREAD)
                .count();
        return 2 * idle > model.k()
                ? List.of(
                        idle + " of the " + model.k() + " hidden units give nearly the same probability for every row.")
                : List.of();
    }
}
