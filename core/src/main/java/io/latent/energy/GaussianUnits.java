package io.latent.energy;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Cells;
import java.util.SplittableRandom;

/** Units of variance 1 about their natural parameters. */
final class GaussianUnits extends CellUnits implements VisibleUnits {
    // The trapezium rule with this step, over this reach, integrates a unit Gaussian to eight digits.
    private static final double STEP = 0.75;
    private static final double REACH = 6;

    GaussianUnits(Cells cells) {
        super(cells);
    }

    @Override
    public Rbm.Visible kind() {
        return Rbm.Visible.GAUSSIAN;
    }

    @Override
    public void load(Matrix data, int row, Tile into, int slot) {
        cells.load(data, row, into, slot);
    }

    @Override
    public void expect(Tile parameters, int slot) {
        // A mean is its natural parameter.
    }

    @Override
    public void draw(Tile means, int slot, SplittableRandom random) {
        for (int at = means.start(slot); at < means.start(slot) + columns(); at++) {
            means.data()[at] += (float) random.nextGaussian();
        }
    }

    @Override
    public double logNormaliser(double[] parameters) {
        return 0.5 * (Doubles.dot(parameters, parameters) + parameters.length * Math.log(2 * Math.PI));
    }

    @Override
    public double logCarrier(float value) {
        return -0.5 * Doubles.square(value);
    }

    @Override
    public double logJacobian(int unit) {
        return cells.logJacobian(unit);
    }

    @Override
    public void forEachState(int column, double lowest, double highest, StateVisitor visitor) {
        for (double value = lowest - REACH; value < highest + REACH; value += STEP) {
            visitor.visit(column, (float) value, Math.log(STEP));
        }
    }
}
