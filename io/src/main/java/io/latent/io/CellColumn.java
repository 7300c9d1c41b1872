package io.latent.io;

import io.latent.data.Column;
import io.latent.data.TextColumn;
import io.latent.data.internal.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** Collects the cells of a column from a format that tells numbers from text. */
final class CellColumn {
    private final List<String> cells = new ArrayList<>();
    private final BitSet typed = new BitSet();

    int size() {
        return cells.size();
    }

    /** Sets a cell after all those that are set, and leaves any between them empty. */
    void set(int row, String cell, boolean isNumber) {
        while (cells.size() < row) {
            cells.add("");
        }
        cells.add(cell);
        typed.set(row, isNumber);
    }

    /** Gives each column its type. */
    static List<Column> typed(
            List<String> names, List<CellColumn> columns, int rows, ReadSettings settings, IntFunction<String> places) {
        Memory.require(16.0 * rows * columns.size(), "a table of " + rows + " x " + columns.size());
        Typing typing = new Typing(settings, true);
        List<RawColumn> raw = new ArrayList<>();
        for (CellColumn column : columns) {
            String[] cells = new String[rows];
            Arrays.setAll(cells, row -> row < column.size() ? column.cells.get(row) : "");
            raw.add(typing.survey(names.get(raw.size()), List.of(cells), column.typed));
        }
        List<Column> typed = new ArrayList<>();
        for (RawColumn column : raw) {
            typed.add(
                    settings.keepsAsText(column.name, typed.size())
                            ? new TextColumn(column.name, column.cells)
                            : typing.column(column, places));
        }
        return typed;
    }
}
