package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a column is, judged by its name and its cells. */
public enum ColumnRole {
    NUMBER,
    /** Numbers that name rows and measure nothing: a customer number, or a row index. */
    IDENTIFIER,
    TEXT,
    EMPTY;

    // Fewer rows than this may count up by chance.
    private static final int SHORTEST_INDEX = 10;

    /** Loaded only for a table that has names. */
    private static final class Names {
        static final Pattern IDENTIFIER = Pattern.compile(
                "(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|row ?names?|row|unnamed: \\d+|__index_level_\\d+__)|.*[a-z](ID|Id)");

        private Names() {}
    }

    public static ColumnRole of(Column column, Table table) {
        if (isEmpty(column)) {
            return EMPTY;
        }
        if (!(column instanceof NumberColumn numbers)) {
            return TEXT;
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

    private static boolean isNamedAsIdentifier(NumberColumn column) {
        return Names.IDENTIFIER.matcher(column.name()).matches()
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
