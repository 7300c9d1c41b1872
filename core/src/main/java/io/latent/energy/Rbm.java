package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.neural.NetworkEstimator;
import io.latent.neural.Units;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A restricted Boltzmann machine (Smolensky, 1986): binary hidden units, each joined to every visible unit and to no other
 * hidden one. It learns by contrastive divergence, and an epoch costs about 10 x rows x columns x k operations.
 *
 * <p>A row with missing cells is modelled by the machine without their units (Salakhutdinov, Mnih and Hinton, 2007). A
 * persistent chain cannot serve such rows, so data with gaps always starts its chains at the data.
 */
public final class Rbm extends NetworkEstimator<RbmModel, Rbm> implements GapTolerant {
    /** What the visible units are. */
    public enum Visible {
        /** Bernoulli for pixels and for columns of 0 and 1, and Gaussian for all else. */
        AUTO,
        /** Cells from 0 to 1. Others are rescaled to that range, and the report says so. */
        BERNOULLI,
        /** Standardised cells, with noise of a set size. */
        GAUSSIAN,
        /** Each distinct value of a column is a category, of which it may have 256. */
        CATEGORICAL
    }

    /** Where the Gibbs chains of a step start. */
    public enum Chain {
        /** Where the last step's ended: persistent CD, which gives the better density and samples. */
        PERSISTENT,
        /** At the batch's rows: CD-k, which gives the better reconstructions. */
        DATA
    }

    static final Option<Integer> K = Option.integer("k", 1, "Hidden units; auto is 2 for each column, from 16 to 256");
    static final Option<Visible> VISIBLE = Option.choice(
            "visible", Visible.AUTO, "Visible units; auto is bernoulli for pixels and flags, else gaussian");
    static final Option<Boolean> BINARISE =
            Option.flag("binarise", "Round Bernoulli cells to 0 or 1, and do not take them as probabilities");
    static final Option<Double> DEVIATION = Option.share(
                    "deviation", "Noise of a Gaussian unit, relative to its column's")
            .byDefault(0.5);
    static final Option<Chain> CHAIN = Option.choice("chain", Chain.PERSISTENT, "Where Gibbs chains start");
    static final Option<Integer> STEPS = Option.integer("steps", 1, "Gibbs steps in each update: the k of CD-k")
            .byDefault(1);
    static final Option<Integer> BURN_IN =
            Option.integer("burn-in", 1, "Gibbs steps before a sample is taken").byDefault(1000);
    static final Option<Boolean> LIKELIHOOD =
            Option.flag("likelihood", "Find the partition function, so that scores are log-likelihoods");

    public static final Algorithm<Matrix, RbmModel> ALGORITHM = new Algorithm<>(
            "rbm",
            Matrix.class,
            Training.optionsAfter(K, VISIBLE, BINARISE, DEVIATION, CHAIN, STEPS, BURN_IN, LIKELIHOOD),
            Rbm::new,
            RbmModel::read);

    private static final int USUAL_STEPS = 4_000;
    private static final int FEWEST_EPOCHS = 10;
    private static final int OBSERVED_EPOCHS = 30;
    private static final double PACE = 1;
    // The usual rate falls with the number of units, but a row of observed entries meets few of them.
    private static final double OBSERVED_PACE = 3;

    private Rbm(Options options) {
        super(options);
    }

    /** Takes the number of hidden units. */
    public static Rbm of(int k) {
        return defaults().k(k);
    }

    public static Rbm defaults() {
        return new Rbm(ALGORITHM.defaults());
    }

    /** Sets the number of hidden units. */
    public Rbm k(int k) {
        return with(K, k);
    }

    public Rbm visible(Visible kind) {
        return with(VISIBLE, kind);
    }

    /** Sets whether Bernoulli cells above a half become 1 and the others 0. Otherwise they are probabilities. */
    public Rbm binarise(boolean binarise) {
        return with(BINARISE, binarise);
    }

    /** Sets a Gaussian unit's standard deviation given the hidden units, as a share of its column's. */
    public Rbm deviation(double share) {
        return with(DEVIATION, share);
    }

    public Rbm chain(Chain chain) {
        return with(CHAIN, chain);
    }

    /** Sets the Gibbs steps in each update. */
    public Rbm steps(int steps) {
        return with(STEPS, steps);
    }

