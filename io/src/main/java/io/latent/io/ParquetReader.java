package io.latent.io;

import io.latent.data.Column;
import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Memory;
import io.latent.io.internal.Json;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;

/**
 * Reads a Parquet file, or a folder of them as Spark writes it. A list of numbers, or a dense Spark vector, becomes
 * columns such as embedding_1. Integers past 2^53, and whatever is not a number, become text.
 */
final class ParquetReader {
    private static final Pattern INTEGER = Pattern.compile("U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)");
    private static final Pattern REAL = Pattern.compile("FLOAT|DOUBLE|DECIMAL\\(\\d+,\\d+\\)");
    private static final Pattern SPARK_VECTOR =
            Pattern.compile("STRUCT\\(\"?type\"? TINYINT, \"?size\"? INTEGER, .*\"?values\"? DOUBLE\\[]\\)");
    private static final Pattern PANDAS_INDEX = Pattern.compile("\"index_columns\":\\s*\\[([^]]*)]");

    private enum Kind {
        FLOAT,
        DOUBLE,
        WHOLE,
        TEXT
    }

    /** A column of the result, and the SQL that gives it. */
    private record Field(String name, String sql, Kind kind) {}

    private final Connection connection;
    private final List<Path> files;
    private final String source;
    private final List<Field> fields = new ArrayList<>();

    private ParquetReader(Connection connection, List<Path> files, boolean partitioned) {
        this.connection = connection;
        this.files = files;
        source =
                " FROM read_parquet(" + fileList() + ", union_by_name = true, hive_partitioning = " + partitioned + ")";
    }

    static Table read(Path path, ReadSettings settings, Context context) throws IOException {
        List<Path> files = Files.isDirectory(path) ? partsOf(path) : List.of(path);
        boolean partitioned =
                Files.isDirectory(path) && path.relativize(files.get(0)).getNameCount() > 1;
        try (Connection connection = DuckDb.open(context)) {
            ParquetReader reader = new ParquetReader(connection, files, partitioned);
            reader.chooseFields(settings);
            return reader.load(context);
        } catch (SQLException broken) {
            throw new InvalidInputException("the Parquet data cannot be read: " + DuckDb.reason(broken), broken);
        }
    }

