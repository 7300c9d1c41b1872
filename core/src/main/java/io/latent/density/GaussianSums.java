package io.latent.density;

import static io.latent.kernels.GaussianKernels.GAUSSIANS;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.density.internal.Ridge;
import io.latent.kernels.GaussianKernels;
import io.latent.kernels.Panels;
import io.latent.kernels.Strides;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The weighted sums from which {@link Gaussians} are estimated: accumulate blocks of rows, merge, update. Moments are
 * taken about each component's last mean, so that a variance never comes from two large numbers that cancel.
 */
public final class GaussianSums implements Serializable {
    // Up to this many columns, products in double cost less than setting up a float32 product.
    private static final int FEW_COLUMNS = 10;
    private static final int GATHERED = 128;
    // A responsibility under this would be a slow subnormal once it is multiplied in float32.
    private static final double FAINT = 1e-18;

    private final Covariance shape;
    private final double[][] centres;
    private final @Nullable Gaussians last;
    private final int columns;
    private final double[] masses;
    private final double[][] firsts;
    // Where it is a whole matrix, only the lower triangle is kept.
    private final double[][] seconds;

    GaussianSums(Covariance shape, double[][] centres, @Nullable Gaussians last) {
        this.shape = shape;
        this.centres = centres;
        this.last = last;
        columns = centres[0].length;
        masses = new double[centres.length];
        firsts = new double[centres.length][columns];
        seconds = new double[centres.length][shape.cells(columns)];
    }

    /** Returns the Gaussians of labelled rows, such as k-means gives with its centres. */
    public static Gaussians ofLabels(
            Covariance shape,
            Matrix data,
            double[] weights,
            int[] labels,
            double[][] centres,
            double[] ridge,
            Context context) {
        return byLabel(shape, data, weights, labels, centres, context).update(ridge);
    }

    /** Sums labelled rows, each about its label's centre. */
    static GaussianSums byLabel(
            Covariance shape, Matrix data, double[] weights, int[] labels, double[][] centres, Context context) {
        shape.requireMemory(centres.length, data.columns());
        Blocks.StatefulTask<GaussianSums> addRows = (sums, from, to) -> {
            double[] gap = new double[data.columns()];
            for (int row = from; row < to; row++) {
                sums.masses[labels[row]] += weights[row];
                sums.addInDouble(labels[row], data, row, weights[row], gap);
            }
        };
        return Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .inRunsOf(data.rows() / 8)
                .reduce(context, () -> new GaussianSums(shape, centres, null), addRows, GaussianSums::merge);
    }

    /**
     * Adds a range of rows, on this thread.
     *
     * @param responsibilities the weight of row r in component c, at {@code (r - from) * k + c}; a zero costs little
     */
    public void add(Matrix data, int from, int to, double[] responsibilities) {
        int k = centres.length;
        double[] gap = new double[columns];
        for (int c = 0; c < k; c++) {
            boolean inDouble = needsDouble(c);
            // Diagonal components are weighed as their squares are added.
            boolean weighedLater = last != null && !shape.hasCorrelations();
            for (int row = weighedLater && !inDouble ? to : from; row < to; row++) {
                double weight = responsibilities[(row - from) * k + c];
                masses[c] += !weighedLater && weight > FAINT ? weight : 0;
                if (inDouble && weight > FAINT) {
                    addInDouble(c, data, row, weight, gap);
                }
            }
        }
        if (last != null && !shape.hasCorrelations()) {
            addSquares(last, data, from, to, responsibilities);
        } else if (last != null && columns > FEW_COLUMNS) {
            new Products(last).add(data, from, to, responsibilities);
        }
    }

    private boolean needsDouble(int c) {
        return last == null
                || last.component(c).remote()
                || last.component(c).flat()
                || (shape.hasCorrelations() && columns <= FEW_COLUMNS);
    }

    private void addInDouble(int c, Matrix data, int row, double weight, double[] gap) {
        data.copyRow(row, gap);
        Doubles.addScaled(-1, centres[c], gap);
        Doubles.addScaled(weight, gap, firsts[c]);
        double[] second = seconds[c];
        if (!shape.hasCorrelations()) {
            for (int i = 0; i < columns; i++) {
                second[i] += weight * gap[i] * gap[i];
            }
            return;
        }
        for (int i = 0; i < columns; i++) {
            double weighted = weight * gap[i];
            for (int j = 0; j <= i; j++) {
                second[i * columns + j] += weighted * gap[j];
            }
        }
    }

    private void addSquares(Gaussians gaussians, Matrix data, int from, int to, double[] responsibilities) {
        int k = centres.length;
        TransposedRows batch = new TransposedRows(gaussians.frame(), columns);
        float[] weights = new float[GaussianKernels.ROWS];
        float[] scratch = new float[Panels.WIDTH];
        double[][] first = new double[k][columns];
        double[][] second = new double[k][columns];
        for (int top = from; top < to; top += GaussianKernels.ROWS) {
            int rows = Math.min(GaussianKernels.ROWS, to - top);
            float[] cells = batch.load(data, top, rows);
            Arrays.fill(weights, 0);
            for (int c = 0; c < k; c++) {
                masses[c] += Strides.gatherWeights(responsibilities, (top - from) * k + c, k, weights, rows);
                if (!needsDouble(c)) {
                    float[] mean = gaussians.component(c).mean();
                    GAUSSIANS.addMoments(cells, Panels.roundUp(rows), mean, weights, scratch, first[c], second[c]);
                }
            }
        }
        double unit = 1 / gaussians.frame().scale();
        for (int c = 0; c < k; c++) {
            Doubles.addScaled(unit, first[c], firsts[c]);
            Doubles.addScaled(unit * unit, second[c], seconds[c]);
        }
    }

