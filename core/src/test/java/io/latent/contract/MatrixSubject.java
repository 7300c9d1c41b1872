package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Categories;
import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.evaluate.Agreement;
import io.latent.linalg.internal.Tiles;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Reconstructor;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.model.Transformer;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Matrices. An algorithm may set {@code rows} and {@code columns}, and declare {@code approximate-placement} (new rows
 * land only near their fitted places), {@code needs-origin} (a shift changes its answer), {@code chaotic} (rounding grows
 * into another answer, as sound as the first) or {@code symmetric} (it takes a symmetric matrix).
 */
final class MatrixSubject implements Subject<Matrix> {
    private static final Context CONTEXT = Context.defaults();

    @Override
    public Matrix ordinary(Terms terms) {
        return Matrix.of(rows(terms.number("rows", 2_600), terms));
    }

    private static double[][] rows(int count, Terms terms) {
        double[][] rows = Datasets.blobs(
                        new int[] {count / 2, count / 3, count - count / 2 - count / 3},
                        terms.number("columns", 7),
                        6,
                        1)
                .rows();
        for (double[] row : rows) {
            // Unequal spreads and a skew give the decompositions directions to find.
            Arrays.setAll(
                    row, column -> (row[column] + 0.02 * Math.pow(row[column], 3) / (column + 1)) / (1 + 0.1 * column));
        }
        return terms.declares("symmetric") ? products(rows) : rows;
    }

    @Override
    public Map<String, Matrix> awkward(Terms terms) {
        int columns = terms.number("columns", 7);
        double[][] rows = Datasets.normal(60, columns, 2);
        Map<String, Matrix> inputs = new LinkedHashMap<>();
        inputs.put(
                "duplicate rows",
                Matrix.of(rows)
                        .select(IntStream.range(0, 60).map(row -> row % 2).toArray()));
        inputs.put("all rows alike", Matrix.of(Datasets.map(rows, cell -> 14.62)));
        inputs.put("all zero", Matrix.of(new double[60][columns]));
        inputs.put("one row", Matrix.of(rows[0]));
        inputs.put("two rows", Matrix.of(rows[0], rows[1]));
        inputs.put("no rows", DoubleMatrix.zeros(0, columns));
        inputs.put("one column", Matrix.of(Datasets.normal(60, 1, 3)));
        inputs.put("more columns than rows", Matrix.of(Datasets.normal(5, 40, 4)));
        inputs.put("a constant column", changed(rows, row -> row[1] = 3));
        inputs.put("low rank", changed(rows, row -> Arrays.setAll(row, column -> row[0] * (column + 1))));
        inputs.put("a giant row", changed(rows, row -> row[0] *= Arrays.equals(row, rows[7]) ? 1e12 : 1));
        inputs.put("a missing cell", changed(rows, row -> row[2] = row[0] > 1 ? Double.NaN : row[2]));
        inputs.put("an infinite cell", changed(rows, row -> row[2] = row[0] > 1 ? Double.POSITIVE_INFINITY : row[2]));
        inputs.put("sparse", SparseMatrix.copyOf(Matrix.of(Datasets.map(rows, cell -> cell > 0.8 ? cell : 0))));
        inputs.put("float32", Datasets.floats(rows));
        if (terms.declares("symmetric")) {
            for (String name : List.of("duplicate rows", "all rows alike", "all zero", "one row", "low rank")) {
                inputs.put(
                        name + ", squared", Matrix.of(products(inputs.get(name).toArray())));
            }
        }
        return inputs;
    }

    private static double[][] products(double[][] rows) {
        return Tiles.toDoubles(Tiles.timesTransposed(Tiles.of(rows), Tiles.of(rows)));
    }

    private static Matrix changed(double[][] rows, Consumer<double[]> change) {
        double[][] copy = Doubles.copy(rows);
        Arrays.stream(copy).forEach(change);
        return Matrix.of(copy);
    }

    @Override
    public Object contents(Matrix data) {
        return Arrays.deepToString(data.toArray());
    }

    @Override
    public Map<String, double[][]> outputs(Model model, Matrix data, Context context) {
        MatrixModel rowModel = (MatrixModel) model;
        Map<String, double[][]> outputs = new LinkedHashMap<>();
        for (Output output : rowModel.outputs()) {
            outputs.put(
                    output.name(),
                    rowModel.apply(data, output, context).toMatrix().toArray());
        }
        if (model instanceof Sampler sampler) {
            outputs.put("SAMPLE", sampler.sample(20, 1, context).toArray());
        }
        return outputs;
    }

