package io.latent.neural.internal;

import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pass that also carries a loss's derivatives back through the layers (Rumelhart, Hinton and Williams, 1986). */
public final class Backpropagation extends Pass {
    // Each layer's derivatives: by its outputs at first, and by its sums once it has been passed.
    private final Tile[] deltas;
    private final Panels[] backwards;
    private final @Nullable Tile inputDeltas;

    /** Takes the tile for the derivatives by the input, or null if they are not wanted. */
    public Backpropagation(Network network, Tile input, @Nullable Tile inputDeltas) {
        super(network, input);
        this.inputDeltas = inputDeltas;
        deltas = new Tile[layers.size()];
        backwards = new Panels[layers.size()];
        for (int i = 0; i < deltas.length; i++) {
            Layer layer = layers.get(i);
            deltas[i] = Tile.zeros(input.rows(), layer.outputs());
            if (i > 0 || inputDeltas != null) {
                backwards[i] = layer.weights().panels(!layer.transposed());
            }
        }
    }

    /** Returns the tile in which {@link #backward} expects the derivatives by the output. */
    public Tile outputDeltas() {
        return deltas[deltas.length - 1];
    }

    public void backward(int from, int to) {
        for (int i = deltas.length - 1; i >= 0; i--) {
            for (int row = from; row < to; row++) {
                Activations.applySlope(layers.get(i).activation(), signals[i + 1], deltas[i], row);
            }
            Tile below = i > 0 ? deltas[i - 1] : inputDeltas;
            if (below != null) {
                backwards[i].multiply(deltas[i].rowRange(from, to), below.rowRange(from, to));
            }
        }
    }

    /** Returns this pass's part in the gradient of each matrix and bias. */
    public List<Term> gradient() {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < deltas.length; i++) {
            Layer layer = layers.get(i);
            terms.add(
                    layer.transposed()
                            ? new Term(layer.weights(), deltas[i], signals[i])
                            : new Term(layer.weights(), signals[i], deltas[i]));
            terms.add(Term.ofBias(layer.bias(), deltas[i]));
        }
        return terms;
    }
}
