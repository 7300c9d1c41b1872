package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What each row's nearest ordinary rows say of it: how surely it is in its group, how unusual it is, and where it lies on
 * a map that was drawn without it. Rows are those of the space.
 */
final class Neighborhoods {
    private static final int NEIGHBORS = 10;
    private static final int ROWS_AT_ONCE = 100_000;
    private static final int PLACING_NEIGHBORS = 4;

    private final Survey survey;
    private final Space space;
    private final Matrix reference;
    private final Matrix features;
    private final int count;
    private final double[] confidence;
    private final double[] anomaly;
    private final DenseMatrix places;

    private Neighborhoods(Survey survey, Space space) {
        this.survey = survey;
        this.space = space;
        reference = space.points().select(space.ordinary());
        features = space.prepared().matrix() instanceof DenseMatrix
                ? space.prepared().matrix()
                : space.points();
        count = Math.max(1, Math.min(NEIGHBORS, reference.rows() / 3));
        confidence = new double[features.rows()];
        anomaly = new double[features.rows()];
        places = FloatMatrix.zeros(features.rows(), 2);
    }

    static Neighborhoods of(Survey survey, Space space, int[] labels, MapLayout layout, long seed, Context context) {
        Neighborhoods result = new Neighborhoods(survey, space);
        int rows = labels.length;
        // Farther apart on the map than this, two neighbours lie on different islands.
        double reach = layout.flat() ? 0 : Doubles.square(layout.places().largestMagnitude(context) / 20);
        for (int first = 0; first < rows; first += ROWS_AT_ONCE) {
            int[] batch =
                    IntStream.range(first, Math.min(rows, first + ROWS_AT_ONCE)).toArray();
            NeighborGraph graph = result.graph(batch, seed, context.silent());
            Blocks.of(batch.length, 512).forEach(context, (from, to) -> {
                for (int i = from; i < to; i++) {
                    result.describe(batch[i], result.others(graph, i, batch[i]), labels);
                    result.places.setRow(
                            batch[i],
                            layout.flat()
                                    ? layout.places().row(batch[i])
                                    : result.place(graph, i, batch[i], layout.places(), reach));
                }
            });
            context.progress("comparing rows with their neighbours", first + batch.length, rows);
        }
        double[] sorted = Arrays.stream(space.ordinary())
                .mapToDouble(row -> result.anomaly[row])
                .filter(score -> score > 0)
                .sorted()
                .toArray();
        // Where most rows have near twins, the median is so small that it would make every other row a wonder.
        double typical =
                sorted.length == 0 ? 1 : Math.max(Statistics.median(sorted), Doubles.sum(sorted) / sorted.length / 2);
        Arrays.setAll(result.anomaly, row -> result.anomaly[row] / typical);
        return result;
    }

    private NeighborGraph graph(int[] rows, long seed, Context context) {
        return NeighborGraph.between(
                space.points().select(rows),
                reference,
                Math.min(reference.rows(), count + 1),
                Metric.EUCLIDEAN,
                seed,
                context);
    }

    /** Returns a row's nearest ordinary rows but itself. */
    private int[] others(NeighborGraph graph, int query, int row) {
        int[] others = new int[count];
        for (int rank = 0, found = 0; found < count; rank++) {
            others[found] = space.ordinary()[graph.neighbor(query, Math.min(rank, graph.k() - 1))];
            found += others[found] == row && rank < graph.k() ? 0 : 1;
        }
        return others;
    }

    private void describe(int row, int[] others, int[] labels) {
        int agreeing = 0;
        for (int other : others) {
            agreeing += labels[other] == labels[row] ? 1 : 0;
        }
        confidence[row] = (double) agreeing / others.length;
        double squares = 0;
        int observed = 0;
        for (double residual : residuals(features, row, others)) {
            if (!Double.isNaN(residual)) {
                squares += residual * residual;
                observed++;
            }
        }
        anomaly[row] = Math.sqrt(squares / observed);
    }

