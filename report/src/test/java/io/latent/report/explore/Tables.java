package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.evaluate.Agreement;
import io.latent.report.page.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Made-up tables, and what the tests ask of their explorations. */
final class Tables {
    private Tables() {}

    /** Returns a table of measures whose cell is a function of its row and column. */
    static Table table(int rows, int columns, ToDoubleBiFunction<Integer, Integer> cell) {
        double[][] cells = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                cells[row][column] = cell.applyAsDouble(row, column);
            }
        }
        return Table.of(Matrix.of(cells), Table.numbered("x", 0, columns));
    }

    static Column text(String name, int rows, IntFunction<String> cell) {
        return new TextColumn(name, IntStream.range(0, rows).mapToObj(cell).toList());
    }

    static Column whole(String name, int rows, IntUnaryOperator cell) {
        return NumberColumn.of(name, IntStream.range(0, rows).map(cell).toArray());
    }

    /** Returns the adjusted Rand index of the clusters against each row's true group. */
    static double agreement(Overview found, IntUnaryOperator truth) {
        NumberColumn clusters = found.labels().numbers("cluster");
        int[] rows = IntStream.range(0, clusters.rows())
                .filter(row -> !clusters.isMissing(row))
                .toArray();
        return Agreement.of(
                        Arrays.stream(rows).map(row -> (int) clusters.get(row)).toArray(),
                        Arrays.stream(rows).map(truth).toArray())
                .adjustedRandIndex();
    }

    static String html(Page page) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        page.write(out);
        return out.toString(StandardCharsets.UTF_8);
    }
}
