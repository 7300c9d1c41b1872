package io.latent.search;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.kernels.PointPanels;
import io.latent.kernels.Tile;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Rows sorted into lists by k-means, with each list's codes packed for scanning (Sivic and Zisserman, 2003). Immutable. */
final class InvertedFile {
    static final int TILE_ROWS = 64;

    private static final int SAMPLE_ROWS_PER_LIST = 64;
    private static final int ITERATIONS = 10;

    private final SearchSpace space;
    private final Sketch sketch;
    private final int[] labels;
    private final int[][] members;
    private final PointPanels[] codes;
    private final double[][] means;
    private final PointPanels centres;

    /** Packs rows whose lists are known. */
    InvertedFile(SearchSpace space, Sketch sketch, double[][] means, int[] labels, Context context) {
        int lists = means.length;
        double cells = (double) labels.length * (space.rows().columns() + sketch.width());
        Memory.require(4 * cells, "an index of " + Words.count(labels.length, "row"));
        this.space = space;
        this.sketch = sketch;
        this.labels = labels;
        members = group(labels, lists);
        codes = new PointPanels[lists];
        this.means = means;
        centres = PointPanels.of(Tiles.of(means));
        Blocks.of(lists, 1)
                .forEach(
                        context,
                        () -> Tile.zeros(TILE_ROWS, space.width()),
                        (scratch, list, end) -> pack(list, scratch));
    }

    static int usualLists(int rows) {
        return Math.max(1, (int) Math.min(1.5 * Math.sqrt(rows), rows / 32.0));
    }

    static InvertedFile build(SearchSpace space, int lists, SplittableRandom random, Context context) {
        Sketch sketch = Sketch.fit(space, random, context);
        int rows = space.rows().rows();
        int[] sample = Sampling.uniformly(rows, (int) Math.min(rows, (long) SAMPLE_ROWS_PER_LIST * lists), random);
        // Random seeds follow the density, which gives lists of like size.
        KMeansModel clusters = KMeans.of(lists)
                .seeding(KMeans.Seeding.RANDOM)
                .relocate(false)
                .restarts(1)
                .maxIterations(ITERATIONS)
                .seed(random.nextLong())
                .fit(encode(space, sketch, sample, context), context);
        return filled(space, sketch, clusters.centres(), context);
    }

    private static InvertedFile filled(SearchSpace space, Sketch sketch, double[][] means, Context context) {
        int[] labels = nearestLists(space, sketch, PointPanels.of(Tiles.of(means)), context);
        return new InvertedFile(space, sketch, means, labels, context);
    }

    private static FloatMatrix encode(SearchSpace space, Sketch sketch, int[] picks, Context context) {
        FloatMatrix codes = FloatMatrix.zeros(picks.length, sketch.width(), context);
        Blocks.of(picks.length, TILE_ROWS)
                .forEach(
                        context,
                        () -> Tile.zeros(TILE_ROWS, space.width()),
                        (scratch, from, to) ->
                                sketch.encodeForRouting(space, picks, from, to, scratch, codes.tile(from, to)));
        return codes;
    }

    private static int[] nearestLists(SearchSpace space, Sketch sketch, PointPanels centres, Context context) {
        int[] rows = Sampling.all(space.rows().rows());
        int[] lists = Sampling.all(centres.count());
        int[] labels = new int[rows.length];
        record Worker(Tile places, Tile codes, Candidates nearest, PointPanels.Scratch scratch) {}
        Supplier<Worker> workers = () -> new Worker(
                Tile.zeros(TILE_ROWS, space.width()),
                Tile.zeros(TILE_ROWS, sketch.width()),
                new Candidates(TILE_ROWS, 1, null).among(lists),
                new PointPanels.Scratch());
        Blocks.of(rows.length, TILE_ROWS).forEach(context, workers, (worker, from, to) -> {
            sketch.encodeForRouting(space, rows, from, to, worker.places, worker.codes);
            worker.nearest.clear();
            centres.sweep(worker.codes, rows, to - from, worker.scratch, worker.nearest);
            for (int i = 0; i < to - from; i++) {
                worker.nearest.of(i).cut();
                labels[from + i] = worker.nearest.of(i).id(0);
            }
        });
        return labels;
    }

    /** Returns the file of other rows, with the same sketch and centres. */
    InvertedFile refilled(Matrix rows, Context context) {
        return filled(new SearchSpace(rows, space.metric(), space.frame(), context), sketch, means, context);
    }

    /** Returns the places in the labels of each label, in rising order. */
    private static int[][] group(int[] labels, int count) {
        int[] sizes = new int[count];
        for (int label : labels) {
            sizes[label]++;
        }
        int[][] groups = new int[count][];
        Arrays.setAll(groups, label -> new int[sizes[label]]);
        for (int place = labels.length - 1; place >= 0; place--) {
            groups[labels[place]][--sizes[labels[place]]] = place;
        }
        return groups;
    }

    private void pack(int list, Tile scratch) {
        int[] rows = members[list];
        codes[list] = new PointPanels(rows.length, sketch.width());
        Tile tile = Tile.zeros(Math.min(rows.length, TILE_ROWS), sketch.width());

        for (int from = 0; from < rows.length; from += TILE_ROWS) {
            int to = Math.min(rows.length, from + TILE_ROWS);
            sketch.encodeRows(space, rows, from, to, scratch, tile);
            for (int i = from; i < to; i++) {
                codes[list].set(i, tile.data(), tile.start(i - from));
            }
        }
    }

    SearchSpace space() {
        return space;
    }

    Sketch sketch() {
        return sketch;
    }

    int rows() {
        return labels.length;
    }

    int lists() {
        return members.length;
    }

    /** Returns each row's list, not a copy. */
    int[] labels() {
        return labels;
    }

    int[] members(int list) {
        return members[list];
    }

    PointPanels codes(int list) {
        return codes[list];
    }

    /** Returns whether codes rank rows only roughly. */
    boolean isLossy() {
        return sketch.shortens() || space.isBlurred();
    }

    /** Returns the lists' centres among the codes, not a copy. */
    double[][] means() {
        return means;
    }

    PointPanels centres() {
        return centres;
    }
}
