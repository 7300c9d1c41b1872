package io.latent.neural;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Reconstruction;
import io.latent.neural.internal.Stacking;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A network that squeezes each row through a narrow code and rebuilds it (Hinton and Salakhutdinov, 2006). The decoder
 * mirrors the encoder. An epoch costs about 6 x rows x weights operations.
 *
 * <p>Three kinds combine: denoising (Vincent et al., 2008), sparse, and contractive (Rifai et al., 2011). The code is
 * linear, but sigmoid under either penalty. A missing cell has no loss, and the encoder is told that it is missing.
 * Without a number of epochs, it trains until held-out rows stop improving, and keeps the best weights.
 */
public final class Autoencoder extends NetworkEstimator<AutoencoderModel, Autoencoder> implements GapTolerant {
    static final Option<List<Integer>> LAYERS =
            Training.layers("Widths of the encoder's layers, of which the last is the code");
    static final Option<Loss> LOSS = Option.choice("loss", Loss.AUTO, "auto is cross-entropy for pixels and flags");
    static final Option<Activation> ACTIVATION = Option.choice("activation", Activation.RELU, "Of the hidden layers");
    static final Option<Boolean> TIED = Option.flag("tied", "Decode with the transposes of the encoder's weights");
    static final Option<Double> MASK = Option.of(
                    "mask",
                    OptionType.REAL,
                    "Mean share of cells hidden from the encoder; auto is 0, or 0.25 with gaps")
            .where(share -> share >= 0 && share <= 0.5, "from 0 to 0.5");
    static final Option<Double> NOISE = Option.nonNegative("noise", "Standard deviation of noise on the scaled inputs")
            .byDefault(0.0);
    static final Option<Double> SPARSITY = Option.nonNegative("sparsity", "Weight of the penalty on the firing rate")
            .byDefault(0.0);
    static final Option<Double> FIRING_RATE = Option.of(
                    "firing-rate", OptionType.REAL, "Mean activation that sparsity asks of each unit of the code")
            .where(rate -> rate > 0 && rate < 1, "between 0 and 1")
            .byDefault(0.05);
    static final Option<Double> CONTRACTION = Option.nonNegative(
                    "contraction", "Weight of the penalty on the code's sensitivity to the input")
            .byDefault(0.0);
    static final Option<Integer> PRETRAIN = Option.integer(
                    "pretrain", 0, "Epochs for each layer by itself, before the whole is fine-tuned")
            .byDefault(0);

    public static final Algorithm<Matrix, AutoencoderModel> ALGORITHM = new Algorithm<>(
            "autoencoder",
            Matrix.class,
            Training.optionsAfter(
                    LAYERS,
                    LOSS,
                    ACTIVATION,
                    TIED,
                    MASK,
                    NOISE,
                    SPARSITY,
                    FIRING_RATE,
                    CONTRACTION,
                    PRETRAIN,
                    Training.VALIDATION,
                    Training.PATIENCE),
            Autoencoder::new,
            AutoencoderModel::read);

    private static final double MASK_WITH_GAPS = 0.25;

    private Autoencoder(Options options) {
        super(options);
    }

    /** Takes the widths of the encoder's layers, of which the last is the code. */
    public static Autoencoder of(int... layers) {
        return defaults().layers(layers);
    }

    /** Returns an estimator with one hidden layer, and a code of about the square root of the number of columns. */
    public static Autoencoder defaults() {
        return new Autoencoder(ALGORITHM.defaults());
    }

    /** Sets the widths of the encoder's layers, of which the last is the code. */
    public Autoencoder layers(int... layers) {
        return with(LAYERS, Arrays.stream(layers).boxed().toList());
    }

    public Autoencoder loss(Loss loss) {
        return with(LOSS, loss);
    }

    public Autoencoder activation(Activation activation) {
        return with(ACTIVATION, activation);
    }

    /** Sets whether the decoder uses the encoder's weights. Its biases are always its own. */
    public Autoencoder tied(boolean tied) {
        return with(TIED, tied);
    }

    /** Denoises by hiding cells. Each row loses a share of them that is uniform from 0 to twice this. */
    public Autoencoder mask(double share) {
        return with(MASK, share);
    }

