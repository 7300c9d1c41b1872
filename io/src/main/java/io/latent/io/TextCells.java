package io.latent.io;

import io.latent.data.internal.CodedTexts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that threads collect as text. A short text that comes again, as ids and categories do, is decoded once by each. */
final class TextCells {
    private static final int LONGEST_REMEMBERED = 32;
    private static final int MOST_SLOTS = 1 << 19;

    private final int[] codes;
    // A row that is never set has the first text.
    private final List<String> texts = new ArrayList<>(List.of(""));

    TextCells(int rows) {
        codes = new int[rows];
    }

    /** Returns the cells, once every thread has finished. */
    CodedTexts toList() {
        return new CodedTexts(texts.toArray(new String[0]), codes);
    }

    private synchronized int add(String text) {
        texts.add(text);
        return texts.size() - 1;
    }

    /** One thread's hash table from bytes to codes. A key is the bytes themselves if they fit, and else their hash. */
    final class Writer {
        private static final int LONGEST_KEY = Long.BYTES - 1;

        private long[] keys = new long[16];
        private int[] known = new int[keys.length];
        private byte[][] spellings = new byte[keys.length][];
        private int size;

        /** Sets a row to the scanner's last cell. */
        void set(int row, byte[] bytes, CellScanner scanner) {
            int length = scanner.to - scanner.from;
            if (length > 0) {
                long key = length > LONGEST_REMEMBERED ? 0 : keyOf(bytes, scanner.from, scanner.to);
                codes[row] = key == 0 ? add(scanner.text()) : codeOf(key, bytes, scanner);
            }
        }

        /** Returns 0 for bytes with a quote, whose text depends on how the cell is enclosed. */
        private static long keyOf(byte[] bytes, int from, int to) {
            boolean fits = to - from <= LONGEST_KEY;
            long factor = fits ? 1 << Byte.SIZE : 0x100_0000_01b3L;
            long key = 1;
            for (int at = from; at < to; at++) {
                if (bytes[at] == '"') {
                    return 0;
                }
                key = key * factor + (bytes[at] & 0xff);
            }
            return fits ? key : key | Long.MIN_VALUE;
        }

        private int codeOf(long key, byte[] bytes, CellScanner scanner) {
            int slot = slotOf(key);
            if (keys[slot] == 0) {
                int code = add(scanner.text());
                remember(key, code, key > 0 ? null : Arrays.copyOfRange(bytes, scanner.from, scanner.to));
                return code;
            }
            boolean same = key > 0
                    || Arrays.equals(spellings[slot], 0, spellings[slot].length, bytes, scanner.from, scanner.to);
            return same ? known[slot] : add(scanner.text());
        }

        private int slotOf(long key) {
            int slot = (int) ((key * 0x9e37_79b9_7f4a_7c15L) >>> Long.numberOfLeadingZeros(keys.length - 1L));
            while (keys[slot] != 0 && keys[slot] != key) {
                slot = (slot + 1) & (keys.length - 1);
            }
            return slot;
        }

        private void remember(long key, int code, byte @Nullable [] spelling) {
            if (2 * size == keys.length && keys.length < MOST_SLOTS) {
                grow();
            }
            if (2 * size < keys.length) {
                int slot = slotOf(key);
                keys[slot] = key;
                known[slot] = code;
                spellings[slot] = spelling;
                size++;
            }
        }

        private void grow() {
            long[] oldKeys = keys;
            int[] oldCodes = known;
            byte[][] oldSpellings = spellings;
            keys = new long[2 * oldKeys.length];
            known = new int[keys.length];
            spellings = new byte[keys.length][];
            size = 0;
            for (int slot = 0; slot < oldKeys.length; slot++) {
                if (oldKeys[slot] != 0) {
                    remember(oldKeys[slot], oldCodes[slot], oldSpellings[slot]);
                }
            }
        }
    }
}