    private static List<Path> partsOf(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder, Limits.NESTING, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            List<Path> parts = all.filter(file -> Files.isRegularFile(file) && isPart(folder.relativize(file)))
                    .sorted()
                    .toList();
            if (parts.isEmpty()) {
                throw new InvalidInputException("this is a folder, and it has no Parquet file in it");
            }
            return parts;
        }
    }

    private static boolean isPart(Path relative) {
        for (Path name : relative) {
            if (name.toString().startsWith(".")
                    || (name.toString().startsWith("_") && !name.toString().contains("="))) {
                return false;
            }
        }
        return Format.named(relative.toString()).equals(Optional.of(Format.PARQUET));
    }

    private String fileList() {
        return "[" + String.join(", ", Collections.nCopies(files.size(), "?")) + "]";
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < files.size(); i++) {
            // DuckDB takes a path as a pattern, in which brackets make a character plain.
            statement.setString(i + 1, files.get(i).toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
        }
        return statement;
    }

    private String ask(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql);
                ResultSet answer = statement.executeQuery()) {
            return answer.next() ? Objects.requireNonNullElse(answer.getString(1), "") : "";
        }
    }

    private void chooseFields(ReadSettings settings) throws SQLException {
        Matcher stored = PANDAS_INDEX.matcher(
                ask("SELECT decode(value) FROM parquet_kv_metadata(" + fileList() + ") WHERE key = 'pandas'::BLOB"));
        // A range index is described there by an object, and has no column.
        String indices = stored.find() && !stored.group(1).contains("{") ? stored.group(1) : "";
        Map<String, String> types = new LinkedHashMap<>();
        try (PreparedStatement statement = prepare("SELECT *" + source + " LIMIT 0");
                ResultSet none = statement.executeQuery()) {
            ResultSetMetaData schema = none.getMetaData();
            for (int column = 1; column <= schema.getColumnCount(); column++) {
                types.put(schema.getColumnName(column), schema.getColumnTypeName(column));
            }
        }
        for (Map.Entry<String, String> column : types.entrySet()) {
            String name = column.getKey();
            boolean rowNumbers = name.startsWith("__index_level_")
                    && INTEGER.matcher(column.getValue()).matches();
            if (rowNumbers) {
                continue;
            }
            boolean label = indices.contains(Json.of(name)) || settings.keepsAsText(name, fields.size());
            addField(name, DuckDb.identifier(name), label ? "VARCHAR" : column.getValue());
        }
    }

    private void addField(String name, String sql, String type) throws SQLException {
        String item = type.endsWith("[]") ? type.substring(0, type.length() - 2) : "";
        if (SPARK_VECTOR.matcher(type).matches()
                && ask("SELECT min(" + sql + ".\"type\")" + source).equals("1")) {
            addField(name, sql + ".\"values\"", "DOUBLE[]");
        } else if (INTEGER.matcher(item).matches() || REAL.matcher(item).matches()) {
            addList(name, sql, item);
        } else if (REAL.matcher(type).matches()) {
            // By way of its digits, a decimal is rounded only once.
            fields.add(new Field(
                    name,
                    type.startsWith("DECIMAL") ? sql + "::VARCHAR" : sql,
                    type.equals("FLOAT") ? Kind.FLOAT : Kind.DOUBLE));
        } else if (INTEGER.matcher(type).matches() && fitsDouble(sql, type)) {
            fields.add(new Field(name, sql, Kind.WHOLE));
        } else {
            fields.add(new Field(name, sql, Kind.TEXT));
        }
    }

    private boolean fitsDouble(String sql, String type) throws SQLException {
        return !(type.endsWith("BIGINT") || type.endsWith("HUGEINT"))
                || !ask("SELECT max(abs(" + sql + "::DOUBLE)) >= " + (1L << 53) + source)
                        .equals("true");
    }

    private void addList(String name, String sql, String itemType) throws SQLException {
        String length =
                ask("SELECT CASE WHEN min(len(%1$s)) = max(len(%1$s)) THEN nullif(max(len(%1$s)), 0) END".formatted(sql)
                        + source);
        if (length.isEmpty()) {
            fields.add(new Field(name, sql, Kind.TEXT));
            return;
        }
        int count =
                Limits.require(fields.size() + Double.parseDouble(length), Limits.COLUMNS, "columns") - fields.size();
        for (int i = 1; i <= count; i++) {
            fields.add(new Field(
                    name + "_" + i, sql + "[" + i + "]", itemType.equals("FLOAT") ? Kind.FLOAT : Kind.DOUBLE));
        }
    }

    private Table load(Context context) throws SQLException {
        int rows = Limits.require(Double.parseDouble(ask("SELECT count(*)" + source)), Limits.ROWS, "rows");
        Memory.require(4.0 * rows * fields.size(), "a table of " + rows + " x " + fields.size());
        Map<Kind, Integer> counts = new HashMap<>();
        int[] slots = fields.stream()
                .mapToInt(field -> counts.merge(storedAs(field), 1, Integer::sum) - 1)
                .toArray();
        Store store = new Store(
                FloatMatrix.zeros(rows, counts.getOrDefault(Kind.FLOAT, 0), context),
                DoubleMatrix.zeros(rows, counts.getOrDefault(Kind.DOUBLE, 0), context),
                new String[counts.getOrDefault(Kind.TEXT, 0)][rows]);
        String list = fields.stream()
                .map(field -> field.sql + (field.kind == Kind.TEXT ? "::VARCHAR" : "::DOUBLE"))
                .collect(Collectors.joining(", "));
        int done = 0;
        try (PreparedStatement statement = prepare("SELECT " + list + source);
                DuckDBChunkedResult result =
                        statement.unwrap(DuckDBPreparedStatement.class).query()) {
            for (; result.nextChunk(); done += (int) result.chunk().rowCount()) {
                context.checkCancelled();
                for (int column = 0; column < slots.length; column++) {
                    store.copy(result.chunk().vector(column), fields.get(column).kind, slots[column], done);
                }
            }
        } catch (IllegalStateException | IndexOutOfBoundsException broken) {
            context.checkCancelled();
            throw new SQLException(DuckDb.reason(broken), broken);
        }
        if (done != rows) {
            throw new SQLException("it promises " + rows + " rows, and has " + done);
        }
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        fields.forEach(field ->
                columns.add(store.column(Table.claimName(field.name, taken), field.kind, slots[columns.size()])));
        return Table.of(columns);
    }

    private static Kind storedAs(Field field) {
        return field.kind == Kind.WHOLE ? Kind.DOUBLE : field.kind;
    }

    /** Where the cells go. Embeddings stay in float32, in one matrix that needs no copy. */
    private record Store(FloatMatrix floats, DoubleMatrix doubles, String[][] texts) {
        void copy(DuckDBReadableVector cells, Kind kind, int slot, int firstRow) {
            int count = (int) cells.rowCount();
            DenseMatrix matrix = kind == Kind.FLOAT ? floats : doubles;
            for (int row = 0; row < count; row++) {
                if (kind == Kind.TEXT) {
                    texts[slot][firstRow + row] = cells.isNull(row) ? "" : cells.getString(row);
                } else {
                    matrix.set(firstRow + row, slot, cells.getDouble(row, Double.NaN));
                }
            }
        }

        Column column(String name, Kind kind, int slot) {
            return kind == Kind.TEXT
                    ? TextColumn.of(name, texts[slot])
                    : new NumberColumn(name, kind == Kind.FLOAT ? floats : doubles, slot, kind == Kind.WHOLE);
        }
    }
}
