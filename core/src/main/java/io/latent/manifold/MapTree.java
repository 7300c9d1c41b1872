package io.latent.manifold;

import static io.latent.kernels.ForceKernels.GROUP;
import static io.latent.kernels.ForceKernels.STRIDE;

import io.latent.data.internal.Sampling;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/**
 * A k-d tree on the points of a map, in which a far cell acts as one heavy point (Barnes and Hut, 1986). Cells are cut
 * by count, so coincident points cost nothing extra, and each run of {@code GROUP} places is one cell. As the points
 * move, the cells can be measured again without being cut again.
 */
final class MapTree {
    private static final int LEAF = 8;
    private static final int CORNERS = 6;
    private static final int FEWEST_SHARED = 8192;
    // The tree is cut again once its leaves have grown this much.
    private static final double STALE = 1.2;
    // The kernel is smooth across a leaf this small, so its growth up to there costs nothing.
    private static final double SMALL = 0.2;

    private final int dimensions;
    // The row at each place, and its position and mass there.
    private final int[] rows;
    private final float[] points;
    // Cells are numbered depth first: a cell's first child follows it, and its second comes after all of the first.
    private final int[] firstPlace;
    private final int[] after;
    private final float[] centres;
    private final float[] boxes;
    private final float[] squaredSizes;
    private final int cells;
    private double extentWhenCut;

    /** Cuts a tree on positions that lie row after row. */
    MapTree(float[] positions, int dimensions, Context context) {
        this.dimensions = dimensions;
        rows = Sampling.all(positions.length / dimensions);
        points = new float[rows.length * STRIDE];
        cells = cellsFor(rows.length);
        firstPlace = new int[cells + 1];
        firstPlace[cells] = rows.length;
        after = new int[cells];
        centres = new float[cells * STRIDE];
        boxes = new float[cells * CORNERS];
        squaredSizes = new float[cells];
        update(positions, context);
    }

    int size() {
        return rows.length;
    }

    int dimensions() {
        return dimensions;
    }

    int row(int place) {
        return rows[place];
    }

    float coordinate(int place, int axis) {
        return points[place * STRIDE + axis];
    }

    /** Follows the points to new positions. Cutting again is never needed for accuracy, only for speed. */
    void update(float[] positions, Context context) {
        Blocks.of(rows.length, 8192).forEach(context, (from, to) -> gather(positions, from, to));
        if (extentWhenCut == 0 || measure(context) > STALE * extentWhenCut) {
            cut(0, 0, rows.length, context);
            extentWhenCut = measure(context);
        }
    }

    /** Measures every cell, and returns the sum of the leaves' sizes, which grows as their points drift apart. */
    private double measure(Context context) {
        Blocks.of(cells, 2048).forEach(context, this::measureLeaves);
        double extent = 0;
        for (int cell = cells - 1; cell >= 0; cell--) {
            if (isLeaf(cell)) {
                extent += SMALL + Math.sqrt(squaredSizes[cell]);
            } else {
                join(cell, cell + 1, after[cell + 1]);
            }
        }
        return extent;
    }

    private void gather(float[] positions, int from, int to) {
        for (int place = from; place < to; place++) {
            for (int axis = 0; axis < dimensions; axis++) {
                points[place * STRIDE + axis] = positions[rows[place] * dimensions + axis];
            }
            points[place * STRIDE + 3] = 1;
        }
    }

    /** Every leaf but the last is full, so a subtree's size is known before it is cut. */
    private static int cellsFor(int points) {
        return 2 * ((points + LEAF - 1) / LEAF) - 1;
    }

    private void cut(int cell, int from, int to, Context context) {
        firstPlace[cell] = from;
        after[cell] = cell + cellsFor(to - from);
        if (to - from <= LEAF) {
            return;
        }
        int middle = halve(cell, from, to);
        int[] children = {cell + 1, cell + 1 + cellsFor(middle - from)};
        if (to - from < FEWEST_SHARED || context.threads() == 1) {
            cut(children[0], from, middle, context);
            cut(children[1], middle, to, context);
        } else {
            int[] ends = {from, middle, to};
            Context half = context.threads(context.threads() / 2);
            Blocks.of(2, 1).forEach(context, (side, next) -> cut(children[side], ends[side], ends[next], half));
        }
    }

    /** Parts a cell's points across its longest side, and returns where the second part starts. */
    private int halve(int cell, int from, int to) {
        bound(from, to, boxes, cell * CORNERS);
        int axis = 0;
        for (int other = 1; other < dimensions; other++) {
            axis = side(cell, other) > side(cell, axis) ? other : axis;
        }
        int middle = from + firstPart(from, to, axis, boxes[cell * CORNERS + axis] + side(cell, axis) / 2);
        select(from, to - 1, middle, axis);
        return middle;
    }

    /** Returns a whole number of groups or leaves that ends near the midpoint, and leaves the tree shallow. */
    private int firstPart(int from, int to, int axis, float midpoint) {
        int below = 0;
        for (int place = from; place < to; place++) {
            below += Float.floatToRawIntBits(coordinate(place, axis) - midpoint) >>> 31;
        }
        int unit = to - from > GROUP ? GROUP : LEAF;
        int units = (to - from + unit - 1) / unit;
        int least = Math.max(1, units / 8);
        return unit * Math.max(least, Math.min(units - least, (below + unit / 2) / unit));
    }

