package io.latent.hierarchy;

import static io.latent.kernels.DistanceKernels.DISTANCES;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.kernels.DistanceKernels;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/**
 * Average and complete linkage, by Lance and Williams's (1967) updates of a table of all distances.
 *
 * <p>Updating a column would miss the cache at every cell, so a merge updates only its row. Any other row catches up on
 * the merges that it has missed when it is next read, while it is in cache, and on whichever thread reads it.
 */
final class TableClusters implements ReciprocalMerging.Clusters {
    private static final int BATCH = 4;
    private static final int CELLS_PER_LINE = 16;

    private final FloatMatrix table;
    private final double unit;
    private final boolean complete;
    private final int[] sizes;
    private final float[] zeros;
    // The merges so far: who stayed, who went, and each one's share of their rows.
    private final int[] kept;
    private final int[] gone;
    private final float[] keptShares;
    private final float[] goneShares;
    private final int[] mergesSeen;
    private int merges;

    TableClusters(DistanceTable distances, int[] sizes, boolean complete) {
        table = distances.cells();
        unit = distances.unit();
        this.complete = complete;
        this.sizes = sizes.clone();
        zeros = new float[table.columns()];
        kept = new int[sizes.length];
        gone = new int[sizes.length];
        keptShares = new float[sizes.length];
        goneShares = new float[sizes.length];
        mergesSeen = new int[sizes.length];
    }

    @Override
    public void findNearest(int[] asking, int[] live, int[] nearest, float[] gaps, Context context) {
        Blocks.of(asking.length, BATCH).forEach(context, () -> new int[DistanceKernels.SPAN], (places, from, to) -> {
            for (int i = from; i < to; i++) {
                int cluster = asking[i];
                catchUp(cluster);
                nearest[cluster] = leastOf(table.block(cluster), table.offset(cluster), places);
                gaps[cluster] = (float) table.get(cluster, nearest[cluster]);
            }
        });
    }

    private int leastOf(float[] cells, int offset, int[] places) {
        int bestSpan = 0;
        float best = Float.POSITIVE_INFINITY;
        for (int left = 0; left < table.columns(); left += places.length) {
            float least = DISTANCES.least(cells, offset + left, Math.min(places.length, table.columns() - left));
            if (least < best) {
                best = least;
                bestSpan = left;
            }
        }
        DISTANCES.placesWithin(
                cells, offset + bestSpan, Math.min(places.length, table.columns() - bestSpan), best, places);
        return bestSpan + places[0];
    }

    private void catchUp(int cluster) {
        float[] cells = table.block(cluster);
        int offset = table.offset(cluster);
        if (merges - mergesSeen[cluster] > zeros.length / CELLS_PER_LINE) {
            // One read in order brings the row into cache much sooner than so many scattered ones.
            DISTANCES.least(cells, offset, zeros.length);
        }
        for (int merge = mergesSeen[cluster]; merge < merges; merge++) {
            float first = cells[offset + kept[merge]];
            float second = cells[offset + gone[merge]];
            cells[offset + kept[merge]] =
                    complete ? larger(first, second) : keptShares[merge] * first + goneShares[merge] * second;
            cells[offset + gone[merge]] = Float.POSITIVE_INFINITY;
        }
        mergesSeen[cluster] = merges;
    }

    // Floats that are not negative are ordered as their bits are, and an integer maximum has no branch.
    private static float larger(float first, float second) {
        return Float.intBitsToFloat(Math.max(Float.floatToRawIntBits(first), Float.floatToRawIntBits(second)));
    }

    @Override
    public double distance(int first, int second, float gap) {
        return unit * gap;
    }

    @Override
    public void merge(Links links, int from, int to, Context context) {
        for (int merge = from; merge < to; merge++) {
            kept[merge] = links.firsts[merge];
            gone[merge] = links.seconds[merge];
            int size = sizes[kept[merge]] + sizes[gone[merge]];
            keptShares[merge] = (float) sizes[kept[merge]] / size;
            goneShares[merge] = (float) sizes[gone[merge]] / size;
            sizes[kept[merge]] = size;
        }
        Blocks.of(to - from, 1).forEach(context, (i, end) -> mergeRows(from + i));
        merges = to;
    }

    private void mergeRows(int merge) {
        catchUp(kept[merge]);
        catchUp(gone[merge]);
        float[] target = table.block(kept[merge]);
        float[] source = table.block(gone[merge]);
        int at = table.offset(kept[merge]);
        int from = table.offset(gone[merge]);
        if (complete) {
            for (int column = 0; column < zeros.length; column++) {
                target[at + column] = larger(target[at + column], source[from + column]);
            }
        } else {
            VECTORS.shiftAndScale(target, at, zeros, keptShares[merge], target, at, zeros.length);
            VECTORS.addScaled(goneShares[merge], source, from, target, at, zeros.length);
        }
    }
}
