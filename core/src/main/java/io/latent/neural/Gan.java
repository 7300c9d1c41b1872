package io.latent.neural;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A generative adversarial network (Goodfellow et al., 2014): a generator turns noise into rows, and a critic learns to
 * tell them from the data. The generator has the non-saturating loss, -ln D(G(z)).
 *
 * <p>Three things keep it stable: noise on all that the critic sees (Sønderby et al., 2017), which starts as wide as the
 * data and fades; little momentum; and a learning rate that falls to 0. Its losses do not say how good it is, so it holds
 * out a tenth of the rows, up to 500, and reports the {@link Likeness} of its samples to them.
 *
 * <p>An epoch costs in proportion to rows x the weights of both networks. Data with a missing cell is refused.
 */
public final class Gan extends NetworkEstimator<GanModel, Gan> {
    static final Option<List<Integer>> LAYERS =
            Training.layers("Widths of the generator's hidden layers, which the critic has in reverse");
    static final Option<Integer> K = Option.integer("k", 1, "Dimensions of the noise that rows are made from");
    static final Option<Double> NOISE = Option.nonNegative(
                    "noise", "First size of the noise on the critic's inputs, relative to the data's spread")
            .byDefault(1.0);

    public static final Algorithm<Matrix, GanModel> ALGORITHM =
            new Algorithm<>("gan", Matrix.class, Training.optionsAfter(LAYERS, K, NOISE), Gan::new, GanModel::read);

    private static final int FEWEST_ROWS = 20;
    private static final int MOST_HELD_OUT = 500;
    private static final int USUAL_STEPS = 6_000;
    private static final double MOMENTUM = 0.5;
    private static final double EASILY_TOLD = 0.8;
    private static final double PACE = 0.3;

    private Gan(Options options) {
        super(options);
    }

    /** Takes the widths of the generator's hidden layers. */
    public static Gan of(int... layers) {
        return defaults().layers(layers);
    }

    /** Returns an estimator with two hidden layers, of 64 to 256 units each. */
    public static Gan defaults() {
        return new Gan(ALGORITHM.defaults());
    }

    /** Sets the widths of the generator's hidden layers. */
    public Gan layers(int... layers) {
        return with(LAYERS, Arrays.stream(layers).boxed().toList());
    }

    /** Sets the dimensions of the noise that rows are made from. */
    public Gan k(int dimensions) {
        return with(K, dimensions);
    }

    /** Sets the first standard deviation of the noise on the critic's inputs, relative to that of the cells. */
    public Gan noise(double deviation) {
        return with(NOISE, deviation);
    }

    @Override
    protected Fitted<GanModel> train(Matrix data, Context context) {
        if (data.rows() < FEWEST_ROWS) {
            throw InvalidInputException.of(
                    "a GAN needs at least %d rows, and the data has %d", FEWEST_ROWS, data.rows());
        }
        Options options = options();
        SplittableRandom random = options.random();
        List<String> notes = new ArrayList<>();
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        Units units = options.get(Training.UNITS);
        Cells cells = Cells.of(survey, units == Units.SEPARATE ? Loss.SQUARED : Loss.AUTO, units, notes);
        int[] order = Sampling.all(data.rows());
        Sampling.shuffle(order, random);
        int held = Math.min(MOST_HELD_OUT, data.rows() / 10);
        Adversaries.Players players = players(cells, random);
        Training training = new Training(options, data.rows() - held, random, context);
        int epochs = options.find(Training.EPOCHS).orElse(training.epochsFor(USUAL_STEPS));
        Adversaries game = new Adversaries(
                players,
                data,
                Arrays.copyOfRange(order, held, order.length),
                training.batchSize(),
                options.get(NOISE) * cells.spread(survey),
                epochs);
        FitReport report = training.run(new Descent(game, options, MOMENTUM), "critic's loss", epochs, PACE);
        Matrix samples = players.sample(held, random.nextLong(), context);
        Likeness likeness = Likeness.of(cells, data.select(Arrays.copyOf(order, held)), samples);
        notes.add("Compared its samples with " + Words.count(held, "held-out row")
                + ". At a neighbour accuracy of 0.5 the two cannot be told apart.");
        if (likeness.neighborAccuracy() > EASILY_TOLD) {
            notes.add(
                    "The samples are easily told from real rows, and may miss some kinds: try more epochs, or a gmm.");
        }
        return Fitted.applying(new GanModel(options, Training.noting(notes, report), players, likeness), data, context);
    }

    Adversaries.Players players(Cells cells, SplittableRandom random) {
        int columns = cells.columns();
        int usual = Math.min(256, 64 * (1 + columns / 32));
        List<Integer> widths = new ArrayList<>(options().find(LAYERS).orElse(List.of(usual, usual)));
        List<Integer> reversed = new ArrayList<>(widths);
        Collections.reverse(reversed);
        widths.add(columns);
        reversed.add(1);
        int k = options().find(K).orElse(Math.max(4, Math.min(64, columns)));
        Network generator = Network.random(k, widths, Activation.LEAKY_RELU, Activation.LINEAR, random);
        System.arraycopy(cells.baseline(), 0, generator.last().bias().cells(), 0, columns);
        return new Adversaries.Players(
                cells, generator, Network.random(columns, reversed, Activation.LEAKY_RELU, Activation.LINEAR, random));
    }

    @Override
    protected Gan copy(Options options) {
        return new Gan(options);
    }
}
