package io.latent.spark.submit;

import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.model.internal.Lazy;
import io.latent.spark.LatentModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;

/** Parquet or CSV at a path. A CSV column stays text, exactly as it is spelt, unless it is used as numbers or times. */
final class DataFiles {
    private static final int HEAD_ROWS = 10_000;
    private static final String MISSING = "NA";

    private final Dataset<Row> asWritten;
    private final Supplier<Dataset<Row>> typed;

    DataFiles(SparkSession spark, String path) throws IOException {
        requirePresent(spark, path);
        asWritten = isCsv(path) ? csv(spark).csv(path) : spark.read().parquet(path);
        typed = Lazy.of(() -> isCsv(path)
                ? csv(spark)
                        .option("inferSchema", true)
                        .option("nullValue", MISSING)
                        .csv(path)
                : asWritten);
    }

    private static boolean isCsv(String path) {
        return path.matches("(?i).*\\.csv(\\.gz)?/?");
    }

    private static DataFrameReader csv(SparkSession spark) {
        return spark.read().option("header", true).option("escape", "\"").option("mode", "FAILFAST");
    }

    List<String> columns() {
        return List.of(asWritten.columns());
    }

    /** Returns the first rows, with a type for each column. */
    Table head() {
        List<Row> rows = typed.get().takeAsList(HEAD_ROWS);
        List<io.latent.data.Column> columns = new ArrayList<>();
        for (StructField field : typed.get().schema().fields()) {
            int place = columns.size();
            Stream<Optional<Object>> cells = rows.stream().map(row -> Optional.ofNullable(row.get(place)));
            columns.add(
                    field.dataType() instanceof NumericType
                            ? NumberColumn.of(
                                    field.name(),
                                    cells.mapToDouble(cell -> ((Number) cell.orElse(Double.NaN)).doubleValue())
                                            .toArray())
                            : new TextColumn(
                                    field.name(),
                                    cells.map(cell -> cell.orElse("").toString())
                                            .toList()));
        }
        return Table.of(columns);
    }

    /** Returns all rows, with the named columns in the types that their cells have. */
    Dataset<Row> withNumbers(List<String> names) {
        Map<String, Column> converted = new HashMap<>();
        for (StructField field : asWritten.schema().fields()) {
            if (names.contains(field.name()) && field.dataType() instanceof StringType) {
                DataType type = typed.get().schema().apply(field.name()).dataType();
                converted.put(
                        field.name(),
                        functions.nullif(column(field), functions.lit(MISSING)).cast(type));
            }
        }
        return asWritten.withColumns(converted);
    }

    /** Writes a folder of files. In CSV a vector becomes numbered columns. */
    static void write(Dataset<Row> data, String path) {
        if (!isCsv(path)) {
            data.write().parquet(path);
            return;
        }
        List<Column> columns = new ArrayList<>();
        for (StructField field : data.schema().fields()) {
            if (!field.dataType().equals(SQLDataTypes.VectorType())) {
                columns.add(column(field));
                continue;
            }
            List<Row> first =
                    data.select(column(field)).where(column(field).isNotNull()).takeAsList(1);
            Column cells = functions.when(
                    column(field).isNotNull(), org.apache.spark.ml.functions.vector_to_array(column(field), "float64"));
            for (int cell = 0;
                    !first.isEmpty() && cell < first.get(0).<Vector>getAs(0).size();
                    cell++) {
                columns.add(cells.getItem(cell).as(field.name() + (cell + 1)));
            }
        }
        data.select(columns.toArray(Column[]::new))
                .write()
                .options(Map.of(
                        "header",
                        "true",
                        "escape",
                        "\"",
                        "ignoreLeadingWhiteSpace",
                        "false",
                        "ignoreTrailingWhiteSpace",
                        "false"))
                .csv(path);
    }

    private static Column column(StructField field) {
        return functions.col("`" + field.name().replace("`", "``") + "`");
    }

    /** Throws unless a path, which may be a pattern, matches something. */
    static void requirePresent(SparkSession spark, String path) throws IOException {
        Path pattern = new Path(path);
        Object[] matches = pattern.getFileSystem(spark.sparkContext().hadoopConfiguration())
                .globStatus(pattern);
        if (matches == null || matches.length == 0) {
            throw InvalidInputException.of("there is no file %s", path);
        }
    }

    static void requireAbsent(SparkSession spark, String path) throws IOException {
        if (exists(spark, new Path(path))) {
            throw InvalidInputException.of("%s is there already: remove it, or name another folder", path);
        }
    }

    /** Throws if a path holds anything but a model, which alone may be replaced. */
    static void requireNoData(SparkSession spark, String path) throws IOException {
        try {
            if (exists(spark, new Path(path))) {
                LatentModel.open(spark, path);
            }
        } catch (InvalidInputException | IOException other) {
            throw new InvalidInputException(path + " is there already, and is not a model: name another file", other);
        }
    }

    private static boolean exists(SparkSession spark, Path path) throws IOException {
        return path.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(path);
    }
}
