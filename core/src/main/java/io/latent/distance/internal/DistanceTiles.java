package io.latent.distance.internal;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/** Every squared distance from rows to centres, a row at a time, for a method that needs them all. */
public final class DistanceTiles {
    private static final int TILE_ROWS = 64;
    // A squared distance under this many times its possible error is worked out again, in double.
    private static final float DOUBT = 300;

    /** Takes one row's squared distances, in the data's own units. The array is used again for the next row. */
    @FunctionalInterface
    public interface RowConsumer {
        void accept(int row, double[] squaredDistances);
    }

    private final Points points;
    private final Centres centres;
    private final Tile products;
    private final double[] distances;

    /** Makes one thread's scratch space. */
    public DistanceTiles(Points points, Centres centres) {
        this.points = points;
        this.centres = centres;
        products =
                Tile.zeros(Math.min(TILE_ROWS, points.rows()), centres.panels().columns());
        distances = new double[centres.count()];
    }

    /** Visits every row, on several threads. */
    public static void forEachRow(Points points, Centres centres, Context context, RowConsumer consumer) {
        Blocks.of(points.rows(), 4 * TILE_ROWS)
                .forEach(
                        context,
                        () -> new DistanceTiles(points, centres),
                        (tiles, from, to) -> tiles.visit(from, to, consumer));
    }

    /** Visits a range of rows in order. It must start at a multiple of 64. */
    public void visit(int from, int to, RowConsumer consumer) {
        for (int top = from; top < to; top += TILE_ROWS) {
            int bottom = Math.min(to, top + TILE_ROWS);
            centres.panels().multiply(points.tile(top, bottom), products.rowRange(0, bottom - top));
            for (int row = top; row < bottom; row++) {
                finish(row, products.start(row - top));
                consumer.accept(row, distances);
            }
        }
    }

    private void finish(int row, int at) {
        float norm = points.norms()[row];
        float doubtful = DOUBT * points.errorOf(row, 0);
        double unit = 1 / Doubles.square(points.frame().scale());
        for (int centre = 0; centre < distances.length; centre++) {
            float squared = products.data()[at + centre] + centres.norms()[centre] + norm;
            distances[centre] = squared > doubtful ? squared * unit : centres.squaredDistance(points, row, centre);
        }
    }
}
