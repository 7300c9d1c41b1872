package io.latent.io;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Writes Parquet, with text as strings, labels and counts as 64-bit integers, and missing cells as nulls. */
final class ParquetWriter {
    private enum Type {
        VARCHAR,
        BIGINT,
        FLOAT,
        DOUBLE
    }

    private ParquetWriter() {}

    static void write(Table table, Path path, Context context) throws IOException {
        List<Type> types = table.columns().stream().map(ParquetWriter::typeOf).toList();
        try (Connection connection = DuckDb.open(context);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE result (" + schema(table, types) + ")");
            try (DuckDBAppender appender =
                    connection.unwrap(DuckDBConnection.class).createAppender("result")) {
                for (int row = 0; row < table.rows(); row++) {
                    appender.beginRow();
                    for (int place = 0; place < types.size(); place++) {
                        append(table.columns().get(place), types.get(place), row, appender);
                    }
                    appender.endRow();
                }
            }
            try (PreparedStatement copy =
                    connection.prepareStatement("COPY result TO ? (FORMAT parquet, USE_TMP_FILE false)")) {
                copy.setString(1, path.toAbsolutePath().toString());
                copy.execute();
            }
        } catch (SQLException failed) {
            throw new IOException(DuckDb.reason(failed));
        }
    }

    /** Names that differ only in letter case get a number, as neither DuckDB nor Spark can tell them apart. */
    private static String schema(Table table, List<Type> types) {
        StringJoiner schema = new StringJoiner(", ");
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int place = 0; place < types.size(); place++) {
            String name = Table.claimName(table.columns().get(place).name(), taken);
            schema.add(DuckDb.identifier(name) + " " + types.get(place));
        }
        return schema.toString();
    }

    private static Type typeOf(Column column) {
        if (!(column instanceof NumberColumn numbers)) {
            return Type.VARCHAR;
        }
        if (numbers.whole() || isSpeltAsIntegers(numbers)) {
            return Type.BIGINT;
        }
        return numbers.matrix() instanceof DoubleMatrix ? Type.DOUBLE : Type.FLOAT;
    }

    private static boolean isSpeltAsIntegers(NumberColumn column) {
        int[] filled = IntStream.range(0, column.rows())
                .filter(row -> !column.isMissing(row))
                .toArray();
        return column.spellings() != null
                && filled.length > 0
                && !column.spelling(filled[0]).contains(".")
                && Arrays.stream(filled)
                        .mapToDouble(column::get)
                        .allMatch(value -> value % 1 == 0 && Math.abs(value) < 0x1p53);
    }

    private static void append(Column column, Type type, int row, DuckDBAppender appender) throws SQLException {
        if (column.isMissing(row)) {
            appender.appendNull();
            return;
        }
        switch (type) {
            case VARCHAR -> appender.append(column.text(row));
            case BIGINT -> appender.append((long) ((NumberColumn) column).get(row));
            case FLOAT -> appender.append((float) ((NumberColumn) column).get(row));
            case DOUBLE -> appender.append(((NumberColumn) column).get(row));
        }
    }
}