    @Override
    public void checkResult(Fitted<?> fitted, Matrix data, Terms terms) {
        MatrixModel model = (MatrixModel) fitted.model();
        Table applied = model.apply(data, model.defaultOutput(), CONTEXT);
        assertThat(fitted.result().names()).isEqualTo(applied.names());
        double allowed = terms.declares("approximate-placement") ? 0.1 : 1e-5;
        assertThat(difference(fitted.result(), applied))
                .as("fitted against applied")
                .isLessThanOrEqualTo(allowed);
    }

    @Override
    public void checkOneAtATime(Model model, Matrix data, Terms terms) {
        outputs(model, data, CONTEXT).forEach((name, batch) -> {
            for (int row : name.equals("SAMPLE") ? new int[0] : Sampling.evenly(data.rows(), 25)) {
                double[] cells = data.row(row);
                double[] alone = switch (Output.valueOf(name)) {
                    case PREDICT ->
                        ((MatrixModel) model)
                                .labelTable(new int[] {((Predictor) model).predict(cells)})
                                .toMatrix()
                                .row(0);
                    case PROBABILITIES -> ((Probabilistic) model).probabilities(cells);
                    case TRANSFORM -> ((Transformer) model).transform(cells);
                    case RECONSTRUCT -> ((Reconstructor) model).reconstruct(cells);
                    case SCORE -> new double[] {((Scorer) model).score(cells)};
                };
                assertThat(alone).as(name).containsExactly(batch[row], within(1e-5 * Doubles.largestMagnitude(batch)));
            }
        });
    }

    @Override
    public void checkScales(Estimator<Matrix, ?, ?> estimator, Terms terms) {
        checkScales(rows -> estimator.fitted(rows, CONTEXT).result(), terms);
    }

    void checkScales(Function<Matrix, Table> fit, Terms terms) {
        // On a grid of 2^-20, each of these changes is exact.
        double[][] rows = Datasets.map(
                rows(Math.min(600, terms.number("rows", 600)), terms), cell -> Math.rint(cell * 0x1p20) / 0x1p20);
        Table usual = fit.apply(Matrix.of(rows));
        Map<String, DoubleUnaryOperator> changes = new LinkedHashMap<>();
        changes.put("tiny", cell -> cell * 0x1p-70);
        changes.put("huge", cell -> cell * 0x1p70);
        if (!terms.declares("needs-origin")) {
            changes.put("far from zero", cell -> cell + 0x1p30);
        }
        changes.forEach((name, change) -> {
            Table result = fit.apply(Matrix.of(Datasets.map(rows, change)));
            assertThat(result.toMatrix().largestMagnitude(CONTEXT))
                    .as(name)
                    .isFinite()
                    .isPositive();
            if (!terms.declares("chaotic")) {
                assertThat(likeness(usual, result)).as(name).isGreaterThan(0.99);
            }
        });
    }

    @Override
    public Matrix ofSize(int multiple, Terms terms) {
        return Matrix.of(rows(multiple * terms.number("rows", 2_600), terms));
    }

    private static boolean isLabels(Table result) {
        return ((NumberColumn) result.columns().get(0)).whole();
    }

    /** Returns the share of labels that differ, or the size of the difference relative to the size of the values. */
    private static double difference(Table a, Table b) {
        double[][] first = a.toMatrix().toArray();
        double[][] second = b.toMatrix().toArray();
        double gap = 0;
        double size = 0;
        for (int row = 0; row < first.length; row++) {
            gap += isLabels(a)
                    ? (first[row][0] == second[row][0] ? 0 : 1)
                    : Doubles.squaredDistance(first[row], second[row]);
            size += isLabels(a) ? 1 : Doubles.dot(first[row], first[row]);
        }
        return isLabels(a) ? gap / size : Math.sqrt(gap / size);
    }

    /** Returns the agreement of two labellings, or the least correlation of two results' columns. */
    private static double likeness(Table a, Table b) {
        assertThat(b.names()).isEqualTo(a.names());
        if (isLabels(a)) {
            return Agreement.of(
                            Categories.of(a.columns().get(0)).codes(),
                            Categories.of(b.columns().get(0)).codes())
                    .adjustedRandIndex();
        }
        return a.names().stream()
                .mapToDouble(name -> Doubles.dot(centred(a.numbers(name)), centred(b.numbers(name))))
                .min()
                .orElseThrow();
    }

    private static double[] centred(NumberColumn column) {
        double mean = Doubles.sum(column.toArray()) / column.rows();
        return Doubles.normalised(
                Arrays.stream(column.toArray()).map(value -> value - mean).toArray());
    }
}
