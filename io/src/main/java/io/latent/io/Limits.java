package io.latent.io;

import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;

/** What a file may ask for. Each limit lies far above real use, and is there so that a damaged file fails quickly. */
final class Limits {
    static final int COLUMNS = DenseMatrix.MOST_COLUMNS;
    static final int SPARSE_COLUMNS = 5_000_000;
    static final int SPARSE_ROWS = 200_000_000;
    static final int ROWS = Integer.MAX_VALUE - 8;
    static final int CELL_BYTES = 16 << 20;
    static final int ROW_BYTES = 128 << 20;
    static final int NESTING = 64;

    private static final long ALWAYS_UNPACKED = 1L << 30;
    private static final int MOST_COMPRESSION = 200;

    private Limits() {}

    /** Returns a count of things, named in the plural, if it is within a limit. */
    static int require(double count, int limit, String things) {
        if (count > limit) {
            throw InvalidInputException.of("there are %,.0f %s, and the limit is %,d", count, things, limit);
        }
        return (int) count;
    }

    static void requireUnpackable(long packed, long unpacked) {
        if (unpacked > ALWAYS_UNPACKED && unpacked / MOST_COMPRESSION > packed) {
            throw InvalidInputException.of(
                    "the file unpacks to over 1 GB and over %d times its size, which is the limit. If that is meant, unpack it first",
                    MOST_COMPRESSION);
        }
    }

    /** Returns a user's text, cut to a length that suits a message. */
    static String excerpt(String text) {
        return text.length() <= 40 ? text : text.substring(0, 37) + "...";
    }
}
