package io.latent.report.explore;

import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.report.page.Chart;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Which measures move together, by Spearman's rank correlation on the rows that have both.
 *
 * @param names the measures, in an order that puts alike ones side by side
 */
record ColumnCorrelations(List<String> names, double[][] cells) {
    private static final int MOST_MEASURES = 120;
    private static final int MOST_SHOWN = 24;
    private static final int MOST_ROWS = 4_000;

    record Pair(String first, String second, double correlation) {
        String claim() {
            return correlation > 0
                    ? first + " and " + second + " rise together"
                    : first + " falls as " + second + " rises";
        }

        String sentence() {
            return claim() + " (correlation " + Words.number(correlation, Math.abs(correlation) > 0.99 ? 4 : 2) + ").";
        }
    }

    static ColumnCorrelations of(Survey survey, Space space) {
        List<NumberColumn> all = GroupProfile.busiest(survey.measures(), space);
        List<NumberColumn> measures = Arrays.stream(Sampling.evenly(all.size(), MOST_MEASURES))
                .mapToObj(all::get)
                .toList();
        int[] rows = Arrays.stream(Sampling.evenly(space.ordinary().length, MOST_ROWS))
                .map(i -> space.prepared().tableRow(space.ordinary()[i]))
                .toArray();
        double[][] ranks =
                measures.stream().map(column -> Statistics.ranks(column, rows)).toArray(double[][]::new);
        double[][] cells = new double[ranks.length][ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            for (int j = 0; j <= i; j++) {
                cells[i][j] = i == j ? 1 : correlation(ranks[i], ranks[j]);
                cells[j][i] = cells[i][j];
            }
        }
        return new ColumnCorrelations(Survey.names(measures), cells).select(chain(cells));
    }

    private static double correlation(double[] a, double[] b) {
        double count = 0;
        double sumA = 0;
        double sumB = 0;
        double squaresA = 0;
        double squaresB = 0;
        double products = 0;
        for (int i = 0; i < a.length; i++) {
            if (!Double.isNaN(a[i] + b[i])) {
                count++;
                sumA += a[i];
                sumB += b[i];
                squaresA += a[i] * a[i];
                squaresB += b[i] * b[i];
                products += a[i] * b[i];
            }
        }
        double spreads = (squaresA - sumA * sumA / count) * (squaresB - sumB * sumB / count);
        return count > 4 && spreads > 1e-12
                ? Math.max(-1, Math.min(1, (products - sumA * sumB / count) / Math.sqrt(spreads)))
                : 0;
    }

    /** Starts at the first measure, and keeps adding to either end the one that is most like that end. */
    private static int[] chain(double[][] cells) {
        Deque<Integer> chain = new ArrayDeque<>();
        Set<Integer> left =
                new TreeSet<>(IntStream.range(0, cells.length).boxed().toList());
        while (!left.isEmpty()) {
            int head = chain.isEmpty() ? 0 : chain.getFirst();
            int tail = chain.isEmpty() ? 0 : chain.getLast();
            int next = Collections.max(
                    left, Comparator.comparingDouble(column -> Math.max(cells[head][column], cells[tail][column])));
            left.remove(next);
            if (cells[head][next] > cells[tail][next]) {
                chain.addFirst(next);
            } else {
                chain.addLast(next);
            }
        }
        return chain.stream().mapToInt(column -> column).toArray();
    }

    private ColumnCorrelations select(int[] columns) {
        return new ColumnCorrelations(
                Arrays.stream(columns).mapToObj(names::get).toList(),
                Arrays.stream(columns)
                        .mapToObj(i -> Arrays.stream(columns)
                                .mapToDouble(j -> cells[i][j])
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** Returns the pairs whose correlation is strong, and more than chance on so many rows, the strongest first. */
    List<Pair> strongest(int rows) {
        // The more pairs there are, the larger the largest that chance gives (by Fisher's transformation).
        double chance =
                Math.tanh((2 + Math.sqrt(4 * Math.log(Math.max(1, cells.length)))) / Math.sqrt(Math.max(1, rows - 3)));
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            for (int j = i + 1; j < cells.length; j++) {
                if (Math.abs(cells[i][j]) > Math.max(0.4, chance)) {
                    pairs.add(new Pair(names.get(i), names.get(j), cells[i][j]));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(pair -> -Math.abs(pair.correlation)));
        return pairs;
    }

    /** Returns whether there are many measures, and every one goes with every other. */
    boolean allMoveTogether() {
        return cells.length > 4
                && Arrays.stream(cells).flatMapToDouble(Arrays::stream).allMatch(cell -> cell > 0.6);
    }

    Chart chart() {
        double[] weakness =
                Arrays.stream(cells).mapToDouble(row -> -Doubles.dot(row, row)).toArray();
        ColumnCorrelations shown = select(
                allMoveTogether()
                        ? Sampling.evenly(cells.length, MOST_SHOWN)
                        : Arrays.stream(Doubles.order(weakness))
                                .limit(MOST_SHOWN)
                                .sorted()
                                .toArray());
        String which = shown.cells.length < cells.length ? ", for " + shown.cells.length + " of the columns" : "";
        return Chart.heatmap("Rank correlation" + which, shown.cells)
                .named(shown.names, shown.names)
                .reach(1);
    }
}
