package io.latent.spark;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A column that a model adds to a DataFrame, and the output that fills it. */
record ResultColumn(String name, Output output, DataType type) implements Serializable {
    /** The option that names each output's column. A model's main output is always written, and others if they are named. */
    static final Map<Output, Option<String>> OPTIONS = new java.util.EnumMap<>(Map.of(
            Output.PREDICT, option("prediction-col", "predictions"),
            Output.PROBABILITIES, option("probability-col", "probabilities"),
            Output.TRANSFORM, option("output-col", "transformed rows"),
            Output.RECONSTRUCT, option("reconstruction-col", "rebuilt rows"),
            Output.SCORE, option("score-col", "scores")));

    private static Option<String> option(String name, String content) {
        return Option.of(name, OptionType.TEXT, "Column to write the " + content + " to");
    }

    static Option<String> optionOf(Output output) {
        return Objects.requireNonNull(OPTIONS.get(output));
    }

    /**
     * Returns the columns that are asked for.
     *
     * @param given what the model can give, with its main output first
     */
    static List<ResultColumn> chosen(Options options, List<Output> given, DataType predictions) {
        List<ResultColumn> columns = new ArrayList<>();
        OPTIONS.forEach((output, option) -> {
            Optional<String> asked = options.declared().contains(option) ? options.find(option) : Optional.empty();
            if (asked.isPresent() && !given.contains(output)) {
                throw InvalidInputException.of(
                        "%s has nothing to write to %s", options.algorithm(), OptionParam.camelCase(option.name()));
            }
            if (asked.isPresent() || given.indexOf(output) == 0) {
                DataType type = switch (output) {
                    case PREDICT -> predictions;
                    case SCORE -> DataTypes.DoubleType;
                    case PROBABILITIES, TRANSFORM, RECONSTRUCT -> SQLDataTypes.VectorType();
                };
                columns.add(new ResultColumn(asked.orElse(option.name().replace("-col", "")), output, type));
            }
        });
        return columns;
    }

    /** Returns a schema with the columns added. A name that is taken is refused. */
    static StructType appended(StructType schema, List<ResultColumn> columns) {
        StructType longer = schema;
        for (ResultColumn column : columns) {
            if (Arrays.stream(longer.fieldNames()).anyMatch(column.name::equalsIgnoreCase)) {
                throw InvalidInputException.of(
                        "there is a column '%s' already: set %s to another name",
                        column.name,
                        OptionParam.camelCase(optionOf(column.output).name()));
            }
            longer = longer.add(column.name, column.type);
        }
        return longer;
    }

    /** Returns each row of a result as a cell of this column: null for a row that the model left out. */
    IntFunction<@Nullable Object> cells(Table result) {
        Column first = result.columns().get(0);
        if (type instanceof StringType) {
            return row -> first.isMissing(row) ? null : first.text(row);
        }
        Matrix numbers = Table.of(result.columns().stream()
                        .filter(NumberColumn.class::isInstance)
                        .toList())
                .toMatrix();
        if (type.equals(DataTypes.IntegerType)) {
            return row -> first.isMissing(row) ? null : (Object) (int) numbers.get(row, 0);
        }
        if (type.equals(DataTypes.DoubleType)) {
            return row -> first.isMissing(row) ? null : (Object) numbers.get(row, 0);
        }
        return row -> first.isMissing(row) ? null : Vectors.dense(numbers.row(row));
    }

    /** Returns a row with a cell from each result added. For a place of -1 they are null. */
    static Row extend(Row row, List<IntFunction<@Nullable Object>> results, int place) {
        @Nullable Object[] cells = new Object[row.length() + results.size()];
        for (int column = 0; column < row.length(); column++) {
            cells[column] = row.get(column);
        }
        for (int result = 0; place >= 0 && result < results.size(); result++) {
            cells[row.length() + result] = results.get(result).apply(place);
        }
        return RowFactory.create(cells);
    }
}
