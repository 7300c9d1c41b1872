package io.latent.neural.internal;

import io.latent.kernels.Tile;
import java.util.Arrays;
import java.util.List;

/** What each layer of a network gives for the rows of one input tile. Threads may work on different rows at once. */
public sealed class Pass permits Backpropagation {
    final List<Layer> layers;
    // The input, and then each layer's output.
    final Tile[] signals;

    public Pass(Network network, Tile input) {
        layers = network.layers();
        signals = new Tile[layers.size() + 1];
        Arrays.setAll(
                signals,
                i -> i == 0 ? input : Tile.zeros(input.rows(), layers.get(i - 1).outputs()));
    }

    public final Tile input() {
        return signals[0];
    }

    public final Tile output() {
        return signals[layers.size()];
    }

    public final void forward(int from, int to) {
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i).forward(signals[i], signals[i + 1], from, to);
        }
    }
}
