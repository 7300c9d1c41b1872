package io.latent.prepare;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.model.FitFailedException;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Probabilistic PCA (Tipping and Bishop, 1999) of the scaled columns: x = mean + W z + noise. A missing cell is filled
 * with its conditional mean given the rest of its row. Long tails are tamed first, so that a small country's missing GDP
 * follows its other years and not the large countries.
 */
final class FactorModel {
    private static final int MOST_FACTORS = 16;
    private static final int ROUNDS = 25;
    private static final double LEAST_NOISE = 1e-6;
    private static final double RARE = 0.01;
    // In standard deviations.
    private static final double FAR_BELOW = 4;

    private final Scaling scaling;
    private final double[] mean;
    // A row for each column. Its columns are orthogonal, so W'W is diagonal.
    private final double[][] loadings;
    private final double noise;
    private final double[] diagonal;

    private FactorModel(Scaling scaling, double[] mean, double[][] loadings, double noise) {
        this.scaling = scaling;
        this.mean = mean;
        this.loadings = loadings;
        this.noise = noise;
        diagonal = new double[loadings[0].length];
        for (double[] row : loadings) {
            Arrays.setAll(diagonal, factor -> diagonal[factor] + row[factor] * row[factor]);
        }
    }

    /** Fits by stochastic EM: gaps are drawn from the last model, since filling in means would shrink the variances. */
    static FactorModel fit(Matrix sample, SplittableRandom random, Context context) {
        Scaling scaling = Scaling.fitKeepingRatios(withoutRareZeros(sample), context);
        FloatMatrix observed = FloatMatrix.zeros(sample.rows(), sample.columns());
        for (int row = 0; row < sample.rows(); row++) {
            observed.setRow(row, evidence(scaling, sample.row(row)));
        }
        int factors = Math.min(MOST_FACTORS, Math.min(sample.columns() - 1, sample.rows() / 4));
        FactorModel model =
                new FactorModel(scaling, new double[sample.columns()], new double[sample.columns()][factors], 1);
        int rounds = Double.isNaN(observed.largestMagnitude(context)) ? ROUNDS : 1;
        for (int round = 0; round < rounds; round++) {
            FloatMatrix completed = FloatMatrix.zeros(sample.rows(), sample.columns());
            for (int row = 0; row < sample.rows(); row++) {
                double[] cells = observed.row(row);
                model.complete(cells, random);
                completed.setRow(row, cells);
            }
            model = of(scaling, new PrincipalSolver(completed, random, context).roughly(factors));
        }
        return model;
    }

    /** One zero among large amounts must not deny its column a true logarithm. */
    private static Matrix withoutRareZeros(Matrix sample) {
        DenseMatrix copy = (DenseMatrix) sample.select(Sampling.all(sample.rows()));
        for (int column = 0; column < sample.columns(); column++) {
            int place = column;
            int[] zeros = IntStream.range(0, sample.rows())
                    .filter(row -> sample.get(row, place) == 0)
                    .toArray();
            if (zeros.length <= RARE * sample.rows()) {
                Arrays.stream(zeros).forEach(row -> copy.set(row, place, Double.NaN));
            }
        }
        return copy;
    }

    /** Scales a row. A zero whose logarithm lies far below all others says nothing of the row's size, and is a gap. */
    private static double[] evidence(Scaling scaling, double[] cells) {
        double[] scaled = new double[cells.length];
        for (int column = 0; column < cells.length; column++) {
            double value = scaling.apply(cells[column], column);
            scaled[column] = cells[column] == 0 && value < -FAR_BELOW ? Double.NaN : value;
        }
        return scaled;
    }

    private static FactorModel of(Scaling scaling, PrincipalAxes axes) {
        int columns = axes.mean().length;
        int factors = axes.variances().length;
        double noise =
                Math.max(LEAST_NOISE, (axes.totalVariance() - Doubles.sum(axes.variances())) / (columns - factors));
        double[][] loadings = new double[columns][factors];
        for (int factor = 0; factor < factors; factor++) {
            double length = Math.sqrt(Math.max(0, axes.variances()[factor] - noise));
            for (int column = 0; column < columns; column++) {
                loadings[column][factor] = length * axes.axes()[factor][column];
            }
        }
        return new FactorModel(scaling, axes.mean(), loadings, noise);
    }

    /** Fills a row's missing cells, in the data's own units and no lower than the floors. */
    void fill(double[] cells, double[] floors) {
        double[] scaled = evidence(scaling, cells);
        complete(scaled, null);
        Arrays.setAll(
                cells,
                column -> Double.isNaN(cells[column])
                        ? Math.max(floors[column], scaling.invert(scaled[column], column))
                        : cells[column]);
    }

    /** Fills a scaled row with its conditional mean or, given a generator, with a draw. */
    private void complete(double[] cells, @Nullable SplittableRandom random) {
        if (!Double.isNaN(Doubles.sum(cells))) {
            return;
        }
        int factors = diagonal.length;
        // The posterior of z has precision M / noise and mean inverse(M) W'x, where M = W'W + noise I on observed
        // cells.
        DMatrixRMaj m = new DMatrixRMaj(factors, factors);
        double[] z = new double[factors];
        for (int i = 0; i < factors; i++) {
            m.add(i, i, diagonal[i] + noise);
        }
        for (int column = 0; column < cells.length; column++) {
            if (Double.isNaN(cells[column])) {
                subtractOuter(loadings[column], m.data);
            } else {
                Doubles.addScaled(cells[column] - mean[column], loadings[column], z);
            }
        }
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(m)) {
            throw new FitFailedException("the columns' model for filling gaps is singular");
        }
        TriangularSolver_DDRM.solveL(m.data, z, factors);
        Arrays.setAll(z, i -> z[i] + jitter(random));
        TriangularSolver_DDRM.solveTranL(m.data, z, factors);
        for (int column = 0; column < cells.length; column++) {
            if (Double.isNaN(cells[column])) {
                cells[column] = mean[column] + Doubles.dot(loadings[column], z) + jitter(random);
            }
        }
    }

    private double jitter(@Nullable SplittableRandom random) {
        return random == null ? 0 : Math.sqrt(noise) * random.nextGaussian();
    }

    private static void subtractOuter(double[] vector, double[] square) {
        for (int i = 0; i < vector.length; i++) {
            for (int j = 0; j < vector.length; j++) {
                square[i * vector.length + j] -= vector[i] * vector[j];
            }
        }
    }

    void write(ModelState state) {
        scaling.write(state, "gap-");
        state.put("gap-mean", mean).put("gap-loadings", Matrix.of(loadings)).put("gap-noise", noise);
    }

    static @Nullable FactorModel read(ModelState state, int columns) {
        if (!state.has("gap-mean")) {
            return null;
        }
        return new FactorModel(
                Scaling.read(state, "gap-", columns),
                state.doubles("gap-mean", columns),
                state.rows("gap-loadings", columns, ModelState.ANY),
                state.number("gap-noise"));
    }
}