    /** Hoare's selection: moves the lower points before the given place. */
    private void select(int first, int last, int place, int axis) {
        for (int low = first, high = last; low < high; ) {
            float pivot = coordinate(place, axis);
            int left = low;
            int right = high;
            while (left <= right) {
                while (coordinate(left, axis) < pivot) {
                    left++;
                }
                while (coordinate(right, axis) > pivot) {
                    right--;
                }
                if (left <= right) {
                    swap(left++, right--);
                }
            }
            low = right < place ? left : low;
            high = place < left ? right : high;
        }
    }

    private void swap(int a, int b) {
        int row = rows[a];
        rows[a] = rows[b];
        rows[b] = row;
        for (int axis = 0; axis < 3; axis++) {
            float value = points[a * STRIDE + axis];
            points[a * STRIDE + axis] = points[b * STRIDE + axis];
            points[b * STRIDE + axis] = value;
        }
    }

    /** Writes the box around some places: its three lowest coordinates, and then its three highest. */
    void bound(int from, int to, float[] box, int at) {
        for (int axis = 0; axis < dimensions; axis++) {
            int low = Integer.MAX_VALUE;
            int high = Integer.MIN_VALUE;
            for (int place = from; place < to; place++) {
                int bits = ordered(Float.floatToRawIntBits(coordinate(place, axis)));
                low = Math.min(low, bits);
                high = Math.max(high, bits);
            }
            box[at + axis] = Float.intBitsToFloat(ordered(low));
            box[at + 3 + axis] = Float.intBitsToFloat(ordered(high));
        }
    }

    /** Turns a float's bits into an int that is ordered as the float is, and back. Ints have the quicker minimum. */
    private static int ordered(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    private void measureLeaves(int fromCell, int toCell) {
        for (int cell = fromCell; cell < toCell; cell++) {
            if (isLeaf(cell)) {
                measureLeaf(cell, firstPlace[cell], firstPlace[cell + 1]);
            }
        }
    }

    private void measureLeaf(int cell, int from, int to) {
        bound(from, to, boxes, cell * CORNERS);
        for (int axis = 0; axis < dimensions; axis++) {
            float sum = 0;
            for (int place = from; place < to; place++) {
                sum += coordinate(place, axis);
            }
            centres[cell * STRIDE + axis] = sum / (float) (to - from);
        }
        finish(cell, (float) (to - from));
    }

    private void join(int cell, int a, int b) {
        float mass = centres[a * STRIDE + 3] + centres[b * STRIDE + 3];
        float share = centres[b * STRIDE + 3] / mass;
        for (int axis = 0; axis < dimensions; axis++) {
            float first = centres[a * STRIDE + axis];
            centres[cell * STRIDE + axis] = first + share * (centres[b * STRIDE + axis] - first);
            boxes[cell * CORNERS + axis] = Math.min(boxes[a * CORNERS + axis], boxes[b * CORNERS + axis]);
            boxes[cell * CORNERS + 3 + axis] = Math.max(boxes[a * CORNERS + 3 + axis], boxes[b * CORNERS + 3 + axis]);
        }
        finish(cell, mass);
    }

    private void finish(int cell, float mass) {
        centres[cell * STRIDE + 3] = mass;
        squaredSizes[cell] =
                side(cell, 0) * side(cell, 0) + side(cell, 1) * side(cell, 1) + side(cell, 2) * side(cell, 2);
    }

    private float side(int cell, int axis) {
        return boxes[cell * CORNERS + 3 + axis] - boxes[cell * CORNERS + axis];
    }

    private boolean isLeaf(int cell) {
        return after[cell] == cell + 1;
    }

    /** Lists the points and cells that together stand for the whole map, as seen from anywhere in a box. */
    void collect(float[] box, Tsne.Kernel kernel, float angle, Sources sources) {
        sources.clear();
        if (angle == 0) {
            sources.add(points, 0, rows.length);
            return;
        }
        for (int cell = 0; cell < cells; ) {
            if (kernel.isSmoothAcross(squaredSizes[cell], squaredGap(cell, box), angle * angle)) {
                sources.addOne(centres, cell);
                cell = after[cell];
            } else {
                if (isLeaf(cell)) {
                    sources.add(points, firstPlace[cell], firstPlace[cell + 1]);
                }
                cell++;
            }
        }
    }

    private float squaredGap(int cell, float[] box) {
        float x = gap(centres[cell * STRIDE], box[0], box[3]);
        float y = gap(centres[cell * STRIDE + 1], box[1], box[4]);
        float z = gap(centres[cell * STRIDE + 2], box[2], box[5]);
        return x * x + y * y + z * z;
    }

    /** Returns the distance from a value to a range, with no branch to mispredict. */
    private static float gap(float value, float low, float high) {
        return (Math.abs(value - low) + Math.abs(value - high) - (high - low)) / 2;
    }
}