    /** Denoises by adding Gaussian noise to the scaled cells. */
    public Autoencoder noise(double deviation) {
        return with(NOISE, deviation);
    }

    /** Adds the weight times KL(firing rate || mean activation in the batch), for each unit of the code. */
    public Autoencoder sparsity(double weight) {
        return with(SPARSITY, weight);
    }

    /** Sets the mean activation that sparsity asks of each unit of the code. */
    public Autoencoder firingRate(double rate) {
        return with(FIRING_RATE, rate);
    }

    /** Adds the weight times the squared norm of the encoder's Jacobian, estimated along a random direction. */
    public Autoencoder contraction(double weight) {
        return with(CONTRACTION, weight);
    }

    /** Trains each layer for so many epochs by itself, before the whole. */
    public Autoencoder pretrain(int epochs) {
        return with(PRETRAIN, epochs);
    }

    /** Sets the share of the rows that is held out, unless the epochs are given. */
    public Autoencoder validation(double share) {
        return with(Training.VALIDATION, share);
    }

    /** Sets the checks without progress that count as a stall. */
    public Autoencoder patience(int checks) {
        return with(Training.PATIENCE, checks);
    }

    @Override
    protected Fitted<AutoencoderModel> train(Matrix data, Context context) {
        Options options = options();
        SplittableRandom random = options.random();
        List<String> notes = new ArrayList<>();
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        Cells cells = Cells.of(survey, options.get(LOSS), options.get(Training.UNITS), notes);
        Reconstruction.Penalties penalties = new Reconstruction.Penalties(
                options.find(MASK).orElse(survey.hasGaps() ? MASK_WITH_GAPS : 0),
                options.get(NOISE),
                options.get(SPARSITY),
                options.get(FIRING_RATE),
                options.get(CONTRACTION));
        Network encoder = Network.random(
                (survey.hasGaps() ? 2 : 1) * data.columns(),
                options.find(LAYERS).orElse(Stacking.usualLayers(data.columns())),
                options.get(ACTIVATION),
                penalties.sparsity() + penalties.contraction() > 0 ? Activation.SIGMOID : Activation.LINEAR,
                random);
        if (penalties.sparsity() > 0) {
            // From 0, a bias would take most of a short fit to reach the firing rate.
            double odds = penalties.firingRate() / (1 - penalties.firingRate());
            Arrays.fill(encoder.last().bias().cells(), (float) Math.log(odds));
        }
        Codec codec = Stacking.around(cells, encoder, options.get(TIED), random);
        Training training = new Training(options, data.rows(), random, context);
        if (options.get(PRETRAIN) > 0) {
            Stacking.pretrain(codec, penalties.mask(), data, options.get(PRETRAIN), training, options, context);
        }
        Objective objective = new Reconstruction(codec, penalties, data, training.batchSize());
        FitReport report = training.run(new Descent(objective, options), "loss");
        return Fitted.applying(new AutoencoderModel(options, Training.noting(notes, report), codec), data, context);
    }

    /**
     * Fits on rows whose stored entries are the observed cells, and whose other cells are missing, not zero, as in AutoRec
     * (Sedhain et al., 2015). A step touches only those entries and their columns' weights, so an epoch costs entries x
     * code, however many columns there are. A stored 0 is an observation.
     *
     * <p>There is one layer, a sigmoid code, and the loss is squared, on cells that share one mean and spread. Of the
     * penalties, only the mask and weight decay apply, and the others are refused.
     *
     * @see AutoencoderModel#encodeObserved
     */
    public AutoencoderModel fitObserved(SparseMatrix observed, Context context) {
        requireFittable(observed, context);
        Training.requireDefaults(
                options(), LOSS, ACTIVATION, TIED, NOISE, SPARSITY, FIRING_RATE, CONTRACTION, PRETRAIN, Training.UNITS);
        return ObservedReconstruction.fit(
                observed, options(), options().find(MASK).orElse(MASK_WITH_GAPS), context);
    }

    @Override
    protected Autoencoder copy(Options options) {
        return new Autoencoder(options);
    }
}
