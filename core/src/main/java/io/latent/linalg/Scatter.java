package io.latent.linalg;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.linalg.internal.Moments;
import io.latent.parallel.Context;
import java.util.Arrays;

/**
 * The mean and covariance of rows that arrive a block at a time, for PCA in one pass. It holds columns^2 numbers,
 * however many rows there are. Each block is summed about its own mean, and merged in double (Chan, Golub and LeVeque,
 * 1979), so data that drifts far from where it began keeps its detail. It is for one thread; two of them merge.
 */
public final class Scatter {
    private final double[] mean;
    private final double[][] squares;
    private long rows;

    public Scatter(int columns) {
        Moments.requireRoom(columns, 2);
        mean = new double[columns];
        squares = new double[columns][columns];
    }

    public long rows() {
        return rows;
    }

    public int columns() {
        return mean.length;
    }

    public double[] mean() {
        return mean.clone();
    }

    /** Returns each column's standard deviation over all rows, or a unit of its own size if that is only rounding. */
    public double[] spreads() {
        double[] spreads = new double[mean.length];
        for (int i = 0; i < spreads.length; i++) {
            spreads[i] = Doubles.unitOf(Math.sqrt(squares[i][i] / (double) rows), mean[i]);
        }
        return spreads;
    }

    /** Returns the sums that the rows would give, less their mean and divided by the spreads. */
    public Scatter standardised(double[] spreads) {
        Scatter scaled = new Scatter(mean.length);
        scaled.rows = rows;
        for (int i = 0; i < mean.length; i++) {
            for (int j = 0; j < mean.length; j++) {
                scaled.squares[i][j] = squares[i][j] / spreads[i] / spreads[j];
            }
        }
        return scaled;
    }

    /** Adds a block of rows. Some thousands at a time are quickest. */
    public void add(Matrix block, Context context) {
        block.requireUsable(mean.length, context);
        if (block.rows() == 1) {
            merge(1, block.row(0), squares, 0);
        } else if (block.rows() > 1) {
            Frame frame = Frame.central(block, context);
            Moments moments = Moments.of(block, frame, context.silent());
            merge(
                    block.rows(),
                    moments.mean(),
                    moments.covariance(),
                    (block.rows() - 1) / Doubles.square(frame.scale()));
        }
    }

    /** Adds the rows that another has seen. */
    public void merge(Scatter other) {
        if (other.columns() != columns()) {
            throw InvalidInputException.of("sums of %d and of %d columns cannot be merged", columns(), other.columns());
        }
        merge(other.rows, other.mean, other.squares, 1);
    }

    private void merge(long count, double[] otherMean, double[][] otherSquares, double factor) {
        double share = (double) count / (double) Math.max(1, rows + count);
        double[] gap = otherMean.clone();
        Doubles.addScaled(-1, mean, gap);
        for (int i = 0; i < mean.length; i++) {
            Doubles.addScaled(factor, otherSquares[i], squares[i]);
            Doubles.addScaled((double) rows * share * gap[i], gap, squares[i]);
        }
        Doubles.addScaled(share, gap, mean);
        rows += count;
    }

    /** Returns the sample covariance. It needs two rows or more. */
    public double[][] covariance() {
        if (rows < 2) {
            throw InvalidInputException.of(
                    "a covariance needs 2 rows or more, and there %s", rows == 0 ? "are none" : "is 1");
        }
        return Arrays.stream(squares)
                .map(row -> Doubles.scaled(1 / (double) (rows - 1), row))
                .toArray(double[][]::new);
    }
}
