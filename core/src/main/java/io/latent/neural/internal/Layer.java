package io.latent.neural.internal;

import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.neural.Activation;
import java.util.SplittableRandom;

/** A dense layer: activation(x W + b), or with the transpose of W, so that two layers can share one matrix. */
public final class Layer {
    private final Weights weights;
    private final boolean transposed;
    private final Weights bias;
    private final Activation activation;
    private final Panels panels;

    public Layer(Weights weights, boolean transposed, Weights bias, Activation activation) {
        this.weights = weights;
        this.transposed = transposed;
        this.bias = bias;
        this.activation = activation;
        panels = weights.panels(transposed);
    }

    /** Returns a layer with the starting weights of Glorot and Bengio (2010). */
    public static Layer random(int inputs, int outputs, Activation activation, SplittableRandom random) {
        Weights weights = Weights.random(inputs, outputs, Math.sqrt(2.0 / ((double) inputs + outputs)), random);
        return new Layer(weights, false, Weights.zeros(1, outputs), activation);
    }

    /** Returns a layer that leads back from this one's outputs, through these same weights or through new ones. */
    public Layer mirror(boolean tied, Activation back, SplittableRandom random) {
        Weights matrix = tied ? weights : random(inputs(), outputs(), back, random).weights;
        return new Layer(matrix, true, Weights.zeros(1, inputs()), back);
    }

    /** Returns a layer that starts as this one, and learns apart from it. */
    public Layer copy() {
        return new Layer(weights.copy(), transposed, bias.copy(), activation);
    }

    /** Returns a layer that shares this one's weights and bias. */
    public Layer with(Activation other) {
        return new Layer(weights, transposed, bias, other);
    }

    public int inputs() {
        return panels.depth();
    }

    public int outputs() {
        return panels.columns();
    }

    public Weights weights() {
        return weights;
    }

    public Weights bias() {
        return bias;
    }

    public Activation activation() {
        return activation;
    }

    boolean transposed() {
        return transposed;
    }

    /** Sets a range of the output's rows from the same rows of the input. */
    public void forward(Tile input, Tile output, int from, int to) {
        sum(input, output, from, to);
        for (int row = from; row < to; row++) {
            Activations.apply(activation, output, row);
        }
    }

    /** Does the same without the activation. */
    public void sum(Tile input, Tile output, int from, int to) {
        for (int row = from; row < to; row++) {
            System.arraycopy(bias.cells(), 0, output.data(), output.start(row), outputs());
        }
        panels.multiplyAdd(input.rowRange(from, to), output.rowRange(from, to));
    }
}
