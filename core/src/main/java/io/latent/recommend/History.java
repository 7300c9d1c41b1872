package io.latent.recommend;

import io.latent.data.SparseMatrix;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What one user has rated, in the order of the items' numbers: a view of a row of cells.
 *
 * @param user the user's number, or -1 for one whom the fit did not see
 */
record History(SparseMatrix cells, int row, int user) {
    static History of(int user, int itemCount, int[] items, float[] cells) {
        return new History(SparseMatrix.ofRows(itemCount, new int[] {0, items.length}, items, cells), 0, user);
    }

    int size() {
        return cells.start(row + 1) - cells.start(row);
    }

    int item(int place) {
        return cells.index(cells.start(row) + place);
    }

    float cell(int place) {
        return cells.value(cells.start(row) + place);
    }

    /** Returns an item's place, or -1 if the user has not rated it. */
    int find(int item) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (item(middle) < item) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < size() && item(low) == item ? low : -1;
    }

    /** Returns the history without the entries at some places. */
    History without(IntPredicate places) {
        int[] kept = IntStream.range(0, size()).filter(places.negate()).toArray();
        float[] keptCells = new float[kept.length];
        for (int place = 0; place < kept.length; place++) {
            keptCells[place] = cell(kept[place]);
            kept[place] = item(kept[place]);
        }
        return of(user, cells.columns(), kept, keptCells);
    }
}
