package io.latent.energy;

import static io.latent.kernels.NeuralKernels.NEURAL;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Cells;
import java.util.SplittableRandom;

/** Units that are 0 or 1. A cell between is the probability of a 1, unless it is binarised at a half. */
final class BernoulliUnits extends CellUnits implements VisibleUnits {
    private static final int BITS = 21;
    private static final int LOW_BITS = (1 << BITS) - 1;

    private final boolean binarise;

    BernoulliUnits(Cells cells, boolean binarise) {
        super(cells);
        this.binarise = binarise;
    }

    @Override
    public Rbm.Visible kind() {
        return Rbm.Visible.BERNOULLI;
    }

    @Override
    public void load(Matrix data, int row, Tile into, int slot) {
        cells.load(data, row, into, slot);
        if (binarise) {
            round(into, slot);
        }
    }

    @Override
    public void round(Tile values, int slot) {
        for (int at = values.start(slot); at < values.start(slot) + columns(); at++) {
            values.data()[at] = (float) Math.rint(values.data()[at]);
        }
    }

    @Override
    public void expect(Tile parameters, int slot) {
        int at = parameters.start(slot);
        NEURAL.sigmoid(parameters.data(), at, parameters.data(), at, columns());
    }

    @Override
    public void draw(Tile means, int slot, SplittableRandom random) {
        flip(means, means, slot, random);
    }

    /** Sets each cell of a row to 1 with its probability, and otherwise to 0. The tiles have one layout. */
    static void flip(Tile probabilities, Tile states, int slot, SplittableRandom random) {
        float[] chances = probabilities.data();
        float[] into = states.data();
        int at = states.start(slot);
        int end = at + states.columns();
        for (; at + 3 <= end; at += 3) {
            long bits = random.nextLong();
            into[at] = flip(chances[at], (int) bits);
            into[at + 1] = flip(chances[at + 1], (int) (bits >>> BITS));
            into[at + 2] = flip(chances[at + 2], (int) (bits >>> (2 * BITS)));
        }
        for (; at < end; at++) {
            into[at] = flip(chances[at], random.nextInt());
        }
    }

    // The sign of a difference stands in for a branch, which would be mispredicted half the time.
    private static float flip(float chance, int bits) {
        return (float) (Float.floatToRawIntBits((bits & LOW_BITS) + 0.5f - chance * (1 << BITS)) >>> 31);
    }

    @Override
    public double logNormaliser(double[] parameters) {
        return softplusSum(parameters);
    }

    /** Returns the sum of ln(1 + e^x). */
    static double softplusSum(double[] logits) {
        double sum = 0;
        for (double logit : logits) {
            sum += Math.max(0, logit) + Math.log(1 + Math.exp(-Math.abs(logit)));
        }
        return sum;
    }

    @Override
    public void forEachState(int column, double lowest, double highest, StateVisitor visitor) {
        visitor.visit(column, 0, 0);
        visitor.visit(column, 1, 0);
    }

    @Override
    public double logTails(Matrix data, int row) {
        return cells.logTails(data, row);
    }
}
