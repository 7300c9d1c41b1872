package io.latent.neural.internal;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.neural.Activation;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Runs a fitted network over any number of rows, a block at a time. */
public final class Inference {
    /** Rows in a block. */
    public static final int BLOCK = 64;

    /** Takes the network's output for one of the data's rows, and that row's cells, both in a slot of a tile. */
    @FunctionalInterface
    public interface Sink {
        void accept(int row, Tile outputs, Tile targets, int slot);
    }

    /** Writes the input for one row into a slot of a tile. */
    @FunctionalInterface
    public interface Source {
        void write(int row, Tile inputs, int slot);
    }

    private record Scratch(Feed feed, Pass pass) {}

    private Inference() {}

    public static void run(Cells cells, Network network, Matrix data, Context context, Sink sink) {
        cells.requireUsable(data, context);
        Supplier<Scratch> scratches = () -> {
            Feed feed = new Feed(cells, network.inputs(), Math.min(BLOCK, data.rows()));
            return new Scratch(feed, new Pass(network, feed.inputs()));
        };
        Blocks.of(data.rows(), BLOCK).forEach(context, scratches, (scratch, from, to) -> {
            for (int row = from; row < to; row++) {
                scratch.feed.load(data, row, row - from);
            }
            scratch.pass.forward(0, to - from);
            for (int row = from; row < to; row++) {
                sink.accept(row, scratch.pass.output(), scratch.feed.targets(), row - from);
            }
        });
    }

    /** Returns the first so many outputs for each row. */
    public static FloatMatrix outputs(Cells cells, Network network, int count, Matrix data, Context context) {
        FloatMatrix result = FloatMatrix.zeros(data.rows(), count, context);
        run(
                cells,
                network,
                data,
                context,
                (row, outputs, targets, slot) -> System.arraycopy(
                        outputs.data(), outputs.start(slot), result.block(row), result.offset(row), count));
        return result;
    }

    /** Returns the rows, in the data's own units, that a decoder or generator makes of some inputs. */
    public static DenseMatrix generate(Cells cells, Network network, int rows, Source source, Context context) {
        DenseMatrix result = cells.newMatrix(rows, context);
        Supplier<Pass> passes = () -> new Pass(network, Tile.zeros(Math.min(BLOCK, rows), network.inputs()));
        Blocks.of(rows, BLOCK).forEach(context, passes, (pass, from, to) -> {
            for (int row = from; row < to; row++) {
                source.write(row, pass.input(), row - from);
            }
            pass.forward(0, to - from);
            for (int row = from; row < to; row++) {
                expect(cells, pass.output(), row - from);
                cells.restore(pass.output(), row - from, result, row);
            }
        });
        return result;
    }

    /** Turns a row of outputs into the cells that they predict. */
    static void expect(Cells cells, Tile outputs, int slot) {
        Activations.apply(cells.isBounded() ? Activation.SIGMOID : Activation.LINEAR, outputs, slot);
    }

    /** Returns a source of standard normal inputs. Each row's depend on the seed and the row alone. */
    public static Source noise(long seed) {
        long start = new SplittableRandom(seed).nextLong();
        return (row, inputs, slot) -> fillNormal(inputs, slot, new SplittableRandom(start + row));
    }

    public static void fillNormal(Tile tile, int row, SplittableRandom random) {
        for (int column = 0; column < tile.columns(); column++) {
            tile.set(row, column, (float) random.nextGaussian());
        }
    }

    /** Throws unless a number of draws makes sense. */
    public static void requireCount(int count) {
        if (count < 0) {
            throw InvalidInputException.of("the number of samples must be 0 or more, not %d", count);
        }
    }
}
