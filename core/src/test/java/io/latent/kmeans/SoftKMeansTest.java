package io.latent.kmeans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoftKMeansTest {
    @Test
    void nearlyHardMembershipsStayInRange() {
        SoftKMeansModel model = SoftKMeans.of(2).stiffness(1).fit(Matrix.column(0, 1, 1000, 1001));
        int low = model.predict(new double[] {0});
        assertThat(model.centres()[low][0]).isEqualTo(0.5);
        assertThat(model.centres()[1 - low][0]).isEqualTo(1000.5);
        assertThat(model.probabilities(new double[] {400})[low]).isEqualTo(1);
        assertThat(model.probabilities(new double[] {500.5})).containsExactly(0.5, 0.5);
        assertThat(model.probabilities(new double[] {0.5})[low]).isEqualTo(1);
    }

    @Test
    void centresAreTheMeansThatTheirMembershipsGive() {
        double[][] rows = Shapes.waves(300);
        SoftKMeansModel model = SoftKMeans.of(3).stiffness(0.05).tolerance(0).fit(Matrix.of(rows));
        double[][] centres = model.centres();
        double[] sum = new double[3];
        double mass = 0;
        for (double[] row : rows) {
            double[] terms = Arrays.stream(centres)
                    .mapToDouble(centre -> Math.exp(-0.05 * Doubles.squaredDistance(row, centre)))
                    .toArray();
            double share = terms[0] / Doubles.sum(terms);
            assertThat(model.probabilities(row)[0]).isCloseTo(share, within(1e-5));
            Doubles.addScaled(share, row, sum);
            mass += share;
        }
        assertThat(Doubles.scaled(1 / mass, sum)).containsExactly(centres[0], within(1e-4));
        List<Double> objective = model.report().objective();
        IntStream.range(1, objective.size())
                .forEach(i -> assertThat(objective.get(i)).isGreaterThan(objective.get(i - 1) - 1e-6));
    }

    @Test
    void tendsToKMeansAsTheStiffnessGrows() {
        Matrix data = Datasets.blobs(3, 200, 2, 3, 1).matrix();
        double[] hard = KMeans.of(3).tolerance(0).fit(data).centres()[0];
        double[] gaps = DoubleStream.of(0.2, 2, 1e6)
                .map(beta -> Doubles.squaredDistance(
                        hard, SoftKMeans.of(3).stiffness(beta).fit(data).centres()[0]))
                .toArray();
        assertThat(gaps[0]).isGreaterThan(gaps[1]);
        assertThat(gaps[2]).isLessThan(1e-10);
    }

    @Test
    void manyCentresStayApartAndCoincidentOnesAreReported() {
        double[][] means = Datasets.map(Datasets.uniform(25, 8, 1), cell -> 200 * cell - 100);
        double[][] rows = Datasets.map(Datasets.normal(5000, 8, 2), cell -> 2 * cell);
        IntStream.range(0, 5000).forEach(row -> Doubles.addScaled(1, means[row % 25], rows[row]));
        SoftKMeansModel model = SoftKMeans.of(25).fit(Matrix.of(rows));
        assertThat(Doubles.largestMagnitude(model.score(Matrix.of(means)))).isLessThan(1);
        assertThat(model.report().notes()).isEmpty();
        assertThat(SoftKMeans.of(25)
                        .stiffness(1e-5)
                        .fit(Matrix.of(rows))
                        .report()
                        .notes()
                        .toString())
                .contains("drifted on to each other");
    }
}
