package io.latent.data;

import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** The columns and values of a sparse matrix's entries, while they are being put in order. */
final class UnsortedEntries {
    private static final int BLOCK = 256;
    private static final int LARGE = 1 << 18;
    /** Reading this many words of a bit set costs about what sorting one entry does. */
    private static final int WORDS_PER_ENTRY = 64;

    int[] indices = {};
    float[] values = {};

    /** Fresh memory costs as much to clear as to fill, so large arrays are made side by side. */
    UnsortedEntries(int count, Context context) {
        Blocks.of(2, 1).forEach(count < LARGE ? context.threads(1) : context, (which, next) -> {
            if (which == 0) {
                indices = new int[count];
            } else {
                values = new float[count];
            }
        });
    }

    /** Sorts each row by column, and returns whether all went well: a row with a repeated column is spoilt. */
    boolean sortRows(int[] starts, int columns, Context context) {
        AtomicBoolean distinct = new AtomicBoolean(true);
        Blocks.of(starts.length - 1, BLOCK).forEach(context, () -> new Sorter(columns), (sorter, from, to) -> {
            for (int row = from; row < to && distinct.get(); row++) {
                if (!sorter.sort(starts[row], starts[row + 1])) {
                    distinct.set(false);
                }
            }
        });
        return distinct.get();
    }

    /** Spreads a row out over all columns, and collects it from left to right. For one thread. */
    private final class Sorter {
        private final float[] cells;
        private final long[] present;

        Sorter(int columns) {
            cells = new float[columns];
            present = new long[columns / Long.SIZE + 1];
        }

        boolean sort(int from, int to) {
            for (int entry = from; entry < to; entry++) {
                cells[indices[entry]] = values[entry];
                present[indices[entry] / Long.SIZE] |= 1L << indices[entry];
            }
            return to - from < present.length / WORDS_PER_ENTRY ? collectFew(from, to) : collect(from) == to;
        }

        private int collect(int from) {
            int entry = from;
            for (int word = 0; word < present.length; word++) {
                for (long bits = present[word]; bits != 0; bits &= bits - 1) {
                    int column = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                    indices[entry] = column;
                    values[entry++] = cells[column];
                }
                present[word] = 0;
            }
            return entry;
        }

        private boolean collectFew(int from, int to) {
            Arrays.sort(indices, from, to);
            boolean distinct = true;
            for (int entry = from; entry < to; entry++) {
                values[entry] = cells[indices[entry]];
                present[indices[entry] / Long.SIZE] = 0;
                distinct &= entry == from || indices[entry] != indices[entry - 1];
            }
            return distinct;
        }
    }
}
