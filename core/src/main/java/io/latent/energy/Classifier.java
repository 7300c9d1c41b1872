package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.Activation;
import io.latent.neural.Loss;
import io.latent.neural.Optimiser;
import io.latent.neural.Units;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Layer;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Stacking;
import io.latent.neural.internal.Training;
import io.latent.neural.internal.Weights;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A classifier from a few labels. Its hidden layers are first trained greedily on all the rows, labelled or not, as a deep
 * belief network or as stacked denoising autoencoders. A softmax layer then goes on top, and the whole is fine-tuned on the
 * labelled rows (Hinton and Salakhutdinov, 2006; Bengio et al., 2007).
 *
 * <p>The loss is the cross-entropy of the labels. A fine-tuning epoch costs in proportion to labelled rows x weights,
 * and pretraining to all rows x weights. Cells may be missing. Labels of fewer than 2 classes are refused.
 */
public final class Classifier extends Estimator<Labelled, ClassifierModel, Classifier> implements GapTolerant {
    /** Where the hidden layers start. */
    public enum Pretraining {
        /** As a {@link Dbn}, with sigmoid units. */
        DBN,
        /** As stacked denoising autoencoders, with rectified units. */
        AUTOENCODER,
        /** At random, with rectified units. Unlabelled rows then serve only to scale the columns. */
        NONE
    }

    static final Option<List<Integer>> LAYERS = Training.layers("Widths of the hidden layers, from the data up");
    static final Option<Pretraining> PRETRAINING =
            Option.choice("pretraining", Pretraining.DBN, "How the hidden layers learn from all the rows");
    static final Option<Integer> PRETRAIN = Option.integer("pretrain", 1, "Epochs of pretraining for each layer");

    public static final Algorithm<Labelled, ClassifierModel> ALGORITHM = new Algorithm<>(
            "classifier",
            Labelled.class,
            Training.optionsAfter(LAYERS, PRETRAINING, PRETRAIN),
            Classifier::new,
            ClassifierModel::read);

    private static final int PRETRAINING_STEPS = 4_000;
    private static final int USUAL_STEPS = 600;
    private static final int FEWEST_EPOCHS = 10;
    private static final double MASK = 0.25;
    // A few labels should adjust what all the rows have taught, not overwrite it.
    private static final double PACE = 0.3;

    private Classifier(Options options) {
        super(options);
    }

    /** Takes the widths of the hidden layers. */
    public static Classifier of(int... layers) {
        return defaults().layers(layers);
    }

    /** Returns an estimator with two hidden layers, each as wide as {@link Rbm#defaults}'s. */
    public static Classifier defaults() {
        return new Classifier(ALGORITHM.defaults());
    }

    /** Sets the widths of the hidden layers, from the data up. */
    public Classifier layers(int... layers) {
        return with(LAYERS, Arrays.stream(layers).boxed().toList());
    }

    public Classifier pretraining(Pretraining pretraining) {
        return with(PRETRAINING, pretraining);
    }

    /** Sets the epochs of pretraining for each layer. */
    public Classifier pretrain(int epochs) {
        return with(PRETRAIN, epochs);
    }

    /** Sets the passes over the labelled rows. */
    public Classifier epochs(int epochs) {
        return with(Training.EPOCHS, epochs);
    }

    public Classifier batchSize(int rows) {
        return with(Training.BATCH_SIZE, rows);
    }

    public Classifier learningRate(double rate) {
        return with(Training.LEARNING_RATE, rate);
    }

    public Classifier optimiser(Optimiser optimiser) {
        return with(Training.OPTIMISER, optimiser);
    }

    public Classifier weightDecay(double decay) {
        return with(Training.WEIGHT_DECAY, decay);
    }

    public Classifier units(Units units) {
        return with(Training.UNITS, units);
    }

    @Override
    public Fitted<ClassifierModel> fitted(Labelled data, Context context) {
        int[] known = Classification.known(data);
        long present = Arrays.stream(known)
                .map(row -> data.classes().codes()[row])
                .distinct()
                .count();
        if (present < 2) {
            throw InvalidInputException.of(
                    "a classifier needs labels of at least 2 classes, and there are %d", present);
        }
        SplittableRandom random = options().random();
        List<String> notes = new ArrayList<>();
        Codec start = pretrained(data.rows(), random, notes, context);
        Weights zeros = Weights.zeros(start.codeWidth(), data.classes().names().size());
        Layer top =
                new Layer(zeros, false, Weights.zeros(1, data.classes().names().size()), Activation.LINEAR);
        Network network = start.encoder().then(new Network(List.of(top)));
        Training training = new Training(options(), known.length, random, context);
        int epochs = options().find(Training.EPOCHS).orElse(Math.max(FEWEST_EPOCHS, training.epochsFor(USUAL_STEPS)));
        Objective objective = new Classification(start.cells(), network, data, MASK, training.batchSize());
        FitReport report = training.run(new Descent(objective, options()), "loss", epochs, PACE);
        notes.add("Fine-tuned on " + Words.count(known.length, "labelled row") + ".");
        ClassifierModel model = new ClassifierModel(
                options(),
                Training.noting(notes, report),
                start.cells(),
                network,
                data.classes().names());
        return Fitted.applying(model, data.rows(), context);
    }

    private Codec pretrained(Matrix rows, SplittableRandom random, List<String> notes, Context context) {
        int usual = Rbm.usualHidden(rows.columns());
        List<Integer> widths = options().find(LAYERS).orElse(List.of(usual, usual));
        Training training = new Training(options(), rows.rows(), random, context);
        int epochs = options().find(PRETRAIN).orElse(training.epochsFor(PRETRAINING_STEPS));
        if (options().get(PRETRAINING) == Pretraining.DBN) {
            Options passed = Dbn.ALGORITHM.defaults();
            for (Option<?> shared : Training.optionsAfter(Options.SEED)) {
                passed = passed.with(shared.name(), options().text(shared));
            }
            DbnModel dbn = Dbn.ALGORITHM
                    .estimator(passed.with(Dbn.LAYERS, widths).with(Training.EPOCHS, epochs))
                    .fit(rows, context);
            notes.addAll(dbn.report().notes());
            return dbn.codec();
        }
        Cells cells =
                Cells.of(ColumnSurvey.of(rows, context), Loss.AUTO, options().get(Training.UNITS), notes);
        Network encoder = Network.random(rows.columns(), widths, Activation.RELU, Activation.RELU, random);
        Codec codec = Stacking.around(cells, encoder, true, random);
        if (options().get(PRETRAINING) == Pretraining.AUTOENCODER) {
            Stacking.pretrain(codec, MASK, rows, epochs, training, options(), context);
        }
        return codec;
    }

    @Override
    protected Classifier copy(Options options) {
        return new Classifier(options);
    }
}
