package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of the users or of the items: their cells, which stay as they are, and what a fit has learnt of them so far. */
final class Shard implements Serializable {
    final Place place;
    final SparseMatrix cells;

    /** Their {@link Habits}, or null if those are not used. */
    @Nullable
    Tile features;

    Values values = new Values(Tile.zeros(0, 0), new float[0]);

    /** Which rows of its side a shard holds: {@code first}, {@code first + stride} and so on. */
    record Place(int number, int first, int stride, int rows) implements Serializable {
        int[] numbers() {
            return IntStream.range(0, rows).map(row -> first + row * stride).toArray();
        }

        /** Returns the shard's own rows for those of the side's that it holds. */
        int[] rowsAmong(int[] numbers) {
            return Arrays.stream(numbers)
                    .filter(each -> each >= first && (each - first) % stride == 0)
                    .map(each -> (each - first) / stride)
                    .filter(row -> row < rows)
                    .toArray();
        }
    }

    /** The factors and the bias of some rows. */
    record Values(Tile factors, float[] biases) implements Serializable {
        static Values zeros(int rows, int k) {
            return of(Factors.zeros(rows, k));
        }

        static Values of(Tile factors) {
            return new Values(factors, new float[factors.rows()]);
        }

        /** Returns a copy of the given rows. */
        Values select(int[] rows) {
            Values picked = of(Tile.zeros(rows.length, factors.columns()));
            for (int row = 0; row < rows.length; row++) {
                copyRow(rows[row], picked, row);
            }
            return picked;
        }

        /** Copies each row to its place among others. */
        void spread(int[] places, Values target) {
            for (int row = 0; row < places.length; row++) {
                copyRow(row, target, places[row]);
            }
        }

        private void copyRow(int row, Values target, int place) {
            Tile table = target.factors;
            System.arraycopy(factors.data(), factors.start(row), table.data(), table.start(place), table.columns());
            target.biases[place] = biases[row];
        }
    }

    Shard(Place place, SparseMatrix cells, @Nullable Tile features) {
        this.place = place;
        this.cells = cells;
        this.features = features;
    }

    Tile factors() {
        return values.factors;
    }

    /** Returns the same rows with other values. */
    Shard with(Values others) {
        Shard copy = new Shard(place, cells, features);
        copy.values = others;
        return copy;
    }

    /** Returns the shard's rows of a table that has all of its side's: the table itself, if the shard has them all. */
    Tile rowsOf(Tile table) {
        return table.rows() == place.rows ? table : Values.of(table).select(place.numbers()).factors;
    }
}
