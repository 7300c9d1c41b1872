package io.latent.neural;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.InvalidInputException;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.Entries;
import io.latent.neural.internal.EntryDescent;
import io.latent.neural.internal.Layer;
import io.latent.neural.internal.Learner;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import io.latent.neural.internal.Training;
import io.latent.neural.internal.Weights;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The objective of {@link Autoencoder#fitObserved}. Held-out rows are judged on their hidden cells alone. */
final class ObservedReconstruction implements Objective {
    private static final int USUAL_CODE = 128;
    private static final double STARTING_DEVIATION = 0.01;

    private final SparseMatrix data;
    private final Cells cells;
    private final double mask;
    private final Weights encoder;
    private final Weights decoder;
    private final Weights codeBias;
    private final Weights outputBias;
    private final Entries inputs;
    private final Entries errors;
    private final Tile codes;
    private final Tile deltas;

    ObservedReconstruction(SparseMatrix data, int width, double mask, int capacity, SplittableRandom random) {
        this.data = data;
        this.mask = mask;
        cells = cellsOf(data);
        encoder = Weights.random(data.columns(), width, STARTING_DEVIATION, random);
        decoder = Weights.random(data.columns(), width, STARTING_DEVIATION, random);
        codeBias = Weights.zeros(1, width);
        outputBias = Weights.zeros(1, data.columns());
        inputs = new Entries(capacity);
        errors = new Entries(capacity);
        codes = Tile.zeros(capacity, width);
        deltas = Tile.zeros(capacity, width);
    }

    static AutoencoderModel fit(SparseMatrix data, Options options, double mask, Context context) {
        List<Integer> layers = options.find(Autoencoder.LAYERS).orElse(List.of(USUAL_CODE));
        if (layers.size() > 1) {
            throw InvalidInputException.of("a fit on observed entries has one layer, not %d", layers.size());
        }
        SplittableRandom random = options.random();
        Training training = new Training(options, data.rows(), random, context);
        ObservedReconstruction fit =
                new ObservedReconstruction(data, layers.get(0), mask, training.batchSize(), random);
        FitReport report = training.run(fit.learner(options), "loss");
        return new AutoencoderModel(options, report, fit.codec());
    }

    private static Cells cellsOf(SparseMatrix data) {
        if (data.entries() == 0) {
            throw new InvalidInputException("no cell is observed");
        }
        double mean =
                IntStream.range(0, data.entries()).mapToDouble(data::value).sum() / data.entries();
        double squares = IntStream.range(0, data.entries())
                .mapToDouble(entry -> Doubles.square(data.value(entry) - mean))
                .sum();
        return Cells.uniform(data.columns(), mean, Math.sqrt(squares / data.entries()));
    }

    Learner learner(Options options) {
        return new EntryDescent(
                this,
                List.of(
                        new EntryDescent.SparseTerm(encoder, inputs, deltas),
                        new EntryDescent.SparseTerm(decoder, errors, codes),
                        new EntryDescent.SparseTerm(outputBias, errors, null)),
                options);
    }

    /** Returns the layers as a dense model has them, where the decoder takes the code without its half taken off. */
    private Codec codec() {
        int width = codes.columns();
        for (int column = 0; column < data.columns(); column++) {
            outputBias.cells()[column] -= 0.5f * VECTORS.sum(decoder.cells(), column * width, width);
        }
        return new Codec(
                cells,
                new Network(List.of(new Layer(encoder, false, codeBias, Activation.SIGMOID))),
                new Network(List.of(new Layer(decoder, true, outputBias, Activation.LINEAR))));
    }

    @Override
    public List<Term> gradient() {
        return List.of(Term.ofBias(codeBias, deltas));
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            long seed = batch.random(slot).nextLong();
            encode(batch.row(slot), slot, new SplittableRandom(seed));
            batch.setLoss(slot, decode(batch.row(slot), slot, batch.learning(), new SplittableRandom(seed)));
        }
    }

    private void encode(int row, int slot, SplittableRandom hiding) {
        int width = codes.columns();
        int at = codes.start(slot);
        inputs.clear(slot);
        for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
            if (hiding.nextDouble() >= mask) {
                // The cells that remain stand in for the hidden ones, so that a whole row gives sums of the same size.
                inputs.add(slot, data.index(entry), (float) (cell(entry) / (1 - mask)));
            }
        }
        System.arraycopy(codeBias.cells(), 0, codes.data(), at, width);
        inputs.addRows(slot, encoder, codes);
        NEURAL.sigmoid(codes.data(), at, codes.data(), at, width);
        // Centred, or a column's weights would all move as one and do its bias's work many times over.
        for (int unit = at; unit < at + width; unit++) {
            codes.data()[unit] -= 0.5f;
        }
    }

    private double decode(int row, int slot, boolean learning, SplittableRandom hiding) {
        int width = codes.columns();
        int at = codes.start(slot);
        double loss = 0;
        errors.clear(slot);
        for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
            if (hiding.nextDouble() < mask || learning || mask == 0) {
                int column = data.index(entry);
                float sum = VECTORS.dot(codes.data(), at, decoder.cells(), column * width, width);
                float error = outputBias.cells()[column] + sum - cell(entry);
                errors.add(slot, column, error);
                loss += 0.5 * error * error;
            }
        }
        Arrays.fill(deltas.data(), at, at + width, 0);
        errors.addRows(slot, decoder, deltas);
        for (int unit = at; unit < at + width; unit++) {
            deltas.data()[unit] *= 0.25f - codes.data()[unit] * codes.data()[unit];
        }
        return loss;
    }

    private float cell(int entry) {
        return cells.see(data.value(entry), data.index(entry));
    }
}
