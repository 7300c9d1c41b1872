package io.latent.manifold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.decompose.Pca;
import io.latent.distance.Metric;
import io.latent.evaluate.Silhouette;
import io.latent.kernels.Widening;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TsneTest {
    private static final Context CONTEXT = Context.defaults();

    private static MapQuality quality(Matrix data, Matrix map) {
        return MapQuality.of(data, map, 10, Metric.EUCLIDEAN, 0, CONTEXT);
    }

    /** Returns the share of the queries whose nearest point has their label. */
    private static double agreement(NeighborGraph nearest, int[] queryLabels, int[] labels) {
        return IntStream.range(0, nearest.rows())
                        .filter(row -> labels[nearest.neighbor(row, 0)] == queryLabels[row])
                        .count()
                / (double) nearest.rows();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void mapsDigitsAndPlacesNewOnes(int dimensions) {
        Datasets.Blobs digits = Datasets.digits();
        int[] known = IntStream.range(0, 1797).filter(row -> row % 4 != 0).toArray();
        int[] held = IntStream.range(0, 1797).filter(row -> row % 4 == 0).toArray();
        Matrix data = digits.matrix().select(known);
        TsneModel model = Tsne.defaults().dimensions(dimensions).fit(data);
        assertThat(quality(data, model.coordinates()).trustworthiness()).isGreaterThan(0.99);
        Matrix placed = model.transform(digits.matrix().select(held));
        NeighborGraph nearest = NeighborGraph.between(placed, model.coordinates(), 1, Metric.EUCLIDEAN, 0, CONTEXT);
        assertThat(agreement(
                        nearest,
                        Arrays.stream(held).map(row -> digits.labels()[row]).toArray(),
                        Arrays.stream(known).map(row -> digits.labels()[row]).toArray()))
                .isGreaterThan(0.97);
        assertThat(model.transform(digits.rows()[held[5]])).containsExactly(placed.row(5));
    }

    @Test
    void weightsHaveThePerplexityAskedFor() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 200; trial++) {
            double scale = Math.pow(10, random.nextDouble(-20, 20));
            double power = random.nextDouble(0.01, 6);
            double[] distances = random.doubles(90)
                    .map(x -> scale * Math.pow(x, power))
                    .sorted()
                    .toArray();
            double perplexity = random.nextDouble(2, 60);
            float[] weights = new float[90];
            Perplexity.calibrate(distances, perplexity, weights, 0);
            double entropy = IntStream.range(0, 90)
                    .mapToDouble(j -> weights[j] == 0 ? 0 : -weights[j] * Math.log(weights[j]))
                    .sum();
            assertThat(Math.exp(entropy)).isCloseTo(perplexity, withinPercentage(0.01));
        }
    }

    @ParameterizedTest
    @CsvSource({"STUDENT, 2, 20", "STUDENT, 3, 20", "STUDENT, 2, 0.3", "GAUSSIAN, 2, 2"})
    void cellsPushNearlyAsEveryPairDoes(Tsne.Kernel kernel, int dimensions, double size) {
        double[][] points = Datasets.map(Datasets.normal(2003, dimensions, 2), cell -> size * cell);
        float[] pushes = new float[points.length * dimensions];
        double z = Repulsion.onAll(
                new MapTree(Tiles.of(points).data(), dimensions, CONTEXT), kernel, 0.7f, pushes, CONTEXT);
        double total = 0;
        double error = 0;
        double norm = 0;
        for (int i = 0; i < points.length; i++) {
            double[] push = new double[dimensions];
            for (double[] other : points) {
                double squared = Doubles.squaredDistance(points[i], other);
                total += near(kernel, squared);
                Doubles.addScaled(kernel.push(squared), points[i], push);
                Doubles.addScaled(-kernel.push(squared), other, push);
            }
            norm += Doubles.dot(push, push);
            error += Widening.squaredDistance(pushes, i * dimensions, push, dimensions);
        }
        assertThat(z).isCloseTo(total - points.length, withinPercentage(2));
        assertThat(Math.sqrt(error / norm)).isLessThan(0.03);
    }

    private static double near(Tsne.Kernel kernel, double squared) {
        return kernel == Tsne.Kernel.STUDENT ? 1 / (1 + squared) : Math.exp(-squared);
    }

    @ParameterizedTest
    @EnumSource(Tsne.Kernel.class)
    void theDivergenceIsThatOfTheDefinition(Tsne.Kernel kernel) {
        Datasets.Blobs blobs = Datasets.blobs(3, 40, 5, 8, 3);
        TsneModel model = Tsne.defaults().perplexity(10).kernel(kernel).fit(blobs.matrix());
        double[][] map = model.coordinates().toArray();
        double[][] p = Arrays.stream(blobs.rows())
                .map(row -> conditional(row, blobs.rows(), 10))
                .toArray(double[][]::new);
        double z = -map.length;
        double divergence = 0;
        for (int i = 0; i < map.length; i++) {
            for (int j = 0; j < map.length; j++) {
                double q = near(kernel, Doubles.squaredDistance(map[i], map[j]));
                double joint = (p[i][j] + p[j][i]) / (2 * map.length);
                z += q;
                divergence += joint < 1e-20 ? 0 : joint * Math.log(joint / q);
            }
        }
        assertThat(model.klDivergence())
                .isCloseTo(divergence + Math.log(z), within(1e-3))
                .isLessThan(0.8);
        assertThat(agreement(
                        NeighborGraph.exact(model.coordinates(), 1, Metric.EUCLIDEAN, CONTEXT),
                        blobs.labels(),
                        blobs.labels()))
                .isEqualTo(1);
    }

    private static double[] conditional(double[] row, double[][] rows, double perplexity) {
        double[] p = new double[rows.length];
        double precision = 1;
        for (double factor = 16; factor > 1 + 1e-9; factor = Math.sqrt(factor)) {
            double tried = precision;
            Arrays.setAll(
                    p, j -> Arrays.equals(row, rows[j]) ? 0 : Math.exp(-tried * Doubles.squaredDistance(row, rows[j])));
            double sum = Doubles.sum(p);
            Arrays.setAll(p, j -> p[j] / sum);
            double entropy = Arrays.stream(p)
                    .filter(x -> x > 0)
                    .map(x -> -x * Math.log(x))
                    .sum();
            precision *= entropy > Math.log(perplexity) ? factor : 1 / factor;
        }
        return p;
    }

    @Test
    void coincidentRowsMakeSeparateGroups() {
        double[][] rows = new double[200][4];
        IntStream.range(0, 200).forEach(row -> rows[row][row % 4] = 1);
        int[] labels = IntStream.range(0, 200).map(row -> row % 4).toArray();
        for (Tsne.Solver solver : List.of(Tsne.Solver.EXACT, Tsne.Solver.TREE)) {
            Matrix map = Tsne.defaults().solver(solver).fit(Matrix.of(rows)).coordinates();
            assertThat(Silhouette.mean(map, labels, CONTEXT)).isGreaterThan(0.9);
            assertThat(Tsne.defaults()
                            .solver(solver)
                            .fit(Matrix.of(new double[91][3]))
                            .coordinates()
                            .largestMagnitude(CONTEXT))
                    .isFinite();
        }
    }

    @Test
    void noiseDoesNotShrinkToAPointOrALine() {
        for (int rows : new int[] {100, 200, 500}) {
            for (int columns : new int[] {10, 50, 100}) {
                TsneModel model =
                        Tsne.defaults().solver(Tsne.Solver.TREE).fit(Matrix.of(Datasets.normal(rows, columns, 4)));
                assertThat(Pca.of(2).fit(model.coordinates()).variances()[1]).isGreaterThan(0.01);
                assertThat(model.klDivergence()).isPositive().isFinite();
            }
        }
    }

    @Test
    void theCosineSeesOnlyDirections() {
        double[][] rows = Datasets.normal(100, 6, 5);
        double[][] stretched = IntStream.range(0, 100)
                .mapToObj(row -> Doubles.scaled(1 << row % 7, rows[row]))
                .toArray(double[][]::new);
        Tsne cosine = Tsne.defaults().metric(Metric.COSINE).maxIterations(60);
        assertThat(cosine.fit(Matrix.of(stretched)).coordinates().toArray())
                .isDeepEqualTo(cosine.fit(Matrix.of(rows)).coordinates().toArray());
    }

    @Test
    void saysWhenItLowersThePerplexity() {
        assertThat(Tsne.defaults()
                        .fit(Matrix.of(Datasets.normal(16, 3, 6)))
                        .report()
                        .notes())
                .singleElement()
                .asString()
                .contains("perplexity to 5");
    }
}
