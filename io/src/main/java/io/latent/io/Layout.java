package io.latent.io;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Where a table starts among the rows of a text file or a sheet, and what its columns are called.
 *
 * @param firstRow the first row of data, counting blank rows and titles
 * @param names a name for each column, made up where the file has none
 * @param given the columns that the file names
 * @param fewestCells how many cells a row must have: any after those come from trailing separators
 */
record Layout(int firstRow, List<String> names, BitSet given, int fewestCells, List<String> notes) {
    /** How many rows at the start of a file are looked at. */
    static final int SAMPLE_ROWS = 120;

    /** Takes the first rows, in which a blank row is one with no filled cell. */
    static Layout of(List<String[]> rows, ReadSettings settings) {
        HeaderSearch search = new HeaderSearch(rows, settings.missing());
        int header = search.find(settings.options().get(TableReader.HEADER));
        int firstRow = header >= 0 ? header + 1 : search.firstRowOfData();
        List<String> notes = new ArrayList<>();
        int titles = 0;
        for (String[] row : rows.subList(0, header >= 0 ? header : firstRow)) {
            titles += filled(row) > 0 ? 1 : 0;
        }
        if (titles > 0) {
            notes.add("Skipped " + Words.count(titles, "row") + " above the table.");
        }
        if (header >= 0 && search.isAllNumbers(header)) {
            notes.add("Took the first row's numbers as column names; --header no reads them as data.");
        }
        String[] cells = header < 0 ? new String[0] : aligned(rows.get(header), search);
        return named(firstRow, cells, search, notes);
    }

    /** Undoes NumPy's comment sign before a header, and R's lack of a name above its row names. */
    private static String[] aligned(String[] header, HeaderSearch search) {
        List<String> cells = new ArrayList<>(List.of(header));
        if (header[0].equals("#") && header.length == search.width() + 1) {
            cells.remove(0);
        } else if (header[0].startsWith("# ") && !header[0].startsWith("# of ")) {
            cells.set(0, header[0].substring(2));
        } else if (header.length == search.width() - 1 && search.hasRowNames()) {
            cells.add(0, "");
        }
        return cells.toArray(new String[0]);
    }

    private static Layout named(int firstRow, String[] cells, HeaderSearch search, List<String> notes) {
        int width = Math.max(search.width(), cells.length);
        if (cells.length > 0 && search.filledWidth() > cells.length) {
            throw InvalidInputException.of(
                    "the header has %s, and the rows have %s. Mend the header, pass over it with --skip, or name another --separator",
                    Words.count(cells.length, "name"), Words.count(search.filledWidth(), "cell"));
        }
        List<String> names = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        BitSet given = new BitSet();
        for (int column = 0; column < width; column++) {
            String name = column < cells.length ? cells[column].strip() : "";
            given.set(column, !name.isEmpty());
            // pandas and R leave the cell above their row labels empty.
            String madeUp = column == 0 && cells.length > 1 ? "index" : "column" + (column + 1);
            String wanted = name.isEmpty() ? madeUp : name;
            names.add(Table.claimName(taken.contains(wanted + "_9") ? wanted + "_" + (column + 1) : wanted, taken));
        }
        return new Layout(firstRow, names, given, given.isEmpty() ? search.filledWidth() : given.length(), notes);
    }

    static int filled(String[] row) {
        int count = 0;
        for (String cell : row) {
            count += cell.isBlank() ? 0 : 1;
        }
        return count;
    }

    int width() {
        return names.size();
    }

    /** Returns the table, less any column that has neither a name nor a cell if those are to be dropped. */
    Table table(List<Column> columns, boolean dropEmpty, IntFunction<String> places, List<String> laterNotes) {
        List<Column> kept = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            Column column = columns.get(place);
            if (given.get(place) || !dropEmpty || !isBlank(column)) {
                kept.add(given.isEmpty() ? column.named("column" + (kept.size() + 1)) : column);
            }
        }
        List<String> allNotes = new ArrayList<>(notes);
        allNotes.addAll(laterNotes);
        Table table = Table.of(kept).from(new Table.Origin(places, allNotes, false));
        return given.isEmpty() ? table.withoutNames() : table;
    }

    private static boolean isBlank(Column column) {
        for (int row = 0; row < column.rows(); row++) {
            if (!column.isMissing(row) || !column.spelling(row).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
