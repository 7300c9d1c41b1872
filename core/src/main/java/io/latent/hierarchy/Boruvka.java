package io.latent.hierarchy;

import static io.latent.kernels.DistanceKernels.DISTANCES;

import io.latent.data.Matrix;
import io.latent.data.internal.DisjointSets;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Leaves;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.Arrays;

/**
 * Boruvka's spanning tree (1926) for Euclidean rows: in each round every component takes its shortest edge out, so their
 * number at least halves. A row searches the tree of leaves only if neither its known neighbours nor a lower bound settle
 * it (after March, Ram and Gray, 2010). Lengths here are squared, float32 and in a frame.
 */
final class Boruvka {
    private static final int NONE = -1;
    // So few rows search first, to give the others of their component a bound.
    private static final int SCOUT_SPACING = 32;

    private final NeighborGraph graph;
    private final Context context;
    private final double scale;
    private final Leaves leaves;
    private final int[] order;
    private final DisjointSets sets;
    private final float[] cores;
    private final int[] components;
    // The component that holds all of a leaf, if one does.
    private final int[] owners;
    // For each row: the end and length of the shortest edge out that is known, and a length that none is under.
    private final int[] ends;
    private final float[] lengths;
    private final float[] floors;
    // For each component, the row with the shortest edge out that is known.
    private final int[] leaders;

    Boruvka(Matrix data, NeighborGraph graph, int k, Context context) {
        this.graph = graph;
        this.context = context;
        Frame frame = Frame.of(data, context);
        scale = frame.scale();
        leaves = new Leaves(frame.dense(data, context), context);
        order = leaves.order();
        int rows = order.length;
        sets = new DisjointSets(rows);
        components = new int[rows];
        owners = new int[leaves.count()];
        ends = Sampling.all(rows);
        lengths = new float[rows];
        leaders = new int[rows];
        cores = new float[rows];
        floors = new float[rows];
        for (int row = 0; row < rows; row++) {
            cores[row] = k == 1 ? 0 : toNeighbor(row, k - 2);
            // This bounds the edges to rows that are not among the known neighbours.
            floors[row] = toNeighbor(row, graph.k() - 1);
        }
    }

    private float toNeighbor(int row, int rank) {
        return (float) Doubles.square(graph.distance(row, rank) * scale);
    }

    /** Returns the edges, with their heights still to be measured. */
    Links run() {
        Links links = new Links(order.length);
        while (!links.isComplete()) {
            startRound();
            search(SCOUT_SPACING);
            search(1);
            for (int leader : leaders) {
                // Edges that would close a ring are all of one length, so any of them may go.
                if (leader != NONE && sets.join(leader, ends[leader])) {
                    links.add(leader, ends[leader], 0);
                }
            }
            context.progress("linking", links.count(), order.length - 1);
        }
        return links;
    }

    private void startRound() {
        Arrays.setAll(components, sets::find);
        Arrays.fill(leaders, NONE);
        for (int place = 0; place < order.length; place++) {
            int row = order[place];
            int leaf = place / Leaves.SIZE;
            owners[leaf] = place % Leaves.SIZE == 0 || owners[leaf] == components[row] ? components[row] : NONE;
            if (components[ends[row]] == components[row]) {
                tryNeighbors(row);
            }
            propose(row);
        }
    }

    private void tryNeighbors(int row) {
        ends[row] = row;
        lengths[row] = Float.POSITIVE_INFINITY;
        for (int rank = 0; rank < graph.k() && lengths[row] > cores[row]; rank++) {
            int other = graph.neighbor(row, rank);
            if (components[other] != components[row]) {
                offer(row, other, toNeighbor(row, rank));
            }
        }
    }

    private void offer(int row, int other, float squaredDistance) {
        float length = Math.max(squaredDistance, Math.max(cores[row], cores[other]));
        if (length < lengths[row]) {
            lengths[row] = length;
            ends[row] = other;
        }
    }

    private void propose(int row) {
        if (lengths[row] < shortestOut(row)) {
            leaders[components[row]] = row;
        }
    }

    private float shortestOut(int row) {
        int leader = leaders[components[row]];
        return leader == NONE ? Float.POSITIVE_INFINITY : lengths[leader];
    }

    /** Searches from every so-manyth of the rows that might still beat their component's shortest edge. */
    private void search(int spacing) {
        int[] open = Arrays.stream(order)
                .filter(row -> floors[row] < shortestOut(row))
                .toArray();
        int[] asking = new int[(open.length + spacing - 1) / spacing];
        float[] bounds = new float[asking.length];
        for (int i = 0; i < asking.length; i++) {
            asking[i] = open[i * spacing];
            bounds[i] = shortestOut(asking[i]);
        }
        Blocks.of(asking.length, Leaves.BATCH)
                .forEach(
                        context,
                        () -> leaves.new Sweep(asking.length),
                        (sweep, from, to) ->
                                sweep.run(leaves.points(), asking, from, to, new Search(asking, bounds, from)));
        for (int i = 0; i < asking.length; i++) {
            floors[asking[i]] = bounds[i];
            // A leader's own length may have just fallen, which keeps it the leader unless another's fell further.
            propose(asking[i]);
        }
    }

    /** Lowers each asking row's bound to its shortest edge out, if that is under it. */
    private final class Search implements Leaves.Visitor {
        private final int[] asking;
        private final float[] bounds;
        private final int from;
        private final int[] places = new int[Leaves.SIZE];

        Search(int[] asking, float[] bounds, int from) {
            this.asking = asking;
            this.bounds = bounds;
            this.from = from;
        }

        @Override
        public float reach(int i, int leaf) {
            int row = asking[from + i];
            return owners[leaf] == components[row] || bounds[from + i] <= floors[row] ? 0 : bounds[from + i];
        }

        @Override
        public void accept(int i, int first, int width, float[] cells, int at) {
            int row = asking[from + i];
            float bound = Math.min(Float.MAX_VALUE, bounds[from + i]);
            int count = DISTANCES.placesWithin(cells, at, width, bound, places);
            for (int hit = 0; hit < count; hit++) {
                int other = order[first + places[hit]];
                if (components[other] != components[row] && cores[other] < bound) {
                    offer(row, other, cells[at + places[hit]]);
                }
            }
            bounds[from + i] = Math.min(bounds[from + i], lengths[row]);
        }
    }
}