    /** Sets the Gibbs steps that each of the model's samples has had. */
    public Rbm burnIn(int steps) {
        return with(BURN_IN, steps);
    }

    /** Sets whether the fit ends by finding the partition function, which makes scores log-likelihoods. */
    public Rbm likelihood(boolean likelihood) {
        return with(LIKELIHOOD, likelihood);
    }

    @Override
    protected Fitted<RbmModel> train(Matrix data, Context context) {
        Options options = options();
        SplittableRandom random = options.random();
        List<String> notes = new ArrayList<>();
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        Machine machine = Machine.start(visibleUnits(data, survey, options, notes), hidden(data), random);
        FitReport report = learn(machine, data, options, random, notes, context);
        return Fitted.applying(
                RbmAssessment.of(options, Training.noting(notes, report), machine, data, context), data, context);
    }

    private int hidden(Matrix data) {
        return options().find(K).orElse(usualHidden(data.columns()));
    }

    static int usualHidden(int columns) {
        return Math.max(16, 2 * Math.min(128, columns));
    }

    static VisibleUnits visibleUnits(Matrix data, ColumnSurvey survey, Options options, List<String> notes) {
        Visible kind = options.get(VISIBLE);
        Units units = options.get(Training.UNITS);
        boolean binarise = options.get(BINARISE);
        if (kind == Visible.BERNOULLI || (kind == Visible.AUTO && (binarise || survey.looksLikePixels()))) {
            return new BernoulliUnits(Cells.bounded(survey, units, notes), binarise);
        }
        if (binarise) {
            throw InvalidInputException.of("binarise is for bernoulli units, not %s", OptionType.word(kind));
        }
        return kind == Visible.CATEGORICAL
                ? CategoricalUnits.of(data)
                : new GaussianUnits(Cells.standardised(survey, units, options.get(DEVIATION), notes));
    }

    static FitReport learn(
            Machine machine,
            Matrix data,
            Options options,
            SplittableRandom random,
            List<String> notes,
            Context context) {
        boolean persistent = options.get(CHAIN) == Chain.PERSISTENT;
        if (persistent && Double.isNaN(data.largestMagnitude(context))) {
            persistent = false;
            notes.add("Started each chain at its row, since a persistent chain cannot serve rows with gaps.");
        }
        Training training = new Training(options, data.rows(), random, context);
        int epochs = options.find(Training.EPOCHS).orElse(Math.max(FEWEST_EPOCHS, training.epochsFor(USUAL_STEPS)));
        ContrastiveDivergence objective =
                new ContrastiveDivergence(machine, data, options.get(STEPS), persistent, training.batchSize());
        FitReport report = training.run(new Descent(objective, options), "reconstruction error", epochs, PACE);
        objective.finish();
        return report;
    }

    /**
     * Fits categorical units on rows whose stored entries are the observed cells, and whose other cells are missing, as
     * ratings are. Every column gets all the values that occur as its levels, and a stored 0 is one of them. A step touches
     * only the entries' own groups, so an epoch costs entries x levels x k, however many columns there are. Chains start at
     * the data, and there are 30 epochs unless the options say otherwise.
     *
     * @see RbmModel#hiddenOfObserved
     */
    public RbmModel fitObserved(SparseMatrix observed, Context context) {
        requireFittable(observed, context);
        Options options = options();
        Training.requireDefaults(options, BINARISE, DEVIATION, LIKELIHOOD, Training.UNITS);
        if (options.get(VISIBLE) != Visible.CATEGORICAL) {
            Training.requireDefaults(options, VISIBLE);
        }
        SplittableRandom random = options.random();
        CategoricalUnits units = CategoricalUnits.ofObserved(observed);
        Machine machine = Machine.start(units, hidden(observed), random);
        Training training = new Training(options, observed.rows(), random, context);
        ObservedDivergence objective =
                new ObservedDivergence(machine, units, observed, options.get(STEPS), training.batchSize());
        int epochs = options.find(Training.EPOCHS).orElse(OBSERVED_EPOCHS);
        FitReport report = training.run(objective.learner(options), "reconstruction error", epochs, OBSERVED_PACE);
        objective.finish();
        return new RbmModel(options, report, machine, Map.of());
    }

    @Override
    protected Rbm copy(Options options) {
        return new Rbm(options);
    }
}
