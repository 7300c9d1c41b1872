package io.latent.io;

import io.latent.data.internal.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the rows under a table that are no part of it: remarks, and a row of totals. */
final class Footer {
    /** How many rows at the end of a file are looked at. */
    static final int SAMPLE_ROWS = 24;

    private static final Set<String> TOTALS = Set.of("total", "totals", "total:", "grand total", "sum");

    /**
     * One of the last rows that are not blank.
     *
     * @param afterBlank whether a blank row comes before it
     */
    record Row(String[] cells, boolean afterBlank) {}

    private Footer() {}

    /** Returns how many of the last rows to drop, and notes it. */
    static int length(List<Row> rows, int width, List<String> notes) {
        int remarks = rows.size();
        while (width > 1 && remarks > 1 && isRemark(rows.get(remarks - 1).cells())) {
            remarks--;
        }
        // A name with no numbers beside it is data, unless something sets it apart.
        int end = remarks;
        while (end < rows.size() && !standsApart(rows, end, width, remarks)) {
            end++;
        }
        if (end < rows.size()) {
            notes.add("Skipped " + Words.count(rows.size() - end, "row") + " of remarks under the table.");
        }
        if (width > 1
                && end > 2
                && isTotal(rows.get(end - 1).cells())
                && sumsUp(rows.get(end - 1).cells(), rows.subList(0, end - 1))) {
            notes.add("Skipped the row of totals under the table.");
            end--;
        }
        return rows.size() - end;
    }

    private static boolean isRemark(String[] cells) {
        return Layout.filled(cells) == 1 && Numeral.of(firstFilled(cells)) == null;
    }

    private static boolean standsApart(List<Row> rows, int row, int width, int remarks) {
        String[] cells = rows.get(row).cells();
        boolean underNumbers = Numeral.of(rows.get(remarks - 1).cells()[0]) != null && cells[0].contains(" ");
        // A lone word may be all that is left of a row that was cut short.
        boolean phrase = cells.length < width && !cells[0].matches("[\\p{L}\\p{N}][^ :]*");
        return rows.get(row).afterBlank() || phrase || underNumbers || cells[0].contains(": ");
    }

    private static boolean isTotal(String[] cells) {
        return TOTALS.contains(firstFilled(cells).toLowerCase(Locale.ROOT));
    }

    /** Tells totals from a row that is merely called so: no other is, and a third of its numbers top their columns. */
    private static boolean sumsUp(String[] totals, List<Row> before) {
        int numbers = 0;
        int largest = 0;
        for (int column = 0; column < totals.length; column++) {
            int place = column;
            double total = size(totals, place);
            numbers += total > 0 ? 1 : 0;
            largest += before.stream().allMatch(row -> size(row.cells(), place) < total) ? 1 : 0;
        }
        return 3 * largest >= numbers && before.stream().noneMatch(row -> isTotal(row.cells()));
    }

    private static double size(String[] cells, int column) {
        Numeral number = column < cells.length ? Numeral.of(cells[column].strip()) : null;
        return number == null
                ? 0
                : Math.abs(Double.isNaN(number.withPoint()) ? number.withComma() : number.withPoint());
    }

    private static String firstFilled(String[] cells) {
        for (String cell : cells) {
            if (!cell.isBlank()) {
                return cell.strip();
            }
        }
        return "";
    }
}
