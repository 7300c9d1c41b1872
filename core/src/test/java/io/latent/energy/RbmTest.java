package io.latent.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.kmeans.KMeans;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RbmTest {
    private static final Context CONTEXT = Context.defaults();

    /** Returns rows that are noisy copies of one whole number below the levels. */
    static Matrix echoes(int rows, int columns, int levels) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] cells = new double[rows][columns];
        for (double[] row : cells) {
            int common = random.nextInt(levels);
            Arrays.setAll(row, column -> random.nextDouble() < 0.25 ? random.nextInt(levels) : common);
        }
        return Matrix.of(cells);
    }

    /** Returns every row of so many levels, with the first column as the lowest digit. */
    static Matrix states(int columns, int levels) {
        double[][] cells = new double[(int) Math.pow(levels, columns)][columns];
        IntStream.range(0, cells.length)
                .forEach(state -> Arrays.setAll(cells[state], i -> Math.floor(state / Math.pow(levels, i)) % levels));
        return Matrix.of(cells);
    }

    static double[] shares(Matrix rows, int levels) {
        double[] shares = new double[(int) Math.pow(levels, rows.columns())];
        for (double[] row : rows.toArray()) {
            int state = (int) IntStream.range(0, row.length)
                    .mapToDouble(i -> row[i] * Math.pow(levels, i))
                    .sum();
            shares[state] += 1.0 / rows.rows();
        }
        return shares;
    }

    private static double[] exp(double[] logs) {
        return Arrays.stream(logs).map(Math::exp).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 7})
    void freeEnergyAndPartitionMatchTheSumOverAllJointStates(int k) {
        RbmModel model = Rbm.of(k).epochs(20).fit(echoes(500, 5, 2));
        Matrix all = states(5, 2);
        double[] sums = new double[all.rows()];
        for (int state = 0; state < sums.length; state++) {
            for (double[] hidden : states(k, 2).toArray()) {
                double exponent =
                        Doubles.dot(hidden, model.hiddenBias()) + Doubles.dot(all.row(state), model.visibleBias());
                for (int unit = 0; unit < 5; unit++) {
                    exponent +=
                            all.get(state, unit) * Doubles.dot(model.weights().row(unit), hidden);
                }
                sums[state] += Math.exp(exponent);
            }
        }
        assertThat(model.freeEnergy(all, CONTEXT))
                .containsExactly(Arrays.stream(sums).map(sum -> -Math.log(sum)).toArray(), within(1e-4));
        assertThat(model.exactPartition(CONTEXT).log()).isCloseTo(Math.log(Doubles.sum(sums)), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"BERNOULLI, 2, PERSISTENT", "BERNOULLI, 2, DATA", "CATEGORICAL, 3, PERSISTENT"})
    void learningSamplingAnnealingAndPseudoLikelihoodAgreeWithEnumeration(
            Rbm.Visible kind, int levels, Rbm.Chain chain) {
        Matrix data = echoes(3000, 4, levels);
        RbmModel model = Rbm.of(6)
                .visible(kind)
                .chain(chain)
                .steps(3)
                .burnIn(60)
                .likelihood(true)
                .fit(data);
        Matrix all = states(4, levels);
        double[] probabilities = exp(model.score(all));
        assertThat(Doubles.sum(probabilities)).isCloseTo(1, within(1e-4));
        assertThat(probabilities).containsExactly(shares(data, levels), within(0.025));
        assertThat(shares(model.sample(6000, 1), levels)).containsExactly(probabilities, within(0.02));
        assertThat(model.annealedPartition(64, 500, 1, CONTEXT).log())
                .isCloseTo(model.exactPartition(CONTEXT).log(), within(0.05));
        double conditionals = 0;
        for (int column = 0; column < 4; column++) {
            int step = (int) Math.pow(levels, column);
            double others = IntStream.range(0, levels)
                    .mapToDouble(level -> probabilities[level * step])
                    .sum();
            conditionals += Math.log(probabilities[0] / others);
        }
        assertThat(model.pseudoLikelihood(all, CONTEXT)[0]).isCloseTo(conditionals, within(1e-4));
    }

    @Test
    void aGaussianMachinesDensityIntegratesToOneAndFindsTwoModes() {
        double[][] rows = Datasets.normal(2000, 1, 1);
        IntStream.range(0, 2000).forEach(row -> rows[row][0] = 1000 + 10 * rows[row][0] + (row % 2 == 0 ? 20 : -20));
        RbmModel model = Rbm.of(4).likelihood(true).fit(Matrix.of(rows));
        Matrix grid = Matrix.column(IntStream.range(850, 1150).asDoubleStream().toArray());
        double[] density = exp(model.score(grid));
        assertThat(Doubles.sum(density)).isCloseTo(1, within(1e-3));
        assertThat(density[150]).isLessThan(0.75 * Math.min(density[130], density[170]));
        assertThat(exp(model.pseudoLikelihood(grid, CONTEXT))).containsExactly(density, within(1e-5));
        assertThat(model.annealedPartition(64, 500, 1, CONTEXT).log())
                .isCloseTo(model.exactPartition(CONTEXT).log(), within(0.05));
    }

    @Test
    void categoriesAreLearntAndFilledFromRowsWithGapsDenseOrSparse() {
        SplittableRandom random = new SplittableRandom(2);
        double[][] zeroed = Datasets.map(echoes(1500, 12, 3).toArray(), x -> random.nextBoolean() ? 0 : 2 * x + 1);
        SparseMatrix observed = SparseMatrix.copyOf(Matrix.of(zeroed));
        Matrix holed = Matrix.of(Datasets.map(zeroed, x -> x == 0 ? Double.NaN : x));
        Rbm rbm = Rbm.of(12).visible(Rbm.Visible.CATEGORICAL).epochs(20);
        double[] query = new double[12];
        Arrays.setAll(query, column -> column < 6 ? 5 : Double.NaN);
        SparseMatrix sparseQuery =
                SparseMatrix.copyOf(Matrix.of(Datasets.map(new double[][] {query}, x -> x == 5 ? 5 : 0)));
        for (RbmModel model : List.of(rbm.fit(holed), rbm.fitObserved(observed, CONTEXT))) {
            assertThat(model.reconstruct(query)).containsOnly(5);
            float[] hidden = model.hiddenOfObserved(sparseQuery, 0);
            assertThat(Machine.widened(hidden)).containsExactly(model.transform(query), within(1e-5));
            assertThat(model.levels(9)).containsExactly(1, 3, 5);
            assertThat(model.levelProbabilities(hidden, 9)[2]).isCloseTo(0.833f, within(0.1f));
            assertThatThrownBy(() -> model.transform(new double[12])).hasMessageContaining("column 1 is 0");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 3})
    void everyRowOfAShortLastBatchIsLearnt(int count) {
        double[][] rows = new double[count][6];
        rows[0][0] = 1;
        rows[count - 1][5] = 1;
        RbmModel model = Rbm.of(4).batchSize(10).epochs(600).fit(Matrix.of(rows));
        ColumnSurvey samples = ColumnSurvey.of(model.sample(2000, 1), CONTEXT);
        assertThat(samples.mean(0)).isCloseTo(1.0 / count, withinPercentage(45));
        assertThat(samples.mean(5)).isCloseTo(1.0 / count, withinPercentage(45));
    }

    @Test
    void wideSparseRowsGetFeaturesThatSeparateTheirGroups() {
        SplittableRandom random = new SplittableRandom(1);
        SparseMatrix.Builder builder = SparseMatrix.builder();
        for (int row = 0; row < 1000; row++) {
            for (int column : Sampling.uniformly(200, 20, random)) {
                builder.add(row, 200 * (row % 2) + column, 1);
            }
        }
        Matrix data = builder.build(1000, 20_000);
        Matrix features = Rbm.of(100).epochs(3).fit(data).transform(data);
        int[] clusters = KMeans.of(2).fit(features).predict(features);
        assertThat(IntStream.range(0, 1000)).allMatch(row -> (clusters[row] == clusters[0]) == (row % 2 == 0));
    }

    @Test
    void thresholdedCellsGiveWhatBinaryOnesDo() {
        RbmModel model = Rbm.of(4).binarise(true).epochs(2).fit(Matrix.of(Datasets.uniform(100, 3, 1)));
        assertThat(model.transform(new double[] {0.2, 0.7, 0.51})).isEqualTo(model.transform(new double[] {0, 1, 1}));
    }
}
