package io.latent.neural;

import io.latent.data.Matrix;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Stacking;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A variational autoencoder (Kingma and Welling, 2014): a code drawn from N(0, I) is decoded into the distribution of a
 * row, and an encoder gives a Gaussian for the code of each row. Both climb the evidence lower bound,
 * ELBO = E[ln p(x | z)] - KL(q(z | x) || N(0, I)).
 *
 * <p>The likelihood is Bernoulli under the cross-entropy loss. Under the squared loss it is Gaussian, with a learnt
 * variance for each column, which has a floor so that the bound has a ceiling. Missing cells are left out of it.
 *
 * <p>An epoch costs in proportion to rows x weights, as an {@link Autoencoder}'s does.
 */
public final class Vae extends NetworkEstimator<VaeModel, Vae> implements GapTolerant {
    static final Option<Double> BETA =
            Option.positive("beta", "Weight of the KL term in training").byDefault(1.0);
    static final Option<Integer> SAMPLES =
            Option.integer("samples", 1, "Codes drawn for each row's score").byDefault(64);

    public static final Algorithm<Matrix, VaeModel> ALGORITHM = new Algorithm<>(
            "vae",
            Matrix.class,
            Training.optionsAfter(
                    Autoencoder.LAYERS,
                    Autoencoder.LOSS,
                    Autoencoder.ACTIVATION,
                    BETA,
                    SAMPLES,
                    Training.VALIDATION,
                    Training.PATIENCE),
            Vae::new,
            VaeModel::read);

    private Vae(Options options) {
        super(options);
    }

    /** Takes the widths of the encoder's layers, of which the last is the code. */
    public static Vae of(int... layers) {
        return defaults().layers(layers);
    }

    /** Returns an estimator with the layers of {@link Autoencoder#defaults}. */
    public static Vae defaults() {
        return new Vae(ALGORITHM.defaults());
    }

    /** Sets the widths of the encoder's layers, of which the last is the code. */
    public Vae layers(int... layers) {
        return with(Autoencoder.LAYERS, Arrays.stream(layers).boxed().toList());
    }

    public Vae loss(Loss loss) {
        return with(Autoencoder.LOSS, loss);
    }

    public Vae activation(Activation activation) {
        return with(Autoencoder.ACTIVATION, activation);
    }

    /** Weighs the KL term in training (Higgins et al., 2017). The model's bounds always give it weight 1. */
    public Vae beta(double beta) {
        return with(BETA, beta);
    }

    /** Sets how many codes are drawn for each row's score. */
    public Vae samples(int samples) {
        return with(SAMPLES, samples);
    }

    /** Sets the share of the rows that is held out, unless the epochs are given. */
    public Vae validation(double share) {
        return with(Training.VALIDATION, share);
    }

    /** Sets the checks without progress that count as a stall. */
    public Vae patience(int checks) {
        return with(Training.PATIENCE, checks);
    }

    @Override
    protected Fitted<VaeModel> train(Matrix data, Context context) {
        Options options = options();
        SplittableRandom random = options.random();
        List<String> notes = new ArrayList<>();
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        Cells cells = Cells.of(survey, options.get(Autoencoder.LOSS), options.get(Training.UNITS), notes);
        Codec codec = start(cells, (survey.hasGaps() ? 2 : 1) * data.columns(), random);
        Likelihood likelihood = Likelihood.of(cells);
        Training training = new Training(options, data.rows(), random, context);
        Objective objective = new LowerBound(codec, likelihood, options.get(BETA), data, training.batchSize());
        FitReport report = training.run(new Descent(objective, options), "loss");
        likelihood.refresh();
        return Fitted.applying(new VaeModel(options, Training.noting(notes, report), codec, likelihood), data, context);
    }

    /** Returns networks whose encoder gives the code's means, and then its log-variances. */
    Codec start(Cells cells, int inputs, SplittableRandom random) {
        List<Integer> widths =
                new ArrayList<>(options().find(Autoencoder.LAYERS).orElse(Stacking.usualLayers(cells.columns())));
        Activation hidden = options().get(Autoencoder.ACTIVATION);
        Network plain = Network.random(cells.columns(), widths, hidden, Activation.LINEAR, random);
        widths.set(widths.size() - 1, Math.multiplyExact(2, plain.outputs()));
        Network encoder = Network.random(inputs, widths, hidden, Activation.LINEAR, random);
        return new Codec(
                cells, encoder, Stacking.around(cells, plain, true, random).decoder());
    }

    @Override
    protected Vae copy(Options options) {
        return new Vae(options);
    }
}
