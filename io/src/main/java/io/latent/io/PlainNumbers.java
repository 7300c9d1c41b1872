package io.latent.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.charset.StandardCharsets;

/** Reads numbers as programs write them, such as -12.5 and 1e-7, straight from bytes, and correctly rounded. */
final class PlainNumbers {
    // Up to this many digits, both the digits and the power of ten are exact doubles, so one division rounds correctly.
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final byte mark;

    /** Takes the decimal mark, or a zero to read integers alone. */
    PlainNumbers(char mark) {
        this.mark = (byte) mark;
    }

    /**
     * Stores the number that starts at a position, and returns where it ends, or -1 if there is none. An integer that a
     * double would alter, as it would 007, is none. Some byte that is no part of a number must follow.
     */
    int read(byte[] bytes, int start, double[] into, int place) {
        // The sign is as good as random, so it is handled without a branch.
        int negative = (((bytes[start] & 0xff) ^ '-') - 1) >>> 31;
        int first = start + negative;
        int at = first;
        long digits = 0;
        int digit;
        while ((digit = (char) (bytes[at] - '0')) < 10) {
            digits = 10 * digits + digit;
            at++;
        }
        int count = at - first;
        int decimals = 0;
        if (bytes[at] == mark) {
            int point = ++at;
            while ((digit = (char) (bytes[at] - '0')) < 10) {
                digits = 10 * digits + digit;
                at++;
            }
            decimals = at - point;
            count += decimals;
        } else if (count > EXACT_DIGITS || (count > 1 && bytes[first] == '0')) {
            return -1;
        }
        if (count == 0 || count > EXACT_DIGITS || (bytes[at] | 0x20) == 'e') {
            return count == 0 ? -1 : readLong(bytes, start, at, into, place);
        }
        long bits = Double.doubleToRawLongBits((double) digits / POWERS[decimals]);
        into[place] = Double.longBitsToDouble(bits | (long) negative << 63);
        return at;
    }

    private int readLong(byte[] bytes, int start, int endOfDigits, double[] into, int place) {
        int at = endOfDigits;
        if ((bytes[at] | 0x20) == 'e') {
            at += bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1;
            int first = at;
            while (bytes[at] >= '0' && bytes[at] <= '9') {
                at++;
            }
            if (at == first || at > first + 3) {
                return -1;
            }
        }
        into[place] = mark == ','
                ? JavaDoubleParser.parseDouble(
                        new String(bytes, start, at - start, StandardCharsets.US_ASCII).replace(',', '.'))
                : JavaDoubleParser.parseDouble(bytes, start, at - start);
        return at;
    }
}
