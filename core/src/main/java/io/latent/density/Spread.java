package io.latent.density;

import io.latent.data.internal.Doubles;
import io.latent.model.FitFailedException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * A covariance with its Cholesky factor L. Each array is a whole row-major matrix, or only its diagonal.
 *
 * @param whitener the inverse of L, which turns x - mean into independent values of variance 1
 */
record Spread(int columns, double[] covariance, double[] root, double[] whitener) implements Serializable {
    /** Returns nothing unless the covariance is positive definite. */
    static Optional<Spread> of(double[] covariance, int columns) {
        double[] root = covariance.clone();
        double[] whitener = new double[root.length];
        if (root.length == columns) {
            Arrays.setAll(root, column -> Math.sqrt(root[column]));
            Arrays.setAll(whitener, column -> 1 / root[column]);
        } else if (new CholeskyDecompositionInner_DDRM(true).decompose(DMatrixRMaj.wrap(columns, columns, root))) {
            TriangularSolver_DDRM.invertLower(root, whitener, columns);
        } else {
            return Optional.empty();
        }
        boolean finite = Double.isFinite(Doubles.sum(root) + Doubles.sum(whitener));
        return finite ? Optional.of(new Spread(columns, covariance, root, whitener)) : Optional.empty();
    }

    /** Takes a covariance that rounding may have left just short of definite, and raises its diagonal until it is. */
    static Spread mended(double[] covariance, int columns) {
        double[] raised = covariance.clone();
        for (double share = 1e-12; share < 1; share *= 10) {
            Optional<Spread> spread = of(raised, columns);
            if (spread.isPresent()) {
                return spread.get();
            }
            for (int cell = 0; cell < raised.length; cell += diagonalStep(raised, columns)) {
                raised[cell] = covariance[cell] * (1 + share);
            }
        }
        throw new FitFailedException("a component's covariance is singular: raise the ridge");
    }

    static int diagonalStep(double[] cells, int columns) {
        return cells.length == columns ? 1 : columns + 1;
    }

    boolean isDiagonal() {
        return covariance.length == columns;
    }

    double variance(int column) {
        return covariance[column * diagonalStep(covariance, columns)];
    }

    /** Returns the standard deviation that a column has left once those before it are known. */
    double pivot(int column) {
        return root[column * diagonalStep(root, columns)];
    }

    /** Returns the log-density at the mean. */
    double logPeak() {
        double log = -0.5 * columns * Math.log(2 * Math.PI);
        for (int column = 0; column < columns; column++) {
            log -= Math.log(pivot(column));
        }
        return log;
    }

    double[] whiten(double[] gap) {
        return times(whitener, gap);
    }

    double[] colour(double[] noise) {
        return times(root, noise);
    }

    private double[] times(double[] lower, double[] vector) {
        double[] product = new double[columns];
        for (int row = 0; row < columns; row++) {
            int start = isDiagonal() ? 0 : row * columns;
            for (int column = isDiagonal() ? row : 0; column <= row; column++) {
                product[row] += lower[start + column] * vector[column];
            }
        }
        return product;
    }
}
