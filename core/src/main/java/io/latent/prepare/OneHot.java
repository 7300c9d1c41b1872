package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes categories as columns of 0 and 1.
 *
 * @param levels each categorical column's values, sorted
 */
record OneHot(List<List<String>> levels) {
    private static final int MOST_LEVELS = 10_000;

    static OneHot fit(List<Column> columns) {
        List<List<String>> levels = new ArrayList<>();
        for (Column column : columns) {
            Set<String> values = new TreeSet<>();
            for (int row = 0; row < column.rows() && values.size() <= MOST_LEVELS; row++) {
                values.add(column.text(row));
            }
            values.remove("");
            if (values.isEmpty() || values.size() >= MOST_LEVELS) {
                throw InvalidInputException.of(
                        "column '%s' cannot be categorical: it needs at least 1 and under %,d distinct values",
                        column.name(), MOST_LEVELS);
            }
            levels.add(List.copyOf(values));
        }
        return new OneHot(levels);
    }

    List<String> features(List<String> names) {
        List<String> features = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            for (String level : levels.get(i)) {
                features.add(names.get(i) + "=" + level);
            }
        }
        return features;
    }

    List<String> notes(List<String> names) {
        return names.isEmpty()
                ? List.of()
                : List.of("Encoded " + Words.list(names) + " as "
                        + Words.count(features(names).size(), "column") + " of 0 and 1.");
    }

    /** Returns the numbers followed by the encoded categories of the kept rows, and notes any values that are new. */
    Matrix append(Matrix numbers, List<Column> columns, int @Nullable [] kept, List<String> notes) {
        if (columns.isEmpty()) {
            return numbers;
        }
        int width = levels.stream().mapToInt(List::size).sum();
        SparseMatrix.Builder builder = SparseMatrix.builder();
        for (int i = 0, first = 0; i < columns.size(); first += levels.get(i++).size()) {
            int unknown = 0;
            for (int row = 0; row < numbers.rows(); row++) {
                String value = columns.get(i).text(kept == null ? row : kept[row]);
                int level = Collections.binarySearch(levels.get(i), value);
                if (level >= 0) {
                    builder.add(row, first + level, 1);
                }
                unknown += level < 0 && !value.isEmpty() ? 1 : 0;
            }
            if (unknown > 0) {
                notes.add("In " + Words.count(unknown, "row") + ", "
                        + columns.get(i).name()
                        + " has a value that the model never saw, which counts as none of its values.");
            }
        }
        Matrix encoded = builder.build(numbers.rows(), width);
        if (numbers instanceof DenseMatrix) {
            Context alone = Context.defaults().threads(1);
            encoded = Frame.atZero(encoded, alone).dense(encoded, alone);
        }
        return Table.of(numbers).append(Table.of(encoded)).toMatrix();
    }

    /** Returns each category's likeliest value, from the columns that follow the numbers. */
    List<Column> decode(Matrix prepared, int firstColumn, List<String> names) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0, first = firstColumn;
                i < names.size();
                first += levels.get(i++).size()) {
            String[] values = new String[prepared.rows()];
            for (int row = 0; row < values.length; row++) {
                double[] weights = Arrays.copyOfRange(
                        prepared.row(row), first, first + levels.get(i).size());
                values[row] = levels.get(i).get(Doubles.argMax(weights));
            }
            columns.add(TextColumn.of(names.get(i), values));
        }
        return columns;
    }

    void write(ModelState state) {
        for (int i = 0; i < levels.size(); i++) {
            state.put("levels-" + (i + 1), levels.get(i));
        }
    }

    static OneHot read(ModelState state, int columns) {
        return new OneHot(IntStream.rangeClosed(1, columns)
                .mapToObj(i -> state.strings("levels-" + i, ModelState.ANY))
                .toList());
    }
}
