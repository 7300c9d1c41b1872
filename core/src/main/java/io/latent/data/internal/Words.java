package io.latent.data.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Numbers and lists as messages and summaries show them, the same in every locale. */
public final class Words {
    private static final int LONGEST_LIST = 12;

    private Words() {}

    /** Returns "1 row" or "1,200 rows". The noun takes a plain s. */
    public static String count(long count, String noun) {
        return grouped(Long.toString(count)) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns "a, b and c", cut short after a dozen. */
    public static String list(List<String> items) {
        if (items.size() > LONGEST_LIST) {
            int shown = LONGEST_LIST - 2;
            return String.join(", ", items.subList(0, shown)) + " and " + (items.size() - shown) + " more";
        }
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** Returns a number to so many significant digits, or to the unit if that is more, with commas in thousands. */
    public static String number(double value, int digits) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (size >= 1e15 || (size != 0 && size < 1e-4)) {
            return String.format(Locale.ROOT, "%." + (digits - 1) + "e", value);
        }
        if (size >= Math.pow(10, digits)) {
            return grouped(Long.toString(Math.round(value)));
        }
        return grouped(BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString());
    }

    /** Returns one of a model's figures: a number, a text or a list of them. */
    public static String figure(Object value) {
        if (value instanceof List<?> items) {
            return list(items.stream().map(Words::figure).toList());
        }
        return value instanceof Number amount ? number(amount.doubleValue(), 5) : value.toString();
    }

    /** Returns whether a figure can be shown on one line: a map, a list of maps and an empty list cannot. */
    public static boolean fitsALine(Object value) {
        return value instanceof List<?> items
                ? !items.isEmpty() && !(items.get(0) instanceof Map)
                : !(value instanceof Map);
    }

    /** Returns a share as "42%", with more digits where it would otherwise read as none or all. */
    public static String percent(double share) {
        return number(100 * share, share > 0.995 ? 4 : 2) + "%";
    }

    private static String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain);
        int firstDigit = plain.startsWith("-") ? 1 : 0;
        for (int at = (plain.contains(".") ? plain.indexOf('.') : plain.length()) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
