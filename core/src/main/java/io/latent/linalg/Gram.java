package io.latent.linalg;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Doubles;
import io.latent.data.Frame;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.GramKernels;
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
        private static final int TILE_ROWS = 32;
        private static final int RUNS = 16;

        private final Matrix data;
        private final Frame frame;
        private final Context context;
        private final Deque<Tile> spareTiles = new ConcurrentLinkedDeque<>();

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
            for (int first = 0; first < vectors.rows(); first += Panels.WIDTH) {
                int end = Math.min(vectors.rows(), first + Panels.WIDTH);
                Tile columns = Tile.zeros(size(), Panels.WIDTH);
                vectors.rowRange(first, end).transposeTo(columns);
                Tile.of(imagesOf(columns.data()), size(), Panels.WIDTH)
                        .columnRange(0, end - first)
                        .transposeTo(images.rowRange(first, end));
            }
        }

        private float[] imagesOf(float[] columns) {
            return Blocks.of(data.rows(), TILE_ROWS)
                    .inRunsOf(data.rows() / RUNS + 1)
                    .reduce(
                            context,
                            () -> new float[columns.length],
                            (sums, from, to) -> add(columns, sums, from, to),
                            (sums, more) -> VECTORS.addScaled(1, more, 0, sums, 0, sums.length));
        }

        private void add(float[] columns, float[] sums, int from, int to) {
            Tile scratch = Objects.requireNonNullElseGet(
                    spareTiles.poll(), () -> Tile.zeros(Math.min(TILE_ROWS, data.rows()), size()));
            GramKernels.GRAMS.addImages(frame.tile(data, from, to, scratch), columns, sums);
            spareTiles.push(scratch);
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
