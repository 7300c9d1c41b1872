package io.latent.distance.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * Points that rows are measured against, such as the centres of clusters, packed for the product that gives a tile of
 * distances. It keeps the arrays that it is given, which must not change. Immutable.
 */
public final class Centres {
    private final double[][] exact;
    private final double[] exactNorms;
    private final Frame frame;
    private final Panels panels;
    private final float[] norms;

    public Centres(double[][] centres, Frame frame) {
        this.exact = centres;
        this.frame = frame;
        int columns = centres[0].length;
        // Whole panels of centres, filled up with ones that are infinitely far away.
        Tile doubled = Tile.zeros(Panels.roundUp(centres.length), columns);
        norms = new float[doubled.rows()];
        Arrays.fill(norms, Float.POSITIVE_INFINITY);
        exactNorms = new double[centres.length];
        Tile packed = frame.pack(centres);
        for (int centre = 0; centre < centres.length; centre++) {
            norms[centre] = packed.squaredNorm(centre);
            exactNorms[centre] = Doubles.dot(centres[centre], centres[centre]);
        }
        VECTORS.addScaled(-2, packed.data(), 0, doubled.data(), 0, packed.data().length);
        panels = Panels.ofTransposed(doubled);
    }

    public int count() {
        return exact.length;
    }

    /** Returns a centre in the data's own units, not a copy. */
    public double[] get(int centre) {
        return exact[centre];
    }

    public Frame frame() {
        return frame;
    }

    /** Returns the panels whose product with packed rows x gives -2 x.c. Their width is a whole number of panels. */
    public Panels panels() {
        return panels;
    }

    /** Returns the packed centres' squared norms, infinite past the last centre. Not a copy. */
    public float[] norms() {
        return norms;
    }

    /** Returns the squared distance from a row to a centre, in double and in the data's own units. */
    public double squaredDistance(Points points, int row, int centre) {
        return points.squaredDistance(row, exact[centre], exactNorms[centre]);
    }

    /** Returns each row's nearest centre, as double arithmetic would find it. A tie goes to the first. */
    public int[] nearest(Points points, Context context) {
        int[] labels = new int[points.rows()];
        Blocks.of(labels.length, CentreSearch.tileRows(labels.length))
                .forEach(context, () -> new CentreSearch(points, this), (search, from, to) -> {
                    search.start(from, to);
                    search.scanAll();
                    for (int row = from; row < to; row++) {
                        labels[row] = search.settle(row - from);
                    }
                });
        return labels;
    }

    /** Returns each row's squared distance to the centre that its label names, in double. */
    public double[] squaredDistances(Points points, int[] labels, Context context) {
        double[] distances = new double[labels.length];
        Blocks.of(labels.length, Matrix.ALIGNMENT).forEach(context, (from, to) -> {
            for (int row = from; row < to; row++) {
                distances[row] = squaredDistance(points, row, labels[row]);
            }
        });
        return distances;
    }
}
