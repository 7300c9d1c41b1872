package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a column is, judged by its name and its cells. */
public enum ColumnRole {
    NUMBER,
    /** Numbers that name rows and measure nothing: a customer number, a postcode, or a row index. */
    IDENTIFIER,
    /** Dates and times, as text or as counts of seconds. */
    DATE,
    TEXT,
    EMPTY;

    // Fewer rows than this may count up by chance.
    private static final int SHORTEST_INDEX = 10;
    private static final int SHORTEST_CODE = 1000;

    /** Loaded only for a table that has names. */
    private static final class Names {
        static final Pattern IDENTIFIER = Pattern.compile(
                "(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|row ?names?|row|unnamed: \\d+|__index_level_\\d+__)|.*[a-z](ID|Id)"
                        + "|(?i:(customer|client|user|item|product|order|account|movie|passenger|patient|row)id)");
        static final Pattern CODE =
                Pattern.compile("(?i)(.*[ _.-])?(zip|(zip|post|postal)[ _.-]?code|(tele)?phone|sku|isbn"
                        + "|(phone|account|card|customer|order|invoice|serial)[ _.-]?(number|no))");
        static final Pattern DATE = Pattern.compile("(?i)(.*[ _.-])?(date|datetime|timestamp)");

        private Names() {}
    }

    public static ColumnRole of(Column column, Table table) {
        if (isEmpty(column)) {
            return EMPTY;
        }
        if (!(column instanceof NumberColumn numbers)) {
            return isDate(column) ? DATE : TEXT;
        }
        if (table.hasNames()
                && table.columns().size() > 1
                && Names.DATE.matcher(column.name()).matches()) {
            return DATE;
        }
        boolean mayIdentify = table.hasNames() && table.columns().size() > 1;
        return mayIdentify
                        && (isNamedAsIdentifier(numbers) || (table.indexOf(column.name()) == 0 && countsRows(numbers)))
                ? IDENTIFIER
                : NUMBER;
    }

    static boolean isEmpty(Column column) {
        for (int row = 0; row < column.rows(); row++) {
            if (!column.isMissing(row)) {
                return false;
            }
        }
        return true;
    }

    /** Judges by the first cell, since either way the column is only carried along. */
    private static boolean isDate(Column column) {
        int row = 0;
        while (column.isMissing(row)) {
            row++;
        }
        String cell = column.text(row);
        return Character.isDigit(cell.charAt(0)) && cell.matches("\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}([ T].*)?");
    }

    /** Returns whether a name is that of identifiers, among which words may well stand beside numbers. */
    static boolean namesIdentifiers(String name) {
        return Names.IDENTIFIER.matcher(name).matches();
    }

    private static boolean isNamedAsIdentifier(NumberColumn column) {
        // A flag such as has_phone is no code.
        boolean code = Names.CODE.matcher(column.name()).matches()
                && IntStream.range(0, column.rows()).anyMatch(row -> column.get(row) >= SHORTEST_CODE);
        return (code || namesIdentifiers(column.name()))
                && IntStream.range(0, column.rows()).allMatch(row -> column.isMissing(row) || column.get(row) % 1 == 0);
    }

    private static boolean countsRows(NumberColumn column) {
        double first = column.get(0);
        boolean counts = column.rows() >= SHORTEST_INDEX && (first == 0 || first == 1);
        for (int row = 1; counts && row < column.rows(); row++) {
            counts = column.get(row) == first + row;
        }
        return counts;
    }
}
