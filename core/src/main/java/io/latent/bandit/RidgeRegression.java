package io.latent.bandit;

import io.latent.data.internal.Doubles;
import io.latent.model.FitFailedException;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** LinUCB's bound for one arm. */
final class RidgeRegression {
    private RidgeRegression() {}

    /**
     * Returns {@code x' inverse(A) b + width sqrt(x' inverse(A) x)}, where A is the identity plus the sum of x x'.
     *
     * @param sums the sum of x x' and then b, or nothing for an arm that is untried
     */
    static double upperBound(double[] sums, double[] x, double width) {
        int size = x.length;
        double[] all = Arrays.copyOf(sums, size * size + size);
        DMatrixRMaj a = DMatrixRMaj.wrap(size, size, all);
        for (int i = 0; i < size; i++) {
            // The second term keeps the identity from rounding away beside contexts that are far from zero.
            a.add(i, i, 1 + 1e-12 * a.get(i, i));
        }
        double[] b = Arrays.copyOfRange(all, size * size, all.length);
        double[] solved = x.clone();
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(a)) {
            throw new FitFailedException("the contexts are too large for a regression: scale them");
        }
        TriangularSolver_DDRM.solveL(all, b, size);
        TriangularSolver_DDRM.solveL(all, solved, size);
        return Doubles.dot(solved, b) + width * Math.sqrt(Doubles.dot(solved, solved));
    }
}
