package io.latent.hierarchy;

import static io.latent.kernels.DistanceKernels.DISTANCES;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.kernels.DistanceKernels;
import io.latent.kernels.Panels;
import io.latent.kernels.PointPanels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * Ward's linkage (1963), from each cluster's size and centroid alone, and so in linear memory. Clusters of sizes m and n
 * are |a - b| sqrt(2 m n / (m + n)) apart. The search is float32, and centroids and heights are double.
 */
final class WardClusters implements ReciprocalMerging.Clusters {
    private static final int MOST_BATCH = 64;
    // The centroids are packed again once this share of their places is left in use.
    private static final double REPACK = 0.9;

    private final Frame frame;
    private final double[][] centroids;
    private final int[] sizes;
    private final FloatMatrix packed;
    private final int[] placeOf;
    private final float[] inverseSizes;
    private int[] clusterAt = new int[0];
    private PointPanels panels = new PointPanels(0, 1);

    WardClusters(Matrix rows, int[] sizes, Context context) {
        Memory.require(24.0 * rows.rows() * rows.columns(), "a tree of " + Words.count(rows.rows(), "row"));
        this.sizes = sizes.clone();
        frame = Frame.central(rows, context);
        centroids = rows.toArray();
        packed = FloatMatrix.zeros(rows.rows(), rows.columns(), context);
        Blocks.of(rows.rows(), Matrix.ALIGNMENT)
                .forEach(context, (from, to) -> frame.pack(rows, from, packed.tile(from, to)));
        placeOf = new int[rows.rows()];
        inverseSizes = new float[Panels.roundUp(rows.rows())];
        repack(Sampling.all(rows.rows()));
    }

    private void repack(int[] live) {
        clusterAt = live.clone();
        panels = new PointPanels(live.length, packed.columns());
        for (int place = 0; place < live.length; place++) {
            placeOf[live[place]] = place;
            put(live[place]);
        }
    }

    private void put(int cluster) {
        panels.set(placeOf[cluster], packed.block(cluster), packed.offset(cluster));
        inverseSizes[placeOf[cluster]] = 1f / sizes[cluster];
    }

    @Override
    public void findNearest(int[] asking, int[] live, int[] nearest, float[] gaps, Context context) {
        if (live.length < REPACK * clusterAt.length) {
            repack(live);
        }
        int batch = Math.min(MOST_BATCH, 4 * (asking.length / (8 * context.threads()) + 1));
        Blocks.of(asking.length, batch)
                .forEach(
                        context,
                        PointPanels.Scratch::new,
                        (scratch, from, to) -> search(Arrays.copyOfRange(asking, from, to), nearest, gaps, scratch));
    }

    private void search(int[] batch, int[] nearest, float[] gaps, PointPanels.Scratch scratch) {
        Tile rows = Tile.zeros(batch.length, packed.columns());
        float[] least = new float[batch.length];
        for (int i = 0; i < batch.length; i++) {
            packed.tile(batch[i], batch[i] + 1).copyTo(rows.rowRange(i, i + 1));
            least[i] = Float.POSITIVE_INFINITY;
        }
        int[] places = new int[DistanceKernels.SPAN];
        panels.sweep(rows, Sampling.all(batch.length), batch.length, scratch, (i, first, width, cells, at) -> {
            int own = placeOf[batch[i]];
            if (own >= first && own < first + width) {
                cells[at + own - first] = Float.POSITIVE_INFINITY;
            }
            DISTANCES.divideBySums(cells, at, width, inverseSizes[own], inverseSizes, first);
            float gap = DISTANCES.least(cells, at, width);
            if (gap < least[i]) {
                least[i] = gap;
                DISTANCES.placesWithin(cells, at, width, gap, places);
                nearest[batch[i]] = clusterAt[first + places[0]];
                gaps[batch[i]] = gap;
            }
        });
    }

    @Override
    public double distance(int first, int second, float gap) {
        double factor = 2 / (1.0 / sizes[first] + 1.0 / sizes[second]);
        return Math.sqrt(factor) * Math.sqrt(Doubles.squaredDistance(centroids[first], centroids[second]));
    }

    @Override
    public void merge(Links links, int from, int to, Context context) {
        for (int link = from; link < to; link++) {
            int kept = links.firsts[link];
            int gone = links.seconds[link];
            sizes[kept] += sizes[gone];
            Doubles.addScaled(-1, centroids[kept], centroids[gone]);
            Doubles.addScaled((double) sizes[gone] / sizes[kept], centroids[gone], centroids[kept]);
            frame.pack(new double[][] {centroids[kept]}).copyTo(packed.tile(kept, kept + 1));
            put(kept);
            panels.clear(placeOf[gone]);
        }
    }
}
