package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Ranks;
import io.latent.data.internal.Words;
import io.latent.evaluate.Agreement;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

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

    /** Returns the places that hold a label. */
    static int[] rowsOf(int[] labels, int label) {
        return IntStream.range(0, labels.length)
                .filter(row -> labels[row] == label)
                .toArray();
    }

    /** Returns how many rows have each value. */
    static double[] counts(Categories levels) {
        double[] counts = new double[levels.names().size()];
        Arrays.stream(levels.codes()).filter(code -> code >= 0).forEach(code -> counts[code]++);
        return counts;
    }

    /** Returns the numbers of the commonest values, the commonest first. */
    static int[] commonest(Categories levels, int most) {
        return Arrays.stream(Doubles.order(Doubles.scaled(-1, counts(levels))))
                .limit(most)
                .toArray();
    }

    /** Returns whether two categories are dependent, by a G-test. */
    static boolean goTogether(Categories first, Categories second) {
        return isBeyondChance(
                2
                        * first.codes().length
                        * Agreement.of(first.codes(), second.codes()).mutualInformation(),
                (double) first.names().size() * second.names().size());
    }

    /** Returns whether a chi-squared statistic lies about five standard deviations over its mean, or more. */
    static boolean isBeyondChance(double statistic, double freedom) {
        return statistic > freedom + 5 * Math.sqrt(2 * freedom);
    }

    /** Returns "80% have this (5% of the rest do)". */
    static String shareAgainstRest(double share, String what, double rest) {
        String elsewhere = rest == 0 ? "none" : rest < 0.01 ? "under 1%" : Words.percent(rest);
        return (share == 0 ? "none" : Words.percent(Math.min(1, share))) + " have " + what + " (" + elsewhere
                + " of the rest do)";
    }

    /** Returns a phrase of ours as a sentence. */
    static String sentence(String phrase) {
        return Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1) + ".";
    }

    /** Returns what a row has in a category: "island = Dream" or "no sex". */
    static String has(Column category, int row) {
        return category.isMissing(row) ? "no " + category.name() : has(category.name(), show(category, row));
    }

    static String has(String category, String value) {
        return category + " = " + value;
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
        return shortened(column.text(row));
    }

    /** Cuts long text short, and a hash shorter still, since nobody reads one. */
    static String shortened(String text) {
        if (text.length() >= 24 && text.chars().allMatch(HexFormat::isHexDigit)) {
            return text.substring(0, 8) + "…";
        }
        return text.codePointCount(0, text.length()) > 40
                ? text.substring(0, text.offsetByCodePoints(0, 39)) + "…"
                : text;
    }
}
