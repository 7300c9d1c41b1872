package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.Doubles;
import io.latent.data.NumberColumn;
import io.latent.data.Ranks;
import io.latent.data.Words;
import io.latent.evaluate.Agreement;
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

    static double[] ranks(NumberColumn column, int[] rows) {
        return Ranks.of(column.select(rows).toArray());
    }

    /** Returns whether two categories are dependent, by a G-test at about five standard deviations. */
    static boolean goTogether(Categories first, Categories second) {
        double freedom = (double) first.names().size() * second.names().size();
        return 2
                        * first.codes().length
                        * Agreement.of(first.codes(), second.codes()).mutualInformation()
                > freedom + 5 * Math.sqrt(2 * freedom);
    }

    /** Returns a value as a person reads it, with enough digits to tell it from another, and in millions if it is large. */
    static String show(double value, double other) {
        List<String> words = List.of("million", "billion", "trillion");
        double closeness = Math.abs(value / (value - other));
        int digits = Double.isFinite(closeness) && closeness > 10 ? (int) Math.min(12, Math.log10(closeness) + 3) : 3;
        int power = (int) Math.log10(Math.abs(value)) / 3;
        return power >= 2 && power <= 4
                ? Words.number(value / Math.pow(1000, power), digits) + " " + words.get(power - 2)
                : Words.number(value, digits);
    }

    /** Returns a cell as a person reads it. */
    static String show(Column column, int row) {
        if (column instanceof NumberColumn numbers
                && !column.isMissing(row)
                && column.text(row).length() > 7) {
            return show(numbers.get(row), 0);
        }
        String text = column.text(row);
        return text.codePointCount(0, text.length()) > 40
                ? text.substring(0, text.offsetByCodePoints(0, 39)) + "…"
                : text;
    }
}
