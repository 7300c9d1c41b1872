package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.Activation;
import io.latent.neural.NetworkEstimator;
import io.latent.neural.Units;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Layer;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Reconstruction;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A deep belief network (Hinton, Osindero and Teh, 2006): a stack of RBMs, each trained on the hidden probabilities of the
 * one below. It can then be unrolled into an autoencoder and fine-tuned as a whole (Hinton and Salakhutdinov, 2006). The
 * {@link Classifier} fine-tunes it on labels instead.
 *
 * <p>The first layer is Bernoulli or Gaussian, as an {@link Rbm}'s is. Categorical units are refused. The epochs are
 * each layer's, and each costs what an RBM's does.
 */
public final class Dbn extends NetworkEstimator<DbnModel, Dbn> implements GapTolerant {
    static final Option<List<Integer>> LAYERS = Training.layers("Hidden units of each layer, from the data up");
    static final Option<Integer> FINE_TUNE = Option.integer(
                    "fine-tune", 0, "Epochs of training the whole as an autoencoder, after its layers")
            .byDefault(0);

    public static final Algorithm<Matrix, DbnModel> ALGORITHM = new Algorithm<>(
            "dbn",
            Matrix.class,
            Training.optionsAfter(
                    LAYERS, FINE_TUNE, Rbm.VISIBLE, Rbm.BINARISE, Rbm.DEVIATION, Rbm.CHAIN, Rbm.STEPS, Rbm.BURN_IN),
            Dbn::new,
            DbnModel::read);

    private Dbn(Options options) {
        super(options);
    }

    /** Takes the number of hidden units in each layer, from the data up. */
    public static Dbn of(int... layers) {
        return defaults().layers(layers);
    }

    /** Returns an estimator with two layers, of which the second is half as wide. */
    public static Dbn defaults() {
        return new Dbn(ALGORITHM.defaults());
    }

    /** Sets the number of hidden units in each layer, from the data up. */
    public Dbn layers(int... layers) {
        return with(LAYERS, Arrays.stream(layers).boxed().toList());
    }

    /** Trains the whole as an autoencoder for so many epochs, after its layers. */
    public Dbn fineTune(int epochs) {
        return with(FINE_TUNE, epochs);
    }

    public Dbn visible(Rbm.Visible kind) {
        return with(Rbm.VISIBLE, kind);
    }

    /** See {@link Rbm#binarise}. */
    public Dbn binarise(boolean binarise) {
        return with(Rbm.BINARISE, binarise);
    }

    /** See {@link Rbm#deviation}. */
    public Dbn deviation(double share) {
        return with(Rbm.DEVIATION, share);
    }

    public Dbn chain(Rbm.Chain chain) {
        return with(Rbm.CHAIN, chain);
    }

    /** Sets the Gibbs steps in each update. */
    public Dbn steps(int steps) {
        return with(Rbm.STEPS, steps);
    }

    /** Sets the Gibbs steps of the top layer before a sample is taken. */
    public Dbn burnIn(int steps) {
        return with(Rbm.BURN_IN, steps);
    }

    @Override
    protected Fitted<DbnModel> train(Matrix data, Context context) {
        Options options = options();
        if (options.get(Rbm.VISIBLE) == Rbm.Visible.CATEGORICAL) {
            throw new InvalidInputException("visible must be bernoulli or gaussian: give categories as 0/1 columns");
        }
        SplittableRandom random = options.random();
        List<String> notes = new ArrayList<>();
        VisibleUnits visible = Rbm.visibleUnits(data, ColumnSurvey.of(data, context), options, notes);
        int usual = Rbm.usualHidden(data.columns());
        List<Integer> widths = options.find(LAYERS).orElse(List.of(usual, usual / 2));
        List<Machine> machines = new ArrayList<>(List.of(Machine.start(visible, widths.get(0), random)));
        FitReport report = Rbm.learn(machines.get(0), data, options, random, notes, context);
        Matrix inputs = data;
        for (int width : widths.subList(1, widths.size())) {
            inputs = machines.get(machines.size() - 1).infer(inputs, context);
            Cells cells = Cells.bounded(ColumnSurvey.of(inputs, context), Units.SHARED, notes);
            Machine machine = Machine.start(new BernoulliUnits(cells, false), width, random);
            report = Rbm.learn(machine, inputs, options, random, notes, context);
            machines.add(machine);
        }
        Codec codec = unroll(machines);
        if (options.get(FINE_TUNE) > 0) {
            Training training = new Training(options, data.rows(), random, context);
            Objective objective = new Reconstruction(
                    codec,
                    Reconstruction.Penalties.masking(0),
                    DbnModel.asSeen(options, visible, data, context),
                    training.batchSize());
            report = training.run(new Descent(objective, options), "loss", options.get(FINE_TUNE), 1);
        }
        return Fitted.applying(new DbnModel(options, Training.noting(notes, report), machines, codec), data, context);
    }

    /** Returns an autoencoder with copies of the machines' weights, which passes probabilities up and down. */
    static Codec unroll(List<Machine> machines) {
        List<Layer> up = new ArrayList<>();
        List<Layer> down = new ArrayList<>();
        for (Machine machine : machines) {
            Layer layer = machine.up().copy();
            float[] centre = machine.visible().centre();
            // Only the first layer's inputs come centred.
            for (int unit = 0; !up.isEmpty() && unit < centre.length; unit++) {
                machine.excite(unit, -centre[unit], layer.bias().cells(), 0);
            }
            down.add(0, machine.down().copy().with(up.isEmpty() ? Activation.LINEAR : Activation.SIGMOID));
            up.add(layer);
        }
        return new Codec(((CellUnits) machines.get(0).visible()).cells, new Network(up), new Network(down));
    }

    @Override
    protected Dbn copy(Options options) {
        return new Dbn(options);
    }
}