    /** Gathers the rows sqrt(r) (x - mean, 1) that a component has any share in. Their Gram matrix holds both moments. */
    private final class Products {
        private final Gaussians gaussians;
        private final Tile gathered = Tile.zeros(GATHERED, Panels.roundUp(columns + 1));
        private final Tile transposed = Tile.zeros((columns + 3) & -4, GATHERED);
        private final Tile gram = Tile.zeros(transposed.rows(), gathered.columns());
        private final Panels panels = Panels.create();

        Products(Gaussians gaussians) {
            this.gaussians = gaussians;
        }

        void add(Matrix data, int from, int to, double[] responsibilities) {
            for (int c = 0; c < centres.length; c++) {
                int count = 0;
                for (int row = needsDouble(c) ? to : from; row < to; row++) {
                    double weight = responsibilities[(row - from) * centres.length + c];
                    if (weight > FAINT) {
                        gather(c, data, row, (float) Math.sqrt(weight), count++);
                    }
                    if (count == GATHERED || (count > 0 && row == to - 1)) {
                        flush(c, count);
                        count = 0;
                    }
                }
            }
        }

        private void gather(int c, Matrix data, int row, float root, int place) {
            int at = gathered.start(place);
            gaussians.frame().pack(data, row, gathered.rowRange(place, place + 1));
            VECTORS.shiftAndScale(
                    gathered.data(), at, gaussians.component(c).mean(), root, gathered.data(), at, columns);
            gathered.set(place, columns, root);
        }

        private void flush(int c, int count) {
            Tile rows = gathered.rowRange(0, count);
            rows.columnRange(0, columns).transposeTo(transposed);
            panels.pack(rows).multiply(transposed.columnRange(0, count), gram);
            double unit = 1 / gaussians.frame().scale();
            double[] second = seconds[c];
            for (int i = 0; i < columns; i++) {
                firsts[c][i] += unit * gram.get(i, columns);
                for (int j = 0; j <= i; j++) {
                    second[i * columns + j] += unit * unit * gram.get(i, j);
                }
            }
        }
    }

    /** Adds other sums, of the same Gaussians, to these. */
    public void merge(GaussianSums other) {
        Doubles.addScaled(1, other.masses, masses);
        for (int c = 0; c < centres.length; c++) {
            Doubles.addScaled(1, other.firsts[c], firsts[c]);
            Doubles.addScaled(1, other.seconds[c], seconds[c]);
        }
    }

    /** Returns each component's total responsibility. */
    public double[] masses() {
        return masses.clone();
    }

    /**
     * Returns the Gaussians of greatest likelihood. One that took no weight stays as it was.
     *
     * @param ridge a variance above 0 to add in each column, such as {@link Ridge} gives
     */
    public Gaussians update(double[] ridge) {
        double[][] means = Doubles.copy(centres);
        Spread[] spreads = new Spread[centres.length];
        double[] pooled = new double[shape.cells(columns)];
        for (int c = 0; c < centres.length; c++) {
            double[] shift = Doubles.scaled(masses[c] > 0 ? 1 / masses[c] : 0, firsts[c]);
            Doubles.addScaled(1, shift, means[c]);
            if (shape == Covariance.TIED) {
                Doubles.addScaled(masses[c] / Doubles.sum(masses), covariance(c, shift), pooled);
            } else {
                spreads[c] = masses[c] == 0 && last != null
                        ? last.component(c).spread()
                        : guarded(covariance(c, shift), ridge);
            }
        }
        if (shape == Covariance.TIED) {
            Arrays.fill(spreads, guarded(pooled, ridge));
        }
        return new Gaussians(shape, means, spreads);
    }

    private double[] covariance(int c, double[] shift) {
        double[] cells = Doubles.scaled(masses[c] > 0 ? 1 / masses[c] : 0, seconds[c]);
        int step = Spread.diagonalStep(cells, columns);
        for (int i = 0; i < columns; i++) {
            cells[i * step] = Math.max(0, cells[i * step] - shift[i] * shift[i]);
            for (int j = 0; j < i && shape.hasCorrelations(); j++) {
                cells[i * columns + j] -= shift[i] * shift[j];
                cells[j * columns + i] = cells[i * columns + j];
            }
        }
        return cells;
    }

    private Spread guarded(double[] covariance, double[] ridge) {
        for (int column = 0; column < columns; column++) {
            covariance[column * Spread.diagonalStep(covariance, columns)] += ridge[column];
        }
        if (shape == Covariance.SPHERICAL) {
            Arrays.fill(covariance, Doubles.sum(covariance) / columns);
        }
        return Spread.mended(covariance, columns);
    }
}
