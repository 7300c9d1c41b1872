package io.latent.density;

import static io.latent.kernels.GaussianKernels.GAUSSIANS;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.GaussianKernels;
import io.latent.kernels.Panels;
import io.latent.kernels.Strides;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Several Gaussian densities, with no weights among them: a mixture's components, or a hidden Markov model's emissions.
 * With covariance L L', a log-density is -(d log 2 pi + |inverse(L) (x - mean)|^2) / 2 - log det L. Immutable.
 *
 * <p>The work is float32, from differences. A component so narrow that float32 could not place rows within it is
 * worked in double.
 */
public final class Gaussians implements Serializable {
    // A mean this many of its standard deviations from the origin leaves float32 three digits within the component.
    private static final double REMOTE = 2e3;
    // A column with under this share of its deviation left, given the others, is lost in float32 sums of products.
    private static final double FLAT = 1e-2;

    private final Covariance shape;
    private final double[][] means;
    private final Frame frame;
    private final Component[] components;

    /** One Gaussian, as the kernels take it. */
    record Component(Spread spread, double logPeak, float[] mean, float[] whitener, boolean remote, boolean flat)
            implements Serializable {}

    Gaussians(Covariance shape, double[][] means, Spread[] spreads) {
        this.shape = shape;
        this.means = means;
        double magnitude = Doubles.largestMagnitude(means);
        for (Spread spread : spreads) {
            magnitude = Math.max(magnitude, Doubles.largestMagnitude(spread.root()));
        }
        frame = Frame.around(
                Frame.central(Matrix.of(means), Context.defaults().threads(1)).origin(), magnitude);
        components = new Component[means.length];
        Arrays.setAll(components, c -> pack(means[c], spreads[c]));
    }

    /**
     * Returns Gaussians with the given parameters.
     *
     * @param covariances a symmetric matrix for each, which must have the shape that is named
     */
    public static Gaussians of(Covariance shape, double[][] means, double[][][] covariances) {
        Matrix centres = Matrix.of(means);
        centres.requireFinite(Context.defaults());
        int columns = centres.columns();
        if (columns == 0 || covariances.length != means.length) {
            throw InvalidInputException.of(
                    "there are %d covariances for %d means of %d columns", covariances.length, means.length, columns);
        }
        Spread[] spreads = new Spread[means.length];
        for (int c = 0; c < means.length; c++) {
            String fault = "covariance " + (c + 1) + " is not a symmetric, positive definite, " + OptionType.word(shape)
                    + " matrix of " + columns + " x " + columns;
            spreads[c] = cellsOf(shape, covariances[c], covariances[0], columns)
                    .flatMap(cells -> Spread.of(cells, columns))
                    .orElseThrow(() -> new InvalidInputException(fault));
        }
        return new Gaussians(shape, centres.toArray(), spreads);
    }

    private static Optional<double[]> cellsOf(Covariance shape, double[][] matrix, double[][] first, int columns) {
        if (matrix.length != columns || Matrix.of(matrix).columns() != columns) {
            return Optional.empty();
        }
        double[] cells = new double[shape.cells(columns)];
        boolean fits = true;
        for (int i = 0; i < columns; i++) {
            for (int j = 0; j < columns; j++) {
                double expected = switch (shape) {
                    case FULL -> matrix[j][i];
                    case DIAGONAL -> i == j ? matrix[i][i] : 0;
                    case SPHERICAL -> i == j ? matrix[0][0] : 0;
                    case TIED -> first[j][i];
                };
                fits &= Math.abs(matrix[i][j] - expected) <= 1e-6 * Math.sqrt(matrix[i][i]) * Math.sqrt(matrix[j][j]);
                cells[shape.hasCorrelations() ? i * columns + j : i] =
                        shape.hasCorrelations() ? expected : matrix[i][i];
            }
        }
        return fits ? Optional.of(cells) : Optional.empty();
    }

    private Component pack(double[] mean, Spread spread) {
        float[] packed = frame.pack(new double[][] {mean}).data();
        float[] whitener = spread.isDiagonal()
                ? Tiles.of(new double[][] {Doubles.scaled(1 / frame.scale(), spread.whitener())})
                        .data()
                : GaussianKernels.packTriangle(spread.whitener(), mean.length, 1 / frame.scale());
        boolean remote = false;
        boolean flat = false;
        for (int column = 0; column < mean.length; column++) {
            double pivot = spread.pivot(column) * frame.scale();
            remote |= Math.abs(packed[column]) > REMOTE * pivot || pivot < 0x1p-55;
            flat |= spread.pivot(column) < FLAT * Math.sqrt(spread.variance(column));
        }
        return new Component(spread, spread.logPeak(), packed, whitener, remote, flat);
    }

    public Covariance shape() {
        return shape;
    }

    public int count() {
        return means.length;
    }

    public int columns() {
        return means[0].length;
    }

    /** Returns a copy of the means, one a row. */
    public double[][] means() {
        return Doubles.copy(means);
    }

