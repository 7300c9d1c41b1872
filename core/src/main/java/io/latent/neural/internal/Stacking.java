package io.latent.neural.internal;

import io.latent.data.Matrix;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;
import java.util.SplittableRandom;

/** Greedy layer-wise pretraining of stacked denoising autoencoders (Vincent et al., 2010). */
public final class Stacking {
    private Stacking() {}

    /** Trains each layer and its mirror, from the outside in, to rebuild what the layers before it give. */
    public static void pretrain(
            Codec codec, double mask, Matrix data, int epochs, Training training, Options options, Context context) {
        List<Layer> encoder = codec.encoder().layers();
        List<Layer> decoder = codec.decoder().layers();
        Cells cells = codec.cells();
        Matrix inputs = data;
        for (int depth = 0; depth < encoder.size(); depth++) {
            Codec pair = new Codec(
                    cells,
                    new Network(List.of(encoder.get(depth))),
                    new Network(List.of(decoder.get(decoder.size() - 1 - depth))));
            Objective objective =
                    new Reconstruction(pair, Reconstruction.Penalties.masking(mask), inputs, training.batchSize());
            training.run(new Descent(objective, options), "loss", epochs, 1);
            if (depth + 1 < encoder.size()) {
                inputs = pair.encode(inputs, context);
                cells = Cells.uniform(inputs.columns(), 0, 1);
            }
        }
    }

    /** Returns a new autoencoder that starts by predicting each column's mean. */
    public static Codec around(Cells cells, Network encoder, boolean tied, SplittableRandom random) {
        Network decoder = encoder.mirror(tied, random);
        System.arraycopy(cells.baseline(), 0, decoder.last().bias().cells(), 0, cells.columns());
        return new Codec(cells, encoder, decoder);
    }

    /** Returns layers that suit so many columns: a wide one, and a code of about their square root. */
    public static List<Integer> usualLayers(int columns) {
        int code = Math.max(1, Math.min(Math.min(64, columns - 1), (int) Math.round(1.15 * Math.sqrt(columns))));
        return List.of(Math.max(32, Math.min(256, 16 * (columns / 4 + 1))), code);
    }
}
