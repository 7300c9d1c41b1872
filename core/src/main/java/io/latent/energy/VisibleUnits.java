package io.latent.energy;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.neural.internal.Cells;
import io.latent.parallel.Context;
import java.util.SplittableRandom;

/**
 * A machine's visible units. Each kind is an exponential family: given its natural parameters n, a state v has
 * ln p(v) = n.v + carrier(v) - normaliser(n). Learning, sampling and the partition function need no more than that.
 */
sealed interface VisibleUnits permits BernoulliUnits, GaussianUnits, CategoricalUnits {
    /** Takes one state that a column can have: a unit, its value, and the log of the state's weight in a sum. */
    @FunctionalInterface
    interface StateVisitor {
        void visit(int unit, float value, double logWeight);
    }

    Rbm.Visible kind();

    int columns();

    /** Returns a column's first unit, or for the number of columns, the number of units. */
    default int firstUnit(int column) {
        return column;
    }

    default int units() {
        return firstUnit(columns());
    }

    /** Returns what is taken off each unit before it meets the weights, not a copy. */
    float[] centre();

    /** Returns the natural parameters under which independent units match the data. */
    float[] baseline();

    void requireUsable(Matrix data, Context context);

    /** Writes a row's units into a slot of a tile, with NaN for those of a missing cell. */
    void load(Matrix data, int row, Tile into, int slot);

    /** Turns values between states into the nearest states. */
    default void round(Tile values, int slot) {}

    /** Replaces natural parameters by the units' means. */
    void expect(Tile parameters, int slot);

    /** Replaces means by a draw. */
    void draw(Tile means, int slot, SplittableRandom random);

    double logNormaliser(double[] parameters);

    /** Returns one observed unit's part in the carrier. */
    default double logCarrier(float value) {
        return 0;
    }

    /** Returns what turns the log-density of a unit into that of its cell. */
    default double logJacobian(int unit) {
        return 0;
    }

    /** Returns what a row's log-likelihood loses for cells that lie beyond the units' range. */
    default double logTails(Matrix data, int row) {
        return 0;
    }

    /** Visits the states of a column, whose natural parameter stays within the given bounds. */
    void forEachState(int column, double lowest, double highest, StateVisitor visitor);

    /** Writes means, or a state, as a row in the data's own terms. */
    void restore(Tile values, int slot, DenseMatrix into, int row);

    DenseMatrix newMatrix(int rows, Context context);

    void write(ModelState state, String prefix);

    static VisibleUnits read(Options options, ModelState state, String prefix) {
        if (state.has(prefix + "levels")) {
            return CategoricalUnits.read(state, prefix);
        }
        Cells cells = Cells.read(state, prefix);
        return cells.isBounded() ? new BernoulliUnits(cells, options.get(Rbm.BINARISE)) : new GaussianUnits(cells);
    }
}
