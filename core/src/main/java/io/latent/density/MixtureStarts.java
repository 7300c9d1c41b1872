package io.latent.density;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Points;
import io.latent.kmeans.KMeans;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Where EM begins: at the Gaussians of the clusters that k-means finds. */
final class MixtureStarts {
    // EM moves the centres anyway.
    private static final double TOLERANCE = 1e-3;

    private final SlicedMatrix data;
    private final Covariance shape;
    private final double[] ridge;
    private final Context context;
    private @Nullable Gaussians overall;

    private record Grouped(Slice slice, int[] labels) {}

    /** Each cluster's share of the weight, and its first row: moments may be taken about any point that lies within. */
    private record Members(double[] masses, double[][] firsts) implements Serializable {
        static Members of(Grouped rows, int k, int allRows) {
            Matrix matrix = rows.slice.matrix();
            double[] weights = rows.slice.weights();
            Members members = new Members(new double[k], new double[k][matrix.columns()]);
            for (int row = 0; row < weights.length; row++) {
                int label = rows.labels[row];
                if (members.masses[label] == 0) {
                    matrix.copyRow(row, members.firsts[label]);
                }
                members.masses[label] += weights[row] / allRows;
            }
            return members;
        }

        void merge(Members other) {
            for (int label = 0; label < masses.length; label++) {
                firsts[label] = masses[label] == 0 ? other.firsts[label] : firsts[label];
                masses[label] += other.masses[label];
            }
        }
    }

    /** Takes row weights whose mean is 1. */
    MixtureStarts(SlicedMatrix data, Covariance shape, double[] ridge, Context context) {
        this.data = data;
        this.shape = shape;
        this.ridge = ridge;
        this.context = context;
    }

    /** Runs k-means at its best first, and then plainly, so that starts differ. Every other one is on whitened rows. */
    Mixture draw(int k, int restart, SplittableRandom random) {
        KMeans kMeans = KMeans.of(k)
                .restarts(1)
                .relocate(restart < 2)
                .tolerance(TOLERANCE)
                .seed(random.nextLong());
        Parts.Step<Slice, Slice> view = restart % 2 == 0 ? (slice, local) -> slice : whitening();
        SlicedMatrix rows = restart % 2 == 0 ? data : data.map(view, context);
        double[][] centres = kMeans.fitParts(rows, context.silent()).centres();
        Frame frame = rows.frame(context);
        return ofLabels(
                centres.length,
                (slice, local) -> new Centres(centres, frame)
                        .nearest(Points.of(view.on(slice, local).matrix(), frame, local), local));
    }

    private Mixture ofLabels(int k, Parts.Step<Slice, int[]> labels) {
        Parts<Grouped> parts =
                data.slices().map((slice, local) -> new Grouped(slice, labels.on(slice, local)), context);
        int allRows = data.rows();
        Covariance covariance = shape;
        Members members = parts.reduce((rows, local) -> Members.of(rows, k, allRows), Members::merge, context);
        GaussianSums sums = parts.reduce(
                (rows, local) -> GaussianSums.byLabel(
                        covariance, rows.slice.matrix(), rows.slice.weights(), rows.labels, members.firsts, local),
                GaussianSums::merge,
                context);
        return new Mixture(members.masses, sums.update(ridge));
    }

    /** Takes off the units and the overall stretch, which would lead k-means to cut across long clusters. */
    private Parts.Step<Slice, Slice> whitening() {
        if (overall == null) {
            overall = ofLabels(1, (slice, local) -> new int[slice.matrix().rows()])
                    .gaussians();
        }
        Gaussians all = overall;
        return (slice, local) -> {
            Matrix rows = slice.matrix();
            FloatMatrix white = FloatMatrix.zeros(rows.rows(), rows.columns(), local);
            Blocks.of(rows.rows(), Matrix.ALIGNMENT).forEach(local, (from, to) -> {
                for (int row = from; row < to; row++) {
                    white.setRow(row, all.whiten(0, rows.row(row)));
                }
            });
            return slice.with(white);
        };
    }
}