    /** Returns a component's covariance as a whole matrix, whatever its shape. */
    public double[][] covariance(int component) {
        Spread spread = components[component].spread;
        double[][] matrix = new double[columns()][columns()];
        for (int row = 0; row < matrix.length; row++) {
            if (!spread.isDiagonal()) {
                System.arraycopy(spread.covariance(), row * columns(), matrix[row], 0, columns());
            }
            matrix[row][row] = spread.variance(row);
        }
        return matrix;
    }

    /** Returns the diagonal of a component's covariance. */
    public double[] variances(int component) {
        double[] variances = new double[columns()];
        Arrays.setAll(variances, components[component].spread::variance);
        return variances;
    }

    /**
     * Works out the log-densities of a range of finite rows, on this thread.
     *
     * @param into receives that of row r under component c at {@code (r - from) * count() + c}
     */
    public void logDensities(Matrix data, int from, int to, double[] into) {
        TransposedRows batch = new TransposedRows(frame, columns());
        float[] scratch = new float[columns() * Panels.WIDTH];
        float[] squares = new float[GaussianKernels.ROWS];
        for (int top = from; top < to; top += GaussianKernels.ROWS) {
            int rows = Math.min(GaussianKernels.ROWS, to - top);
            float[] cells = batch.load(data, top, rows);
            for (int c = 0; c < components.length; c++) {
                Component component = components[c];
                if (component.spread.isDiagonal()) {
                    GAUSSIANS.scaledSquares(cells, Panels.roundUp(rows), component.mean, component.whitener, squares);
                } else {
                    GAUSSIANS.whitenedSquares(
                            cells, Panels.roundUp(rows), component.mean, component.whitener, scratch, squares);
                }
                finish(c, squares, data, top, rows, into, (top - from) * components.length + c);
            }
        }
    }

    private void finish(int c, float[] squares, Matrix data, int top, int rows, double[] into, int at) {
        int k = components.length;
        double peak = components[c].logPeak;
        Strides.scatter(squares, -0.5f, peak, into, at, k, rows);
        if (components[c].remote || !(VECTORS.largestMagnitude(squares, 0, rows) <= Float.MAX_VALUE)) {
            for (int row = 0; row < rows; row++) {
                if (components[c].remote || !(squares[row] <= Float.MAX_VALUE)) {
                    double[] whitened = whiten(c, data.row(top + row));
                    double square = Doubles.dot(whitened, whitened);
                    into[at + row * k] = square <= Double.MAX_VALUE ? peak - 0.5 * square : Double.NEGATIVE_INFINITY;
                }
            }
        }
    }

    /** Returns a row in coordinates where a component is the standard normal. It changes the row. */
    double[] whiten(int component, double[] row) {
        Doubles.addScaled(-1, means[component], row);
        return components[component].spread.whiten(row);
    }

    /** Draws one row from a component. */
    public double[] sample(int component, SplittableRandom random) {
        double[] noise = new double[columns()];
        Arrays.setAll(noise, column -> random.nextGaussian());
        double[] row = components[component].spread.colour(noise);
        Doubles.addScaled(1, means[component], row);
        return row;
    }

    /** Returns empty sums, from which the next estimate of these Gaussians comes. */
    public GaussianSums sums() {
        return new GaussianSums(shape, means, this);
    }

    Frame frame() {
        return frame;
    }

    Component component(int c) {
        return components[c];
    }

    /** Stores the entries "means" and "covariances". The latter holds the matrices one under another, or a diagonal a row. */
    public void write(ModelState state) {
        int distinct = shape == Covariance.TIED ? 1 : count();
        int rowsEach = shape.hasCorrelations() ? columns() : 1;
        double[][] rows = new double[distinct * rowsEach][];
        Arrays.setAll(rows, row -> {
            int from = row % rowsEach * columns();
            return Arrays.copyOfRange(components[row / rowsEach].spread.covariance(), from, from + columns());
        });
        state.put("means", Matrix.of(means)).put("covariances", Matrix.of(rows));
    }

    /** Rebuilds what {@link #write} stored. */
    public static Gaussians read(Covariance shape, ModelState state) {
        double[][] means = state.rows("means", ModelState.ANY, ModelState.ANY);
        int columns = means[0].length;
        int distinct = shape == Covariance.TIED ? 1 : means.length;
        int rowsEach = shape.hasCorrelations() ? columns : 1;
        double[][] rows = state.rows("covariances", distinct * rowsEach, columns);
        Spread[] spreads = new Spread[means.length];
        for (int c = 0; c < distinct; c++) {
            double[] cells = Arrays.stream(rows, c * rowsEach, (c + 1) * rowsEach)
                    .flatMapToDouble(Arrays::stream)
                    .toArray();
            Optional<Spread> spread = Spread.of(cells, columns);
            state.require(spread.isPresent(), "a covariance is not positive definite");
            spreads[c] = spread.orElseThrow();
        }
        Arrays.fill(spreads, distinct, spreads.length, spreads[0]);
        return new Gaussians(shape, means, spreads);
    }
}
