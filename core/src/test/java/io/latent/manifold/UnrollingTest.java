package io.latent.manifold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import io.latent.testing.Datasets;
import io.latent.testing.Spectra;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Isomap and LLE, and the figures that judge a map. */
class UnrollingTest {
    private static final Context CONTEXT = Context.defaults();

    /** A Swiss roll, with each row's distance along the spiral and its height. */
    private record Roll(Matrix rows, double[] along, double[] height) {
        static Roll of(int count, long seed) {
            SplittableRandom random = new SplittableRandom(seed);
            double[] turn = random.doubles(count, 1.5 * Math.PI, 4.5 * Math.PI).toArray();
            double[] height = random.doubles(count, 0, 21).toArray();
            double[][] rows = new double[count][];
            Arrays.setAll(rows, i ->
                    new double[] {turn[i] * Math.cos(turn[i]), height[i], turn[i] * Math.sin(turn[i])});
            double[] along = Arrays.stream(turn)
                    .map(t -> (t * Math.hypot(1, t) + Math.log(t + Math.hypot(1, t))) / 2)
                    .toArray();
            return new Roll(Matrix.of(rows), along, height);
        }
    }

    private static MapQuality quality(Matrix data, Matrix map, int k) {
        return MapQuality.of(data, map, k, Metric.EUCLIDEAN, 0, CONTEXT);
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 1500})
    void isomapUnrollsASwissRollAndPlacesNewRows(int landmarks) {
        Roll roll = Roll.of(1500, 1);
        Roll fresh = Roll.of(200, 2);
        IsomapModel model = Isomap.defaults().landmarks(landmarks).fit(roll.rows);
        assertThat(Spectra.bestMatch(roll.along, model.coordinates())).isGreaterThan(0.999);
        assertThat(Spectra.bestMatch(roll.height, model.coordinates())).isGreaterThan(0.97);
        assertThat(Spectra.bestMatch(fresh.along, model.transform(fresh.rows))).isGreaterThan(0.999);
        assertThat(model.residualVariance()).isLessThan(0.005);
    }

    @Test
    void isomapOfACompleteGraphKeepsEveryDistanceOfAPlane() {
        double[][] rows = Datasets.normal(30, 2, 3);
        IsomapModel model = Isomap.defaults().neighbors(40).dimensions(3).fit(Matrix.of(rows));
        double[][] map = model.coordinates().toArray();
        for (int i = 1; i < rows.length; i++) {
            assertThat(Doubles.squaredDistance(map[i], map[i - 1]))
                    .isCloseTo(Doubles.squaredDistance(rows[i], rows[i - 1]), within(1e-4));
        }
        assertThat(model.report().notes().toString()).contains("neighbours to 29", "only 2 dimensions");
    }

    @Test
    void lleUnrollsASwissRollAndPlacesNewRows() {
        Roll roll = Roll.of(1500, 1);
        Roll fresh = Roll.of(200, 2);
        LleModel model = Lle.defaults().fit(roll.rows);
        assertThat(Spectra.bestMatch(roll.along, model.coordinates())).isGreaterThan(0.99);
        assertThat(Spectra.bestMatch(fresh.along, model.transform(fresh.rows))).isGreaterThan(0.99);
        assertThat(quality(roll.rows, model.coordinates(), 10).trustworthiness())
                .isGreaterThan(0.99);
    }

    @Test
    void lleFindsTheLowestEigenvectorsOfTheDenseCost() {
        Matrix rows = Roll.of(300, 4).rows;
        LleModel model = Lle.defaults().fit(rows);
        NeighborGraph graph = NeighborGraph.exact(rows, 12, Metric.EUCLIDEAN, CONTEXT);
        double[][] cost = new double[300][300];
        for (int row = 0; row < 300; row++) {
            double[] weights = LocalWeights.rebuilding(rows.row(row), graph.neighbors(row), model.atlas());
            double[] error = new double[300];
            error[row] = 1;
            for (int j = 0; j < 12; j++) {
                error[graph.neighbor(row, j)] = -weights[j];
            }
            IntStream.range(0, 300).forEach(i -> Doubles.addScaled(error[i], error, cost[i]));
        }
        Eigenpairs pairs = Eigenpairs.of(cost);
        assertThat(model.reconstructionError())
                .isCloseTo(pairs.values()[298] + pairs.values()[297], withinPercentage(0.1));
        assertThat(Spectra.correlation(pairs.vectors()[297], Spectra.column(model.coordinates(), 1)))
                .isGreaterThan(0.9999);
    }

    @Test
    void piecesAreJoinedByTheirShortestLinksAndNamed() {
        // Five runs of points on a line, so that the true paths are the plain distances.
        double[] line = IntStream.range(0, 100)
                .mapToDouble(i -> i + 50 * Math.pow(Math.floor(i / 20.0), 2))
                .toArray();
        IsomapModel model = Isomap.defaults().neighbors(3).dimensions(1).fit(Matrix.column(line));
        assertThat(Math.abs(model.coordinates().get(99, 0) - model.coordinates().get(0, 0)))
                .isCloseTo(line[99], within(0.01));
        assertThat(model.report().notes()).singleElement().asString().contains("5 pieces");
        assertThat(Lle.defaults()
                        .neighbors(3)
                        .fit(Matrix.column(line))
                        .report()
                        .notes()
                        .get(0))
                .contains("5 pieces");
    }

    @Test
    void qualityIsThatOfTheDefinition() {
        double[][] rows = Datasets.normal(150, 5, 5);
        double[][] map = Arrays.stream(rows).map(row -> Arrays.copyOf(row, 2)).toArray(double[][]::new);
        double penalty = 0;
        double kept = 0;
        for (int i = 0; i < rows.length; i++) {
            List<Integer> truth = byDistance(rows, i);
            for (int shown : byDistance(map, i).subList(1, 8)) {
                penalty += Math.max(0, truth.indexOf(shown) - 7);
                kept += truth.indexOf(shown) <= 7 ? 1 : 0;
            }
        }
        MapQuality quality = quality(Matrix.of(rows), Matrix.of(map), 7);
        assertThat(quality.trustworthiness()).isCloseTo(1 - 2 * penalty / (150 * 7 * (300 - 21 - 1)), within(1e-4));
        assertThat(quality.neighborRecall()).isCloseTo(kept / (150 * 7), within(1e-9));
        assertThat(quality(Matrix.of(rows), Matrix.of(rows), 7)).isEqualTo(new MapQuality(1, 1));
    }

    private static List<Integer> byDistance(double[][] rows, int from) {
        return Arrays.stream(Doubles.order(Arrays.stream(rows)
                        .mapToDouble(row -> Doubles.squaredDistance(row, rows[from]))
                        .toArray()))
                .boxed()
                .toList();
    }
}
