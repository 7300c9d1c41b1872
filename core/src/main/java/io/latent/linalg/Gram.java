package io.latent.linalg;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Doubles;
import io.latent.data.Frame;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The operator A'A, which is never formed. Its eigenvalues are the squares of A's singular values. */
public final class Gram {
    private Gram() {}

    /** Returns the operator of a matrix's rows in a frame. Sparse rows stay sparse, wherever the origin is. */
    public static SymmetricOperator of(Matrix data, Frame frame, Context context) {
        return data instanceof SparseMatrix sparse
                ? new Sparse(sparse, frame, context)
                : new Dense(data, frame, context);
    }

    public static SymmetricOperator of(LinearOperator operator) {
        return new SymmetricOperator() {
            @Override
            public int size() {
                return operator.columns();
            }

            @Override
            public void apply(Tile vectors, Tile images) {
                Tile between = Tile.zeros(vectors.rows(), operator.rows());
                operator.times(vectors, between);
                images.fill(0);
                operator.transposeTimes(between, images);
            }
        };
    }

    /** Does both products on a tile of rows while it is in cache, so that the matrix is read once. */
    private static final class Dense implements SymmetricOperator {
        private static final int BLOCK_ROWS = 256;
        // Not a power of two, which would put every packed panel in the same cache set.
        private static final int TILE_ROWS = 88;
        private static final int PACKED_COLUMNS = 256;
        private static final int RUNS = 16;

        private final Matrix data;
        private final Frame frame;
        private final Context context;
        private final Panels packed = Panels.create();
        private final Deque<Scratch> spare = new ConcurrentLinkedDeque<>();

        private record Scratch(Tile rows, Panels panels) {}

        Dense(Matrix data, Frame frame, Context context) {
            this.data = data;
            this.frame = frame;
            this.context = context;
        }

        @Override
        public int size() {
            return data.columns();
        }

        @Override
        public double cost() {
            return 2.0 * data.rows() * data.columns();
        }

        @Override
        public void apply(Tile vectors, Tile images) {
            packed.packTransposed(vectors);
            Blocks.of(data.rows(), BLOCK_ROWS)
                    .inRunsOf(data.rows() / RUNS + 1)
                    .reduce(
                            context,
                            () -> Tile.zeros(images.rows(), size()),
                            this::add,
                            (sums, more) -> Tiles.addScaled(1, more, sums))
                    .copyTo(images);
        }

        private void add(Tile sums, int from, int to) {
            Scratch scratch = Objects.requireNonNullElseGet(
                    spare.poll(),
                    () -> new Scratch(Tile.zeros(Math.min(TILE_ROWS, data.rows()), size()), Panels.create()));
            for (int top = from; top < to; top += TILE_ROWS) {
                addTile(frame.tile(data, top, Math.min(to, top + TILE_ROWS), scratch.rows), scratch.panels, sums);
            }
            spare.push(scratch);
        }

        private void addTile(Tile rows, Panels panels, Tile sums) {
            Tile scores = Tiles.transposed(Tiles.times(rows, packed));
            for (int left = 0; left < size(); left += PACKED_COLUMNS) {
                int right = Math.min(size(), left + PACKED_COLUMNS);
                panels.pack(rows.columnRange(left, right)).multiplyAdd(scores, sums.columnRange(left, right));
            }
        }
    }

    /** The origin must be zero or the mean. Scores about the mean sum to zero, so only they need centring. */
    private static final class Sparse implements SymmetricOperator {
        private final StoredOperator matrix;
        private final StoredOperator transpose;
        private final Tile origin;
        private final boolean centred;
        private final Panels packedVectors = Panels.create();
        private final Panels packedScores = Panels.create();

        Sparse(SparseMatrix data, Frame frame, Context context) {
            SparseMatrix scaled = (SparseMatrix) Frame.atZero(data, context).apply(data, context);
            matrix = new StoredOperator(scaled, context);
            transpose = new StoredOperator(scaled.transpose(), context);
            origin = Tiles.of(new double[][] {Doubles.scaled(frame.scale(), frame.origin())});
            centred = Doubles.largestMagnitude(frame.origin()) > 0;
        }

        @Override
        public int size() {
            return transpose.size();
        }

        @Override
        public double cost() {
            return 2 * matrix.cost();
        }

        @Override
        public void apply(Tile vectors, Tile images) {
            packedVectors.packTransposed(vectors);
            float[] shift = centred ? Tiles.times(origin, packedVectors).data() : new float[0];
            Tile scores = matrix.forEachProduct(packedVectors, (from, part) -> {
                for (int row = 0; centred && row < part.rows(); row++) {
                    VECTORS.addScaled(-1, shift, 0, part.data(), part.start(row), shift.length);
                }
            });
            transpose.timesColumns(packedScores.pack(scores), images);
        }
    }
}
