package io.latent.neural;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.model.FitReport;
import io.latent.model.GapTolerant;
import io.latent.model.Invertible;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Scorer;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.Layer;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A fitted {@link Autoencoder}. A row's transform is its code. Its score is the sum of the squared errors of its
 * reconstruction, over its observed cells and in the scaled units that the network works in: large for an anomaly. A
 * reconstruction has a value for every cell, the missing ones too.
 */
public final class AutoencoderModel extends MatrixModel implements Invertible, Scorer, GapTolerant {
    private final Codec codec;

    AutoencoderModel(Options options, FitReport report, Codec codec) {
        super(options, report);
        this.codec = codec;
    }

    /** Returns the widths of the encoder's layers, of which the last is the code. */
    public List<Integer> layers() {
        return codec.encoder().widths();
    }

    /** Returns a copy of the weights of one of the encoder's layers, from 0, with a row for each input. */
    public Matrix encoderWeights(int layer) {
        return FloatMatrix.copyOf(codec.encoder().layers().get(layer).weights().values());
    }

    /** Returns a copy of the weights of one of the decoder's layers, from 0, with a row for each output. */
    public Matrix decoderWeights(int layer) {
        return FloatMatrix.copyOf(codec.decoder().layers().get(layer).weights().values());
    }

    @Override
    public int columns() {
        return codec.cells().columns();
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return codec.encode(data, context);
    }

    @Override
    public Matrix inverseTransform(Matrix codes, Context context) {
        return codec.decode(codes, context);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return codec.errors(data, context);
    }

    /**
     * Returns the code of a row whose stored entries are its only observed cells, at a cost of entries x code. It is for a
     * model from {@link Autoencoder#fitObserved}.
     */
    public float[] encodeObserved(SparseMatrix observed, int row) {
        requireObservedForm(observed.columns() == columns());
        Layer layer = codec.encoder().last();
        float[] code = layer.bias().cells().clone();
        for (int entry = observed.start(row); entry < observed.start(row + 1); entry++) {
            int column = observed.index(entry);
            float cell = codec.cells().see(observed.value(entry), column);
            VECTORS.addScaled(cell, layer.weights().cells(), column * code.length, code, 0, code.length);
        }
        NEURAL.sigmoid(code, 0, code, 0, code.length);
        return code;
    }

    /** Returns one cell of the reconstruction, given a code from {@link #encodeObserved}. */
    public double decodeCell(float[] code, int column) {
        requireObservedForm(code.length == codec.codeWidth());
        Layer layer = codec.decoder().last();
        float sum = VECTORS.dot(code, 0, layer.weights().cells(), column * code.length, code.length);
        return codec.cells().restore(layer.bias().cells()[column] + sum, column);
    }

    private void requireObservedForm(boolean shapeFits) {
        Network encoder = codec.encoder();
        if (!shapeFits
                || encoder.layers().size() > 1
                || encoder.inputs() != columns()
                || encoder.last().activation() != Activation.SIGMOID
                || codec.cells().isBounded()) {
            throw new InvalidInputException("this takes a model from fitObserved, and rows and codes of its widths");
        }
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.TRANSFORM ? "code" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", codec.codeWidth());
        figures.put("layers", layers());
        figures.put("loss", OptionType.word(codec.cells().isBounded() ? Loss.CROSS_ENTROPY : Loss.SQUARED));
        figures.put("training_loss", Training.lastLoss(report()));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        codec.write(state);
    }

    static AutoencoderModel read(Options options, ModelState state) {
        return new AutoencoderModel(options, state.report(), Codec.read(state, 1));
    }
}
