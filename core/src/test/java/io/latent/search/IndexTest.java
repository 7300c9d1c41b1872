package io.latent.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.catalogue.Models;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.distance.Metric;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexTest {
    private static final Context CONTEXT = Context.defaults();

    /** Returns rows whose columns fade, as embeddings' principal components do, and whose lengths differ. */
    private static double[][] vectors(int rows, int columns, long seed) {
        double[][] cells = Datasets.normal(rows, columns, seed);
        for (int row = 0; row < rows; row++) {
            double[] vector = cells[row];
            double length = 1 + row % 7 * 0.1;
            Arrays.setAll(vector, column -> (float) (length * (0.2 + vector[column]) / (1 + 0.3 * column)));
        }
        return cells;
    }

    private static int[] rowsOf(List<Hits.Hit> hits) {
        return hits.stream().mapToInt(Hits.Hit::row).toArray();
    }

    @ParameterizedTest
    @CsvSource({"EUCLIDEAN, 12", "EUCLIDEAN, 200", "COSINE, 200", "INNER_PRODUCT, 12", "INNER_PRODUCT, 200"})
    void reachesTheRecallAskedForOnNewQueries(Metric nearness, int columns) {
        double[][] rows = vectors(4000, columns, 1);
        double[][] queries = vectors(200, columns, 2);
        IndexModel index = Index.of(nearness).fit(Datasets.floats(rows));
        int[][] truth = Arrays.stream(queries)
                .map(query -> BruteForce.nearest(BruteForce.distances(query, rows, nearness), 10))
                .toArray(int[][]::new);
        for (double asked : new double[] {0.7, 0.95, 1}) {
            Hits hits = index.searcher(10).recall(asked).search(Datasets.floats(queries));
            double recall = IntStream.range(0, 200)
                            .mapToDouble(query -> BruteForce.overlap(rowsOf(hits.of(query)), truth[query]))
                            .sum()
                    / 200;
            // The slack is the sampling error of 200 queries. The ceiling shows that the search does spare effort.
            assertThat(recall).isBetween(asked == 1 ? 1 : asked - 0.02, asked + 0.12);
        }
    }

    @Test
    void distancesAreSoundAndTheSameInAnyBatch() {
        double[][] rows = Datasets.normal(1000, 16, 1);
        Arrays.stream(rows).forEach(row -> row[0] *= 1e4);
        FloatMatrix data = Datasets.floats(rows);
        Searcher searcher = Index.of(Metric.EUCLIDEAN).fit(data).searcher(5);
        Hits all = searcher.search(data);
        Hits few = searcher.search(data.select(Sampling.all(19)));
        for (int row = 0; row < 1000; row++) {
            assertThat(all.of(row).get(0)).isEqualTo(new Hits.Hit(row, Integer.toString(row), 0));
            assertThat(searcher.search(data.select(new int[] {row})).of(0)).isEqualTo(all.of(row));
        }
        IntStream.range(0, 19).forEach(row -> assertThat(few.of(row)).isEqualTo(all.of(row)));
    }

    @Test
    void anyProbingGivesAllHitsAndFullProbingIsBruteForce() throws IOException {
        double[][] rows = Datasets.normal(1000, 8, 1);
        Arrays.setAll(rows, row -> Doubles.scaled(0.1 * Math.pow(100, row / 999.0), Doubles.normalised(rows[row])));
        IndexModel index = Index.of(Metric.INNER_PRODUCT).lists(100).probes(7).fit(Matrix.of(rows));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        index.save(file);
        IndexModel loaded = Models.load(new ByteArrayInputStream(file.toByteArray()), IndexModel.class);
        for (double[] query : Datasets.normal(30, 8, 2)) {
            assertThat(rowsOf(index.searcher(50).probes(1).search(query)))
                    .hasSize(50)
                    .doesNotHaveDuplicates();
            assertThat(rowsOf(index.searcher(50).probes(100).search(query)))
                    .isEqualTo(BruteForce.nearest(BruteForce.distances(query, rows, Metric.INNER_PRODUCT), 50));
            assertThat(loaded.searcher(50).search(query))
                    .isEqualTo(index.searcher(50).probes(7).search(query));
        }
    }

    @Test
    void oneGiantRowDoesNotBlurExactInnerProducts() {
        double[][] rows = Datasets.normal(1000, 8, 1);
        rows[3] = Doubles.scaled(1e7, rows[3]);
        Searcher searcher =
                Index.of(Metric.INNER_PRODUCT).fit(Matrix.of(rows)).searcher(10).recall(1);
        for (double[] query : Datasets.normal(30, 8, 2)) {
            assertThat(rowsOf(searcher.search(query)))
                    .isEqualTo(BruteForce.nearest(BruteForce.distances(query, rows, Metric.INNER_PRODUCT), 10));
        }
    }

    @Test
    void aFilterStillGivesEveryHitThatItCan() {
        double[][] rows = vectors(3000, 12, 1);
        IndexModel index = Index.of(Metric.EUCLIDEAN).fit(Matrix.of(rows));
        for (int step : new int[] {2, 100}) {
            Searcher searcher = index.searcher(10).where(id -> Integer.parseInt(id) % step == 0);
            double recall = 0;
            for (double[] query : vectors(100, 12, 2)) {
                double[] distances = BruteForce.distances(query, rows, Metric.EUCLIDEAN);
                Arrays.setAll(distances, row -> row % step == 0 ? distances[row] : Double.POSITIVE_INFINITY);
                assertThat(searcher.search(query)).hasSize(10).allMatch(hit -> hit.row() % step == 0);
                recall += BruteForce.overlap(rowsOf(searcher.search(query)), BruteForce.nearest(distances, 10)) / 100;
            }
            assertThat(recall).isGreaterThan(0.95);
        }
        assertThat(index.searcher(10).where(Set.of("5", "77")::contains).search(rows[77]))
                .extracting(Hits.Hit::id)
                .containsExactly("77", "5");
        assertThat(index.searcher(10).where(String::isEmpty).search(rows[0])).isEmpty();
    }

    @Test
    void rowsComeAndGoAndKeepTheirNames() {
        double[][] rows = vectors(2600, 150, 1);
        IndexModel index = Index.of(Metric.COSINE)
                .fit(Matrix.of(Arrays.copyOf(rows, 2500)))
                .withIds(Table.numbered("old", 0, 2500));
        IndexModel changed = index.removing(id -> id.endsWith("0"), CONTEXT)
                .adding(Matrix.of(Arrays.copyOfRange(rows, 2500, 2600)), Table.numbered("new", 0, 100), CONTEXT);
        assertThat(changed.size()).isEqualTo(2350);
        assertThat(changed.searcher(1).search(rows[2599])).containsExactly(new Hits.Hit(2599, "new99", 0));
        assertThat(changed.searcher(1).search(rows[11])).containsExactly(new Hits.Hit(11, "old11", 0));
        assertThat(changed.searcher(200).search(rows[10]))
                .hasSize(200)
                .noneMatch(hit -> hit.id().equals("old10"));
        assertThat(index.searcher(1).search(rows[10]).get(0).id()).isEqualTo("old10");
        assertThatThrownBy(() -> index.adding(Matrix.of(rows[0]), List.of("old7"), CONTEXT))
                .hasMessageContaining("two rows have the id 'old7'");
    }
}