    /** Returns how far each cell is from its neighbours' mean. A cell that was filled in has NaN, and is never judged. */
    private double[] residuals(Matrix data, int row, int[] others) {
        double[] own = data.row(row);
        double[] residuals = new double[own.length];
        for (int other : others) {
            if (data instanceof DenseMatrix dense) {
                dense.addRow(other, -1.0 / others.length, own, residuals);
            } else {
                Doubles.addScaled(1.0 / others.length, own, residuals);
                ((SparseMatrix) data).addRow(other, -1.0 / others.length, residuals);
            }
        }
        boolean mayHaveGaps = !survey.byCategories()
                && data.equals(space.prepared().matrix())
                && !space.prepared().notes().isEmpty();
        for (int column = 0; mayHaveGaps && column < survey.measures().size(); column++) {
            residuals[column] =
                    survey.measures().get(column).isMissing(space.prepared().tableRow(row))
                            ? Double.NaN
                            : residuals[column];
        }
        return residuals;
    }

    private double[] place(NeighborGraph graph, int query, int row, Matrix known, double reach) {
        int own = Arrays.binarySearch(space.ordinary(), row);
        double[] nearest = known.row(own >= 0 ? own : graph.neighbor(query, 0));
        if (own >= 0 || graph.distance(query, 0) == 0) {
            return nearest;
        }
        double[] sum = new double[2];
        double total = 0;
        for (int rank = 0; rank < Math.min(PLACING_NEIGHBORS, graph.k()); rank++) {
            double[] place = known.row(graph.neighbor(query, rank));
            double weight = Doubles.squaredDistance(place, nearest) > reach
                    ? 0
                    : Math.pow(graph.distance(query, 0) / graph.distance(query, rank), 4);
            Doubles.addScaled(weight, place, sum);
            total += weight;
        }
        return Doubles.scaled(1 / total, sum);
    }

    /** Returns the share of each row's neighbours that are in its own group. */
    double[] confidence() {
        return confidence;
    }

    /** Returns how far each row's observed cells are from its neighbours', as a multiple of the median row's distance. */
    double[] anomaly() {
        return anomaly;
    }

    Matrix places() {
        return places;
    }

    /** Returns the most unusual rows, the most unusual first. */
    int[] mostUnusual(int most) {
        Shortlist shortlist = new Shortlist(most);
        for (int row = 0; row < anomaly.length; row++) {
            if (anomaly[row] > 0) {
                shortlist.offer((float) -anomaly[row], row);
            }
        }
        return IntStream.range(0, shortlist.sort()).map(shortlist::id).toArray();
    }

    /** Returns the cells that most set a row apart from its neighbours, in words and in the data's own units. */
    String explain(int row) {

        int[] others = others(graph(new int[] {row}, 0, Context.defaults().threads(1)), 0, row);
        int[] otherRows = Arrays.stream(others).map(space.prepared()::tableRow).toArray();
        if (survey.byCategories()) {
            return explainCategories(space.prepared().tableRow(row), otherRows);
        }
        double[] mildness = Arrays.stream(residuals(space.prepared().matrix(), row, others))
                .map(residual -> Double.isNaN(residual) ? 0 : -Math.abs(residual))
                .toArray();
        int[] order = Doubles.order(mildness);
        return Arrays.stream(order)
                .limit(2)
                .filter(column -> mildness[column] < mildness[order[0]] / 2)
                .mapToObj(survey.measures()::get)
                .map(column -> {
                    double value = column.get(space.prepared().tableRow(row));
                    double usual = Statistics.median(Statistics.sortedValues(column, otherRows));
                    String against = Double.isNaN(usual)
                            ? ""
                            : ", where similar rows have about " + Statistics.show(usual, value);
                    return column.name() + " is " + Statistics.show(value, usual) + against;
                })
                .collect(Collectors.joining("; "));
    }

    /** Names the values that the fewest of its neighbours share. The rows are the table's. */
    private String explainCategories(int row, int[] others) {
        List<String> used = space.prepared().model().columns();
        ToLongFunction<Column> sharing = column -> Arrays.stream(others)
                .filter(other -> column.text(other).equals(column.text(row)))
                .count();
        List<String> values = survey.categories().stream()
                .filter(column -> used.contains(column.name()))
                .sorted(Comparator.comparingLong(sharing))
                .limit(2)
                .map(column -> Statistics.has(column, row))
                .toList();
        return "it has " + Words.list(values) + ", which few similar rows do";
    }
}
