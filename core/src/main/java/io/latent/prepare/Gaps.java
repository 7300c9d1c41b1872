package io.latent.prepare;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The missing cells of one table's numbers, and the rows that remain.
 *
 * @param kept the rows that remain, or null if all do
 */
record Gaps(int @Nullable [] kept, boolean anyToFill, List<String> notes) {
    /** Takes the table that the numbers come from, and whether gaps are to be left for a method that takes them. */
    static Gaps of(
            Matrix numbers,
            Table table,
            List<String> names,
            Preparation.Missing policy,
            boolean leave,
            Context context) {
        if (Double.isFinite(numbers.largestMagnitude(context))) {
            return new Gaps(null, false, List.of());
        }
        int[] kept = new int[numbers.rows()];
        int keptCount = 0;
        long filled = 0;
        BitSet filledColumns = new BitSet();
        BitSet gaps = new BitSet();
        double[] cells = new double[numbers.columns()];
        for (int row = 0; row < numbers.rows(); row++) {
            numbers.copyRow(row, cells);
            gaps.clear();
            for (int column = 0; column < cells.length; column++) {
                if (!Double.isFinite(cells[column])) {
                    requireAllowed(cells[column], table, row, names.get(column), policy);
                    gaps.set(column);
                }
            }
            if (gaps.isEmpty() || (policy != Preparation.Missing.DROP && gaps.cardinality() < cells.length)) {
                kept[keptCount++] = row;
                filled += gaps.cardinality();
                filledColumns.or(gaps);
            }
        }
        List<String> notes = new ArrayList<>();
        if (filled > 0) {
            String how = policy == Preparation.Missing.MEDIAN ? "with the column's median" : "from the rest of the row";
            List<String> where = filledColumns.stream().mapToObj(names::get).toList();
            String cellCount = Words.count(filled, "missing cell");
            String done = leave ? "Left " + cellCount + " out of the loss" : "Filled " + cellCount + " " + how;
            notes.add(done + ", in " + Words.list(where) + ".");
        }
        int dropped = numbers.rows() - keptCount;
        if (dropped > 0) {
            String why = policy == Preparation.Missing.DROP ? "a missing cell" : "no number to go on";
            notes.add("No result for " + Words.count(dropped, "row") + " with " + why + ".");
        }
        return new Gaps(dropped == 0 ? null : Arrays.copyOf(kept, keptCount), filled > 0 && !leave, notes);
    }

    private static void requireAllowed(double value, Table table, int row, String column, Preparation.Missing policy) {
        if (Double.isInfinite(value)) {
            throw InvalidInputException.of(
                    "%s, column '%s' is infinite: empty the cell, or leave the column out with --ignore",
                    table.place(row), column);
        }
        if (policy == Preparation.Missing.ERROR) {
            throw InvalidInputException.of(
                    "%s, column '%s' is missing: --missing estimate, median or drop would handle it",
                    table.place(row), column);
        }
    }

    Matrix keptRows(Matrix numbers) {
        return kept == null ? numbers : numbers.select(kept);
    }
}
