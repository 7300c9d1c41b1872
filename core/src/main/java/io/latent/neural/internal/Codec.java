package io.latent.neural.internal;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.ModelState;
import io.latent.parallel.Context;

/**
 * An encoder and a decoder, with the cells that they work on. The code is the first of the encoder's outputs, and the
 * rebuilt row is the first of the decoder's.
 */
public record Codec(Cells cells, Network encoder, Network decoder) {
    public int codeWidth() {
        return decoder.inputs();
    }

    public FloatMatrix encode(Matrix data, Context context) {
        return Inference.outputs(cells, encoder, codeWidth(), data, context);
    }

    public Matrix decode(Matrix codes, Context context) {
        codes.requireUsable(codeWidth(), context);
        Cells plain = Cells.uniform(codeWidth(), 0, 1);
        Inference.Source source = (row, inputs, slot) -> {
            for (int unit = 0; unit < codeWidth(); unit++) {
                inputs.set(slot, unit, plain.see(codes.get(row, unit), unit));
            }
        };
        return Inference.generate(cells, decoder, codes.rows(), source, context);
    }

    /** Returns each row's sum of squared errors over its observed cells, as the network sees them. */
    public double[] errors(Matrix data, Context context) {
        double[] errors = new double[data.rows()];
        Inference.run(cells, encoder.then(decoder), data, context, (row, outputs, targets, slot) -> {
            Inference.expect(cells, outputs, slot);
            for (int column = 0; column < targets.columns(); column++) {
                double target = targets.get(slot, column);
                // Clipping a cell to the fitted range must not hide how far out it is.
                double cell = target == 0 || target == 1 ? cells.measure(data.get(row, column), column) : target;
                errors[row] += Double.isNaN(cell) ? 0 : Doubles.square(outputs.get(slot, column) - cell);
            }
        });
        return errors;
    }

    public void write(ModelState state) {
        cells.write(state, "");
        encoder.write(state, "encoder");
        decoder.write(state, "decoder");
    }

    /** Reads a codec whose encoder has so many outputs for each unit of the code. */
    public static Codec read(ModelState state, int outputsPerUnit) {
        Cells cells = Cells.read(state, "");
        Network encoder = Network.read(state, "encoder", ModelState.ANY, false);
        state.require(
                encoder.inputs() == cells.columns() || encoder.inputs() == 2 * cells.columns(),
                "its encoder does not fit its columns");
        Network decoder = Network.read(state, "decoder", encoder.outputs() / outputsPerUnit, true);
        state.require(
                decoder.outputs() >= cells.columns() && encoder.outputs() % outputsPerUnit == 0,
                "its decoder does not fit its encoder");
        return new Codec(cells, encoder, decoder);
    }
}
