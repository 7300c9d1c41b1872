package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.model.FitFailedException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;

/**
 * Eigenvalues of a symmetric matrix, largest first, with their unit eigenvectors.
 *
 * @param vectors an eigenvector a row
 */
public record Eigenpairs(double[] values, double[][] vectors) {
    /** Returns every eigenpair, in double and in cubic time. The matrix is averaged with its transpose first. */
    public static Eigenpairs of(double[][] symmetric) {
        // QR iteration can stall on a block of eigenvalues that are all but 0. A shift frees it, at the cost of their
        // digits.
        return shifted(symmetric, 0)
                .or(() -> shifted(symmetric, 1e-6))
                .orElseThrow(() -> new FitFailedException("the eigenvalues of a " + symmetric.length + " x "
                        + symmetric.length + " matrix did not converge"));
    }

    private static Optional<Eigenpairs> shifted(double[][] symmetric, double shift) {
        int size = symmetric.length;
        double largest = Math.max(Doubles.largestMagnitude(symmetric), Double.MIN_NORMAL);
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                matrix.unsafe_set(i, j, (symmetric[i][j] + symmetric[j][i]) / 2 / largest + (i == j ? shift : 0));
            }
        }
        var solver = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        solver.setComputeVectorsWithValues(true);
        if (!solver.decompose(matrix)) {
            return Optional.empty();
        }
        double[] negated = new double[size];
        Arrays.setAll(negated, i -> shift - solver.getEigenvalue(i).real);
        int[] order = Doubles.order(negated);
        double[] values = new double[size];
        double[][] vectors = new double[size][];
        for (int rank = 0; rank < size; rank++) {
            values[rank] = -negated[order[rank]] * largest;
            vectors[rank] = Objects.requireNonNull(solver.getEigenVector(order[rank])).data;
        }
        return Optional.of(new Eigenpairs(values, vectors));
    }

    /** Puts to 0 each variance that is under a share of its own columns' variances, or is lost beside the total. */
    public void clearRounding(double[][] covariance, double share) {
        for (int i = 0; i < values.length; i++) {
            double own = 0;
            double total = 0;
            for (int j = 0; j < covariance.length; j++) {
                own += Doubles.square(vectors[i][j]) * covariance[j][j];
                total += covariance[j][j];
            }
            values[i] = values[i] < Math.max(share * own, 1e-15 * total) ? 0 : values[i];
        }
    }

    public Eigenpairs first(int count) {
        return new Eigenpairs(Arrays.copyOf(values, count), Arrays.copyOf(vectors, count));
    }

    /** Returns the vector or its negative, whichever has its largest entry positive. Near ties go to the first. */
    public static double[] withStableSign(double[] vector) {
        double threshold = Doubles.largestMagnitude(vector) * (1 - 1e-4);
        int leader = 0;
        while (Math.abs(vector[leader]) < threshold) {
            leader++;
        }
        return Doubles.scaled(vector[leader] < 0 ? -1 : 1, vector);
    }
}
