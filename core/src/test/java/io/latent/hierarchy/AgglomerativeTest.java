package io.latent.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.Distance;
import io.latent.distance.Distances;
import io.latent.distance.Metric;
import io.latent.hierarchy.Agglomerative.Linkage;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AgglomerativeTest {
    private static double[] heights(Dendrogram tree) {
        return IntStream.range(0, tree.rows() - 1).mapToDouble(tree::height).toArray();
    }

    /** From SciPy 1.18: {@code h = linkage(pdist(waves, metric), method)[:, 2]}, then h[300], h[-1] and h.sum(). */
    @ParameterizedTest
    @CsvSource({
        "SINGLE, EUCLIDEAN, 0.824412442, 3.28218165, 237.345409",
        "COMPLETE, EUCLIDEAN, 1.44755273, 16.2345139, 501.265388",
        "AVERAGE, EUCLIDEAN, 1.17351022, 9.30598127, 373.914436",
        "WARD, EUCLIDEAN, 1.6157873, 100.171722, 900.229247",
        "AVERAGE, SQUARED, 1.45569468, 91.9135355, 807.984835",
        "AVERAGE, MANHATTAN, 1.73645942, 14.228737, 548.705137",
        "AVERAGE, CHEBYSHEV, 0.992858768, 7.51300882, 314.888682",
        "AVERAGE, MINKOWSKI, 1.08915533, 8.34795907, 341.979102",
        "AVERAGE, COSINE, 0.00647303218, 1.02028724, 6.13456825",
        "AVERAGE, CORRELATION, 0.000235498188, 1.45678037, 4.46241145",
        "AVERAGE, MAHALANOBIS, 0.429744453, 2.78999225, 137.008137",
        "SINGLE, MANHATTAN, 1.20711898, 5.00427454, 341.993905",
        "SINGLE, COSINE, 0.00236998755, 0.214004715, 1.06322352",
        "COMPLETE, MANHATTAN, 2.13892172, 26.8065077, 772.210225"
    })
    void heightsMatchSciPy(Linkage linkage, Metric metric, double middle, double top, double sum) {
        double[] heights = heights(Agglomerative.of(linkage)
                .metric(metric)
                .fit(Matrix.of(Shapes.waves(400)))
                .dendrogram());
        assertThat(heights[300]).isCloseTo(middle, withinPercentage(1e-3));
        assertThat(heights[398]).isCloseTo(top, withinPercentage(1e-4));
        assertThat(Doubles.sum(heights)).isCloseTo(sum, withinPercentage(1e-4));
    }

    @ParameterizedTest
    @EnumSource(Linkage.class)
    void everyMergeIsOfAClosestPairEvenAmongTiesAndCopies(Linkage linkage) {
        for (int seed = 0; seed < 6; seed++) {
            double[][] rows = Datasets.map(Datasets.normal(60, 2, seed), cell -> Math.rint(2 * cell));
            Dendrogram tree = Agglomerative.of(linkage).fit(Matrix.of(rows)).dendrogram();
            Map<Integer, List<double[]>> clusters = new HashMap<>();
            IntStream.range(0, 60).forEach(row -> clusters.put(row, List.of(rows[row])));
            for (int merge = 0; merge < 59; merge++) {
                double least = clusters.keySet().stream()
                        .flatMapToDouble(a -> clusters.keySet().stream()
                                .filter(b -> b > a)
                                .mapToDouble(b -> byDefinition(
                                        linkage,
                                        Objects.requireNonNull(clusters.get(a)),
                                        Objects.requireNonNull(clusters.get(b)))))
                        .min()
                        .orElseThrow();
                List<double[]> left = Objects.requireNonNull(clusters.remove(tree.left(merge)));
                List<double[]> right = Objects.requireNonNull(clusters.remove(tree.right(merge)));
                assertThat(tree.height(merge))
                        .isCloseTo(least, within(1e-5))
                        .isCloseTo(byDefinition(linkage, left, right), within(1e-5));
                clusters.put(
                        60 + merge, Stream.concat(left.stream(), right.stream()).toList());
            }
        }
    }

    private static double byDefinition(Linkage linkage, List<double[]> a, List<double[]> b) {
        var pairs = a.stream()
                .flatMapToDouble(x -> b.stream().mapToDouble(y -> Math.sqrt(Doubles.squaredDistance(x, y))))
                .summaryStatistics();
        return switch (linkage) {
            case SINGLE -> pairs.getMin();
            case COMPLETE -> pairs.getMax();
            case AVERAGE -> pairs.getAverage();
            case WARD ->
                Math.sqrt(
                        2.0 * a.size() * b.size() / (a.size() + b.size()) * Doubles.squaredDistance(mean(a), mean(b)));
        };
    }

    private static double[] mean(List<double[]> rows) {
        double[] mean = new double[2];
        rows.forEach(row -> Doubles.addScaled(1.0 / rows.size(), row, mean));
        return mean;
    }

    @Test
    void theTreeOfLeavesGivesTheSpanningTreeThatAllPairsGive() {
        Distance plain = new Distance("plain", true, Distances.EUCLIDEAN.formula());
        for (int columns : new int[] {1, 2, 20}) {
            Matrix data = columns == 1
                    ? Matrix.of(Datasets.normal(2500, 1, 3))
                    : Datasets.blobs(25, 100, columns, 4, 3).matrix();
            for (int k : new int[] {1, 20}) {
                Hdbscan hdbscan = Hdbscan.of(5).minSamples(k);
                assertThat(heights(hdbscan.fit(data).dendrogram()))
                        .containsExactly(
                                heights(hdbscan.distance(plain).fit(data).dendrogram()), within(1e-5));
            }
        }
    }

    @Test
    void cutsExportsAndAssigns() {
        AgglomerativeModel model = Agglomerative.of(Linkage.AVERAGE).k(3).fit(Matrix.column(1, 4, 5));
        Dendrogram tree = model.dendrogram();
        assertThat(model.labels()).containsExactly(0, 1, 2);
        assertThat(tree.cutAt(1)).containsExactly(0, 1, 1);
        assertThat(tree.cutAt(3.5)).containsExactly(0, 0, 0);
        assertThat(tree.linkageMatrix().toArray()).isDeepEqualTo(new double[][] {{1, 2, 1, 2}, {0, 3, 3.5, 3}});
        assertThat(tree.newick(List.of("a", "it's (b)", "c"))).isEqualTo("(a:3.5,('it''s (b)':1.0,c:1.0):2.5);");
        assertThat(tree.leafOrder()).containsExactly(0, 1, 2);
        assertThat(model.cut(2).predict(Matrix.column(2, 3, 99))).containsExactly(0, 1, 1);
        assertThat(Agglomerative.of(Linkage.WARD)
                        .k(4)
                        .fit(Matrix.column(7, 7, 7, 7))
                        .labels())
                .containsExactly(0, 1, 2, 3);
    }

    @Test
    void choosesKAtTheWidestGap() {
        assertThat(Agglomerative.of(Linkage.WARD)
                        .fit(Datasets.blobs(5, 60, 4, 12, 1).matrix())
                        .k())
                .isEqualTo(5);
    }

    @Test
    void aChainTooDeepForRecursionIsWritten() {
        Matrix chain = Matrix.column(
                IntStream.range(0, 20_000).mapToDouble(i -> (double) i * i).toArray());
        assertThat(Agglomerative.of(Linkage.SINGLE).fit(chain).dendrogram().newick())
                .startsWith("(19999:39997.0,(19998:")
                .contains("(2:3.0,(0:1.0,1:1.0):2.0)");
    }

    @Test
    void theTableIsSizedWithNoOverflowAndRefusedAtOnce() {
        for (int rows : new int[] {46_341, 65_536, 65_537}) {
            assertThat(DistanceTable.bytes(rows)).isCloseTo(4.0 * rows * rows, withinPercentage(0.1));
        }
        assertThatThrownBy(() -> Agglomerative.of(Linkage.AVERAGE).fit(Matrix.of(Datasets.uniform(800_000, 1, 1))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("2,560.0 GB");
    }

    @Test
    void refusesWhatItCannotDo() {
        Matrix data = Matrix.of(Shapes.waves(20));
        assertThatThrownBy(() ->
                        Agglomerative.of(Linkage.WARD).metric(Metric.MANHATTAN).fit(data))
                .hasMessageContaining("needs the euclidean");
        assertThatThrownBy(
                        () -> Agglomerative.of(Linkage.WARD).k(2).threshold(1).fit(data))
                .hasMessageContaining("only one");
        AgglomerativeModel own = Agglomerative.of(Linkage.AVERAGE)
                .distance(new Distance("first", false, (a, b) -> Math.abs(a[0] - b[0])))
                .k(2)
                .fit(data);
        assertThat(own.predict(data)).isEqualTo(own.labels());
        assertThatThrownBy(own::state).hasMessageContaining("cannot hold the code of the first distance");
    }
}
