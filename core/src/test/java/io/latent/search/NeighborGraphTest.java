package io.latent.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.distance.Metric;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NeighborGraphTest {
    @Test
    void keptRowsAnswerAlikeBeforeAndAfterTheyHaveATree() {
        SplittableRandom random = new SplittableRandom(9);
        double[][] cells = new double[3000][];
        Arrays.setAll(cells, row -> random.ints(7, 0, 3).asDoubleStream().toArray());
        KeptRows kept = new KeptRows(Matrix.of(cells));
        for (int query = 0; query < 20; query++) {
            Matrix row = Matrix.of(
                    new double[][] {random.ints(7, 0, 3).asDoubleStream().toArray()});
            assertThat(kept.exactNearest(row, 5, Context.defaults()).neighbors(0))
                    .containsExactly(IntStream.range(0, cells.length)
                            .boxed()
                            .sorted(Comparator.comparingDouble(
                                    other -> Doubles.squaredDistance(cells[other], row.row(0))))
                            .limit(5)
                            .mapToInt(other -> other)
                            .toArray());
        }
    }

    private static final Context CONTEXT = Context.defaults();

    @ParameterizedTest
    @EnumSource(names = {"EUCLIDEAN", "COSINE", "INNER_PRODUCT"})
    void smallInputsMatchBruteForce(Metric metric) {
        for (int columns : new int[] {2, 37}) {
            double[][] rows = Datasets.floats(Datasets.normal(700, columns, 1)).toArray();
            rows[5] = new double[columns];
            for (Matrix data : List.of(Matrix.of(rows), Datasets.floats(rows), SparseMatrix.copyOf(Matrix.of(rows)))) {
                NeighborGraph graph = NeighborGraph.of(data, 9, metric, 0, CONTEXT);
                NeighborGraph exact = NeighborGraph.exact(data, 9, metric, CONTEXT);
                for (int row = 6; row < 700; row += 7) {
                    double[] distances = BruteForce.distances(rows[row], rows, metric);
                    distances[row] = Double.POSITIVE_INFINITY;
                    assertThat(graph.neighbors(row))
                            .isEqualTo(BruteForce.nearest(distances, 9))
                            .isEqualTo(exact.neighbors(row));
                    assertThat(graph.distance(row, 8)).isCloseTo(distances[graph.neighbor(row, 8)], within(1e-5));
                }
            }
        }
    }

    @Test
    void largeInputsFindNearlyAllOnAnyThreads() {
        Matrix data = Datasets.floats(Datasets.blobs(300, 100, 24, 4, 2).rows());
        double[][] rows = data.toArray();
        NeighborGraph graph = NeighborGraph.of(data, 15, Metric.EUCLIDEAN, 0, CONTEXT);
        NeighborGraph alone = NeighborGraph.of(data, 15, Metric.EUCLIDEAN, 0, CONTEXT.threads(1));
        double recall = 0;
        for (int row : Sampling.evenly(rows.length, 100)) {
            double[] distances = BruteForce.distances(rows[row], rows, Metric.EUCLIDEAN);
            distances[row] = Double.POSITIVE_INFINITY;
            recall += BruteForce.overlap(graph.neighbors(row), BruteForce.nearest(distances, 15)) / 100;
            assertThat(alone.neighbors(row)).isEqualTo(graph.neighbors(row));
        }
        assertThat(recall).isGreaterThan(0.97);
    }

    @Test
    void copiesAreNeighborsButARowIsNotItsOwn() {
        NeighborGraph graph = NeighborGraph.exact(Matrix.of(new double[600][3]), 20, Metric.EUCLIDEAN, CONTEXT);
        for (int row = 0; row < 600; row++) {
            assertThat(graph.neighbors(row)).doesNotContain(row).doesNotHaveDuplicates();
            assertThat(graph.distance(row, 19)).isZero();
        }
    }

    @Test
    void newRowsFindOldOnesFarFromZero() {
        Matrix data = Matrix.column(1e9, 1e9 + 1, 1e9 + 10, 1e9 + 11);
        NeighborGraph graph = NeighborGraph.between(Matrix.column(1e9 + 9), data, 4, Metric.EUCLIDEAN, 0, CONTEXT);
        assertThat(graph.neighbors(0)).containsExactly(2, 3, 1, 0);
        assertThat(graph.distance(0, 0)).isEqualTo(1);
        assertThatThrownBy(() -> NeighborGraph.of(data, 4, Metric.EUCLIDEAN, 0, CONTEXT))
                .hasMessageContaining("3 other rows");
    }
}
