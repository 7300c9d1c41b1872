package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.DistanceTiles;
import io.latent.distance.internal.Points;
import io.latent.model.Em;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;

/** EM for {@link SoftKMeans}. The objective is the weighted mean of log sum exp(-stiffness x squared distance). */
record SoftSteps(Parts<Problem> parts, Frame frame, double stiffness) implements Em.Steps<double[][], SoftSteps.Sums> {
    static final int BLOCK = 256;

    // A float32 distance that could move a log-membership by more than this is worked out again, in double.
    private static final double TRUSTED = 1e-4;
    private static final double NEGLIGIBLE = 25;

    /** The weighted sums over some rows, from the frame's origin. */
    static final class Sums implements Serializable {
        private final double[] masses;
        private final double[][] totals;
        private double logLikelihood;
        private double weight;

        private Sums(int k, int columns) {
            masses = new double[k];
            totals = new double[k][columns];
        }

        private void merge(Sums other) {
            Doubles.addScaled(1, other.masses, masses);
            Doubles.addRows(totals, other.totals);
            logLikelihood += other.logLikelihood;
            weight += other.weight;
        }
    }

    static SoftSteps of(SlicedMatrix data, double stiffness, Context context) {
        Frame frame = data.frame(context);
        return new SoftSteps(Problem.inParts(data, frame, false, context), frame, stiffness);
    }

    @Override
    public Sums expect(double[][] means, Context context) {
        double beta = stiffness;
        return parts.reduce((rows, local) -> accumulate(rows, means, beta, local), Sums::merge, context);
    }

    private static Sums accumulate(Problem rows, double[][] means, double stiffness, Context context) {
        Points points = rows.points();
        Centres centres = new Centres(means, points.frame());
        return Blocks.of(points.rows(), BLOCK)
                .inRunsOf(4 * BLOCK)
                .reduce(
                        context,
                        () -> new Sums(means.length, points.columns()),
                        (sums, from, to) -> new DistanceTiles(points, centres)
                                .visit(
                                        from,
                                        to,
                                        (row, distances) -> add(sums, rows, centres, stiffness, row, distances)),
                        Sums::merge);
    }

    private static void add(Sums sums, Problem rows, Centres centres, double stiffness, int row, double[] cells) {
        Points points = rows.points();
        double[] weights = rows.weights();
        double log = toMemberships(points, centres, stiffness, row, cells);
        sums.logLikelihood += weights[row] > 0 ? weights[row] * log : 0;
        sums.weight += weights[row];
        for (int c = 0; c < cells.length; c++) {
            if (cells[c] > 0) {
                sums.masses[c] += weights[row] * cells[c];
                points.addRow(row, weights[row] * cells[c], sums.totals[c]);
            }
        }
    }

    /** Turns a row's squared distances into its memberships, and returns its term of the objective. */
    static double toMemberships(Points points, Centres centres, double stiffness, int row, double[] cells) {
        double least = Double.POSITIVE_INFINITY;
        for (double cell : cells) {
            least = cell < least ? cell : least;
        }
        double unit = Doubles.square(points.frame().scale());
        double error = points.errorOf(row, 0) / unit + 0x1p-20 * least;
        double doubtful = stiffness * error <= TRUSTED ? -1 : least + 2 * error + NEGLIGIBLE / stiffness;
        for (int c = 0; c < cells.length; c++) {
            cells[c] = -stiffness * (cells[c] > doubtful ? cells[c] : centres.squaredDistance(points, row, c));
        }
        return Em.normalise(cells, 0, cells.length);
    }

    @Override
    public double objective(Sums sums) {
        return sums.logLikelihood / sums.weight;
    }

    @Override
    public double[][] maximise(Sums sums, double[][] previous) {
        double[][] centres = previous.clone();
        for (int c = 0; c < centres.length; c++) {
            if (sums.masses[c] > 0) {
                centres[c] = frame.origin();
                Doubles.addScaled(1 / sums.masses[c], sums.totals[c], centres[c]);
            }
        }
        return centres;
    }
}
