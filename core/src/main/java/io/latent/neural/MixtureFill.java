package io.latent.neural;

import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.density.Covariance;
import io.latent.density.GaussianMixture;
import io.latent.density.GaussianMixtureModel;
import io.latent.model.FitFailedException;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Fills gaps with their conditional mean under a Gaussian mixture (Ghahramani and Jordan, 1994). It is fitted by stochastic
 * EM: the gaps are drawn from one round's mixture, and the next is fitted to the rows so completed.
 */
final class MixtureFill {
    private static final int MOST_ROWS = 5_000;
    private static final int MOST_COMPONENTS = 8;
    // The first rounds have one component, since gaps that still sit at their means would look like clusters.
    private static final int SINGLE_ROUNDS = 5;
    private static final int ROUNDS = 10;
    private static final double ADDED_VARIANCE = 1e-4;

    private final Cells cells;
    private final Context context;
    private final List<Component> components = new ArrayList<>();

    /** The log of the weight includes that of the density's normaliser. */
    private record Component(double logWeight, double[] mean, DMatrixRMaj precision) {}

    /** A component given a row's observed cells: L L' is the gaps' precision, and L' (mean - prior mean) is the shift. */
    private record Conditional(double logWeight, double[] priorMean, double[] cholesky, double[] shift) {
        /** Returns the gaps' mean or, given a generator, a draw. */
        double[] gaps(int[] missing, @Nullable SplittableRandom random) {
            double[] values = new double[missing.length];
            Arrays.setAll(values, i -> shift[i] + (random == null ? 0 : random.nextGaussian()));
            TriangularSolver_DDRM.solveTranL(cholesky, values, values.length);
            Arrays.setAll(values, i -> values[i] + priorMean[missing[i]]);
            return values;
        }
    }

    private MixtureFill(Cells cells, Context context) {
        this.cells = cells;
        this.context = context;
    }

    static MixtureFill fit(Matrix data, SplittableRandom random, Context context) {
        Cells cells = Cells.standardised(ColumnSurvey.of(data, context), Units.AUTO, 1, new ArrayList<>());
        MixtureFill fill = new MixtureFill(cells, context);
        fill.components.add(new Component(0, new double[data.columns()], CommonOps_DDRM.identity(data.columns())));
        int[] sample = Sampling.uniformly(data.rows(), MOST_ROWS, random);
        for (int round = 0; round < ROUNDS; round++) {
            context.progress("mixture", round, ROUNDS);
            DoubleMatrix completed = DoubleMatrix.zeros(sample.length, data.columns());
            for (int row = 0; row < sample.length; row++) {
                completed.setRow(row, fill.complete(data.row(sample[row]), random));
            }
            GaussianMixture mixture = round == SINGLE_ROUNDS
                    ? GaussianMixture.defaults().maxK(MOST_COMPONENTS)
                    : GaussianMixture.of(fill.components.size());
            fill.adopt(mixture.covariance(Covariance.FULL)
                    .addedVariance(ADDED_VARIANCE)
                    .seed(random.nextLong())
                    .fit(completed, context.silent()));
        }
        return fill;
    }

    private void adopt(GaussianMixtureModel mixture) {
        components.clear();
        for (int c = 0; c < mixture.k(); c++) {
            DMatrixRMaj precision = new DMatrixRMaj(mixture.covariance(c));
            double logWeight = Math.log(mixture.weights()[c]) - factorise(precision.copy());
            CommonOps_DDRM.invertSPD(precision, precision);
            components.add(new Component(logWeight, mixture.means()[c], precision));
        }
    }

    /** Replaces a matrix by its Cholesky factor, and returns half the log of its determinant. */
    private static double factorise(DMatrixRMaj matrix) {
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(matrix)) {
            throw new FitFailedException("a covariance of the mixture is singular");
        }
        return IntStream.range(0, matrix.numRows)
                .mapToDouble(i -> Math.log(matrix.get(i, i)))
                .sum();
    }

    Matrix fill(Matrix rows) {
        DoubleMatrix filled = DoubleMatrix.zeros(rows.rows(), rows.columns());
        Blocks.of(rows.rows(), 64).forEach(context, (from, to) -> {
            for (int row = from; row < to; row++) {
                double[] values = complete(rows.row(row), null);
                Arrays.setAll(values, column -> cells.restore(values[column], column));
                filled.setRow(row, values);
            }
        });
        return filled;
    }

    /** Returns a row standardised, with its gaps at their conditional mean or, given a generator, drawn. */
    private double[] complete(double[] row, @Nullable SplittableRandom random) {
        Arrays.setAll(row, column -> cells.see(row[column], column));
        int[] missing = IntStream.range(0, row.length)
                .filter(column -> Double.isNaN(row[column]))
                .toArray();
        if (missing.length == 0) {
            return row;
        }
        List<Conditional> given =
                components.stream().map(part -> condition(part, row, missing)).toList();
        // Gumbel noise makes the largest log-weight a draw.
        double[] logs = given.stream()
                .mapToDouble(part -> part.logWeight - (random == null ? 0 : Math.log(random.nextExponential())))
                .toArray();
        int best = Doubles.argMax(logs);
        double[] weights =
                Arrays.stream(logs).map(log -> Math.exp(log - logs[best])).toArray();
        double[] gaps =
                random == null ? new double[missing.length] : given.get(best).gaps(missing, random);
        for (int c = 0; random == null && c < weights.length; c++) {
            Doubles.addScaled(weights[c] / Doubles.sum(weights), given.get(c).gaps(missing, null), gaps);
        }
        for (int i = 0; i < missing.length; i++) {
            row[missing[i]] = gaps[i];
        }
        return row;
    }

    /** Works from the precision, so that only the block of the gaps is factorised. */
    private static Conditional condition(Component component, double[] row, int[] missing) {
        double[] offset = new double[row.length];
        Arrays.setAll(offset, column -> Double.isNaN(row[column]) ? 0 : row[column] - component.mean[column]);
        double[] pull = CommonOps_DDRM.mult(component.precision, DMatrixRMaj.wrap(row.length, 1, offset), null).data;
        DMatrixRMaj block =
                CommonOps_DDRM.extract(component.precision, missing, missing.length, missing, missing.length, null);
        double halfLogDeterminant = factorise(block);
        double[] shift =
                Arrays.stream(missing).mapToDouble(column -> -pull[column]).toArray();
        TriangularSolver_DDRM.solveL(block.data, shift, shift.length);
        double distance = Doubles.dot(offset, pull) - Doubles.dot(shift, shift);
        return new Conditional(
                component.logWeight - halfLogDeterminant - distance / 2, component.mean, block.data, shift);
    }
}
