package io.latent.kmeans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SomTest {
    @ParameterizedTest
    @CsvSource({"11, 7, HEXAGONAL, 6", "7, 11, HEXAGONAL, 6", "7, 11, RECTANGULAR, 8"})
    void rowsAndColumnsAreNotSwapped(int rows, int columns, SomGrid.Topology topology, int touching) {
        SomGrid grid = new SomGrid(rows, columns, topology);
        boolean hexagonal = touching == 6;
        double[][] places = new double[rows * columns][];
        Arrays.setAll(places, unit -> {
            int row = unit / columns;
            return new double[] {
                unit % columns + (hexagonal ? row % 2 * 0.5 : 0), row * (hexagonal ? Math.sqrt(3) / 2 : 1)
            };
        });
        Matrix data = Matrix.of(Arrays.stream(places)
                .map(place -> new double[] {place[0] + 0.1, place[1] + 0.05})
                .toArray(double[][]::new));
        SomModel model = SomModel.of(grid, places, data);
        assertThat(model.quality().topographicError()).isZero();
        assertThat(model.quality().quantisationError()).isCloseTo(0.111803, within(1e-6));
        assertThat(model.transform(data).row(3 * columns + 2)).containsExactly(places[3 * columns + 2], within(1e-12));
        assertThat(grid.neighbors(3 * columns + 2)).hasSize(touching);
        assertThat(model.uMatrix()).hasDimensions(rows, columns);
        assertThat(model.uMatrix()[3][2]).isCloseTo(hexagonal ? 1 : (1 + Math.sqrt(2)) / 2, within(1e-12));
    }

    @Test
    void aFoldedMapHasTopographicError() {
        SomModel folded = SomModel.of(
                new SomGrid(1, 3, SomGrid.Topology.RECTANGULAR),
                new double[][] {{0}, {10}, {1}},
                Matrix.column(0.2, 9));
        assertThat(folded.quality().topographicError()).isEqualTo(0.5);
    }

    @Test
    void startsOnThePlaneOfTheStrongestComponents() {
        double[][] axes = {{2 / 3.0, 2 / 3.0, 1 / 3.0}, {-2 / 3.0, 1 / 3.0, 2 / 3.0}, {1 / 3.0, -2 / 3.0, 2 / 3.0}};
        double[][] rows = Datasets.normal(500, 3, 1);
        double[] mean = new double[3];
        for (int row = 0; row < 500; row++) {
            double[] noise = rows[row];
            rows[row] = new double[] {100, 200, 300};
            for (int axis = 0; axis < 3; axis++) {
                Doubles.addScaled(noise[axis] * new double[] {10, 3, 0.1}[axis], axes[axis], rows[row]);
            }
            Doubles.addScaled(1 / 500.0, rows[row], mean);
        }
        double[][] weights = Som.of(5, 4).epochs(0).fit(Matrix.of(rows)).centres();
        double[] middle = new double[3];
        for (double[] unit : weights) {
            Doubles.addScaled(-1, mean, unit);
            Doubles.addScaled(1 / 20.0, unit, middle);
            assertThat(Doubles.dot(unit, axes[2])).isCloseTo(0, within(0.05));
        }
        assertThat(middle).containsExactly(new double[3], within(1e-4));
        assertThat(Math.abs(Doubles.dot(weights[0], axes[0]) - Doubles.dot(weights[16], axes[0])))
                .isGreaterThan(30);
    }

    @ParameterizedTest
    @EnumSource(SomGrid.Topology.class)
    void aBatchEpochIsTheWeightedMeanOfItsDefinition(SomGrid.Topology topology) {
        double[][] rows = Shapes.waves(200);
        Som som = Som.of(4, 5).topology(topology).radius(1.5).finalRadius(1.5);
        SomModel start = som.epochs(0).fit(Matrix.of(rows));
        int[] nearest = start.predict(Matrix.of(rows));
        double[][] moved = som.epochs(1).fit(Matrix.of(rows)).centres();
        SomGrid grid = start.grid();
        for (int unit = 0; unit < 20; unit++) {
            double[] sum = new double[3];
            double mass = 0;
            for (int row = 0; row < rows.length; row++) {
                double pull = Math.exp(-Doubles.square(
                                Math.hypot(grid.x(unit) - grid.x(nearest[row]), grid.y(unit) - grid.y(nearest[row])))
                        / 4.5);
                Doubles.addScaled(pull, rows[row], sum);
                mass += pull;
            }
            assertThat(moved[unit]).containsExactly(Doubles.scaled(1 / mass, sum), within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(Som.Training.class)
    void unfoldsOverASquareFromARandomStart(Som.Training training) {
        SomModel.Quality quality = Som.of(8, 10)
                .training(training)
                .seeding(Som.Seeding.RANDOM)
                .radius(5)
                .finalRadius(0.7)
                .fit(Matrix.of(Datasets.uniform(2000, 2, 1)))
                .quality();
        // A perfect lattice of 80 cells has a mean distance of 0.042.
        assertThat(quality.quantisationError()).isLessThan(0.05);
        assertThat(quality.topographicError()).isLessThan(0.05);
    }
}
