package io.latent.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it: 1,234.5, 1 234,5, (12), 5%, $3 or 3 €. It has a value under each decimal mark, which is
 * NaN if the text cannot be read that way.
 *
 * @param unit the currency or percent sign, or nothing
 * @param digits the number without its sign and unit
 */
record Numeral(double withPoint, double withComma, String unit, String digits) {
    private static final Set<String> CURRENCIES =
            Set.of("USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "US$", "R$", "A$", "C$", "kr", "zł");
    private static final String MINUS_SIGNS = "-−–";
    private static final String GROUP_MARKS = " \u00a0\u202f\u2009'’";
    private static final int LONGEST = 400;

    /** Returns the number that a cell spells, or null if it spells none. */
    static @Nullable Numeral of(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && !isDigit(cell.charAt(from))) {
            from++;
        }
        if (from == to || to > LONGEST) {
            return infinity(cell);
        }
        while (!isDigit(cell.charAt(to - 1))) {
            to--;
        }
        from -= from > 0 && ".,".indexOf(cell.charAt(from - 1)) >= 0 ? 1 : 0;
        to += to < cell.length() && cell.charAt(to) == '.' ? 1 : 0;
        return of(cell.substring(0, from), cell.substring(from, to), cell.substring(to));
    }

    private static @Nullable Numeral of(String before, String digits, String after) {
        StringBuilder rest = new StringBuilder();
        boolean bracketed = before.contains("(") && after.contains(")");
        int minuses = bracketed ? 1 : 0;
        String around = before + after;
        for (int at = 0; at < around.length(); at++) {
            char c = around.charAt(at);
            if (MINUS_SIGNS.indexOf(c) >= 0) {
                minuses++;
            } else if (!Character.isSpaceChar(c)
                    && !(c == '+' && at < before.length())
                    && !(bracketed && (c == '(' || c == ')'))) {
                rest.append(c);
            }
        }
        String unit = rest.toString();
        // A code that touches the digits, as in USD12 or EUR-3, is more likely part of a name.
        boolean touches = before.equals(unit) || before.equals(unit + "-");
        boolean named = CURRENCIES.contains(unit) && (unit.endsWith("$") || !touches);
        boolean signed = unit.length() == 1
                && (unit.equals("%") || Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL);
        if (minuses > 1 || !(unit.isEmpty() || named || signed)) {
            return null;
        }
        double sign = minuses == 1 ? -1 : 1;
        double withPoint = sign * value(digits, '.', ',', unit.equals("%"));
        double withComma = sign * value(digits, ',', '.', unit.equals("%"));
        return Double.isNaN(withPoint) && Double.isNaN(withComma)
                ? null
                : new Numeral(withPoint, withComma, unit, digits);
    }

    private static @Nullable Numeral infinity(String cell) {
        String word = cell.startsWith("-") || cell.startsWith("+") ? cell.substring(1) : cell;
        double value = cell.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity")
                ? new Numeral(value, value, "", word)
                : null;
    }

    private static double value(String digits, char decimal, char thousands, boolean percent) {
        StringBuilder plain = new StringBuilder();
        int at = 0;
        int group = 0;
        boolean grouped = false;
        for (; at < digits.length(); at++) {
            char c = digits.charAt(at);
            if (isDigit(c)) {
                plain.append(c);
                group++;
            } else if (c == thousands || GROUP_MARKS.indexOf(c) >= 0) {
                // India groups in twos above the last three digits.
                boolean fits = grouped ? group == 3 || (group == 2 && c == ',') : group >= 1 && group <= 3;
                if (!fits || plain.charAt(0) == '0') {
                    return Double.NaN;
                }
                grouped = true;
                group = 0;
            } else {
                break;
            }
        }
        if (grouped && group != 3) {
            return Double.NaN;
        }
        if (at < digits.length() && digits.charAt(at) == decimal) {
            int end = endOfDigits(digits, at + 1);
            plain.append('.').append(digits, at + 1, end);
            at = end;
        }
        String exponent = digits.substring(at);
        if (!exponent.isEmpty() && !isExponent(exponent)) {
            return Double.NaN;
        }
        // Shifting the exponent, unlike dividing, gives 12.3% the very bits of 0.123.
        return percent && exponent.isEmpty()
                ? JavaDoubleParser.parseDouble(plain.append("e-2"))
                : JavaDoubleParser.parseDouble(plain.append(exponent)) / (percent ? 100 : 1);
    }

    private static boolean isExponent(String text) {
        int first = text.length() > 1 && (text.charAt(1) == '-' || text.charAt(1) == '+') ? 2 : 1;
        return (text.charAt(0) == 'e' || text.charAt(0) == 'E')
                && text.length() > first
                && text.length() <= first + 3
                && endOfDigits(text, first) == text.length();
    }

    private static int endOfDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    double value(char decimalMark) {
        return decimalMark == ',' ? withComma : withPoint;
    }

    /** Returns whether the value depends on the decimal mark, as that of 1,234 does. */
    boolean isAmbiguous() {
        return !Double.isNaN(withPoint) && !Double.isNaN(withComma) && withPoint != withComma;
    }

    /** Returns whether there are digits alone. */
    boolean isInteger() {
        return unit.isEmpty() && endOfDigits(digits, 0) == digits.length();
    }

    /** Returns whether a double would lose some of it: leading zeros, or digits past 2^53. */
    boolean isCode() {
        return isInteger() && ((digits.length() > 1 && digits.charAt(0) == '0') || Math.abs(withPoint) >= 0x1p53);
    }
}
