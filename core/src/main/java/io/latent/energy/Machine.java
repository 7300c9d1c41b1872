package io.latent.energy;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.neural.Activation;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Layer;
import io.latent.neural.internal.Weights;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * An RBM's parameters, whose energy is -carrier(v) - b.v - c.h - (v - centre)' W h.
 *
 * @param up W and c, which give the hidden probabilities of centred units
 * @param down W transposed and b, which give the visible units' natural parameters
 */
record Machine(VisibleUnits visible, Layer up, Layer down) {
    private static final double STARTING_DEVIATION = 0.01;

    static Machine of(VisibleUnits visible, Weights weights, Weights visibleBias, Weights hiddenBias) {
        return new Machine(
                visible,
                new Layer(weights, false, hiddenBias, Activation.SIGMOID),
                new Layer(weights, true, visibleBias, Activation.LINEAR));
    }

    /** Returns a machine whose units are all but independent, and match the data's means. */
    static Machine start(VisibleUnits visible, int hidden, SplittableRandom random) {
        Weights weights = Weights.random(visible.units(), hidden, STARTING_DEVIATION, random);
        return of(visible, weights, Weights.bias(visible.baseline()), Weights.zeros(1, hidden));
    }

    int hidden() {
        return up.outputs();
    }

    /** Returns W, with a row for each visible unit. */
    Tile weights() {
        return up.weights().values();
    }

    float[] visibleBias() {
        return down.bias().cells();
    }

    float[] hiddenBias() {
        return up.bias().cells();
    }

    /** Returns the hidden biases for visible units that are not centred. */
    double[] plainHiddenBias() {
        double[] bias = widened(hiddenBias());
        for (int unit = 0; unit < visible.units(); unit++) {
            for (int j = 0; j < bias.length; j++) {
                bias[j] -= (double) visible.centre()[unit] * weights().get(unit, j);
            }
        }
        return bias;
    }

    static double[] widened(float[] values) {
        return Tiles.toDoubles(Tile.of(values, 1, values.length))[0];
    }

    /** Returns the dot product of a visible unit's weights with a run of numbers, one for each hidden unit. */
    float weigh(int unit, float[] hidden, int from) {
        return VECTORS.dot(weights().data(), weights().start(unit), hidden, from, hidden());
    }

    /** Adds a multiple of a visible unit's weights to a run of the hidden units' sums. */
    void excite(int unit, float value, float[] sums, int at) {
        VECTORS.addScaled(value, weights().data(), weights().start(unit), sums, at, hidden());
    }

    /** Returns each row's hidden probabilities. */
    FloatMatrix infer(Matrix data, Context context) {
        FloatMatrix result = FloatMatrix.zeros(data.rows(), hidden(), context);
        Chains.forEachBlock(this, data, context, (chains, from, to) -> {
            chains.infer(0, to - from);
            chains.hidden.rowRange(0, to - from).copyTo(result.tile(from, to));
        });
        return result;
    }

    /** Returns, in the data's own terms, the visible units that a task leaves in the chains of each block of rows. */
    Matrix generate(int rows, Context context, Blocks.StatefulTask<Chains> task) {
        Inference.requireCount(rows);
        DenseMatrix result = visible.newMatrix(rows, context);
        Supplier<Chains> scratch = () -> new Chains(this, Math.min(Inference.BLOCK, rows));
        Blocks.of(rows, Inference.BLOCK).forEach(context, scratch, (chains, from, to) -> {
            task.run(chains, from, to);
            for (int row = from; row < to; row++) {
                visible.restore(chains.visible, row - from, result, row);
            }
        });
        return result;
    }

    /** Returns the ends of Gibbs chains that start from independent units. */
    Matrix sample(int count, int steps, long seed, Context context) {
        return generate(count, context, (chains, from, to) -> {
            SplittableRandom random = randomFor(seed, from);
            chains.drawBaseline(to - from, random);
            chains.run(to - from, steps, random, context);
        });
    }

    /** Returns the random numbers of the block that starts at a row. */
    static SplittableRandom randomFor(long seed, int firstRow) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() + firstRow).split();
    }

    void write(ModelState state, String prefix) {
        visible.write(state, prefix);
        up.weights().write(state, prefix + "weights");
        down.bias().write(state, prefix + "visible-bias");
        up.bias().write(state, prefix + "hidden-bias");
    }

    static Machine read(Options options, ModelState state, String prefix) {
        VisibleUnits visible = VisibleUnits.read(options, state, prefix);
        Weights weights = Weights.read(state, prefix + "weights", visible.units(), ModelState.ANY);
        return of(
                visible,
                weights,
                Weights.read(state, prefix + "visible-bias", 1, visible.units()),
                Weights.read(state, prefix + "hidden-bias", 1, weights.values().columns()));
    }
}
