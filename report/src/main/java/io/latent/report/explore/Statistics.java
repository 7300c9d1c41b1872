package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.Doubles;
import io.latent.data.NumberColumn;
import io.latent.data.Words;
import java.util.Arrays;
import java.util.List;

/** The few summaries of a column that descriptions are made from. Missing cells are left out of all of them. */
final class Statistics {
    private Statistics() {}

    static double[] sortedValues(NumberColumn column, int[] rows) {
        double[] values = new double[rows.length];
        int count = 0;
        for (int row : rows) {
            values[count] = column.get(row);
            count += Double.isNaN(values[count]) ? 0 : 1;
        }
        double[] observed = Arrays.copyOf(values, count);
        Arrays.sort(observed);
        return observed;
    }

    /** Returns the median, or NaN if there is no value. */
    static double median(double[] sorted) {
        return sorted.length == 0 ? Double.NaN : Doubles.quantile(sorted, 0.5);
    }

    /** Returns each cell's rank as a share, from -1/2 to 1/2. Equal cells share a rank, and a missing one stays NaN. */
    static double[] ranks(NumberColumn column, int[] rows) {
        double[] sorted = sortedValues(column, rows);
        double[] ranks = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            double value = column.get(rows[i]);
            ranks[i] = Double.isNaN(value)
                    ? value
                    : (below(sorted, value) + below(sorted, Math.nextUp(value))) / 2.0 / sorted.length - 0.5;
        }
        return ranks;
    }

    /** Returns how many of the sorted values are under a limit. */
    static int below(double[] sorted, double limit) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns a value as a person reads it: to three digits, and in millions or more if it is that large. */
    static String show(double value) {
        List<String> words = List.of("million", "billion", "trillion");
        int power = (int) Math.log10(Math.abs(value)) / 3;
        if (Double.isNaN(value)) {
            return "missing";
        }
        return power >= 2 && power <= 4
                ? Words.number(value / Math.pow(1000, power), 3) + " " + words.get(power - 2)
                : Words.number(value, 3);
    }

    /** Returns a cell as a person reads it. */
    static String show(Column column, int row) {
        if (column instanceof NumberColumn numbers
                && !column.isMissing(row)
                && column.text(row).length() > 7) {
            return show(numbers.get(row));
        }
        String text = column.text(row);
        return text.codePointCount(0, text.length()) > 40
                ? text.substring(0, text.offsetByCodePoints(0, 39)) + "…"
                : text;
    }
}
