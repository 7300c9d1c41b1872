package io.latent.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small Boltzmann machines and random fields, against enumeration. */
class FieldTest {
    private static final Context CONTEXT = Context.defaults();

    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aBoltzmannMachineScoresAndSamplesByItsEnergyAndMatchesTheDatasMoments(int hidden) {
        Matrix data = RbmTest.echoes(2000, 4, 2);
        BoltzmannModel model = Boltzmann.of(hidden).penalty(1e-3).fit(data);
        double[][] weights = model.weights();
        double[] sums = new double[16];
        for (int state = 0; state < 16 << hidden; state++) {
            double exponent = 0;
            for (int i = 0; i < weights.length; i++) {
                for (int j = 0; j <= i; j++) {
                    exponent += weights[i][j] * ((state >> i) & (state >> j) & 1);
                }
            }
            sums[state % 16] += Math.exp(exponent);
        }
        double[] exact = Doubles.scaled(1 / Doubles.sum(sums), sums);
        assertThat(model.score(RbmTest.states(4, 2)))
                .containsExactly(Arrays.stream(exact).map(Math::log).toArray(), within(1e-9));
        assertThat(RbmTest.shares(model.sample(20_000, 1), 2)).containsExactly(exact, within(0.01));
        double[] shares = RbmTest.shares(data, 2);
        for (int pair : new int[] {1, 3, 5, 8, 10, 12}) {
            assertThat(IntStream.range(0, 16)
                            .filter(state -> (state & pair) == pair)
                            .mapToDouble(state -> exact[state] - shares[state])
                            .sum())
                    .isCloseTo(0, within(5e-4));
        }
        assertThat(model.report().objective()).isSorted();
    }

    @Test
    void hiddenUnitsLearnParityWhichPairsCannotAndTheLimitIsStated() {
        Matrix parity = Matrix.of(new double[][] {{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}});
        assertThat(Boltzmann.of(0).fit(parity).score(parity.row(1))).isCloseTo(Math.log(0.125), within(1e-3));
        assertThat(Boltzmann.of(3).penalty(1e-4).tolerance(1e-7).fit(parity).score(parity.row(1)))
                .isGreaterThan(Math.log(0.22));
        assertThatThrownBy(() -> Boltzmann.of(18).fit(parity)).hasMessageContaining("at most 20 units");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inferenceMatchesEnumeration(boolean loops) {
        int nodes = 10;
        double[] fields = random.doubles(nodes, -1, 1).toArray();
        int[] first =
                IntStream.range(0, loops ? 13 : 9).map(edge -> 1 + edge % 9).toArray();
        int[] second = Arrays.stream(first).map(random::nextInt).toArray();
        double[] couplings = random.doubles(first.length, -0.6, 0.6).toArray();
        IntToDoubleFunction weight = state -> {
            IntUnaryOperator spin = node -> 2 * ((state >> node) & 1) - 1;
            return Math.exp(IntStream.range(0, nodes)
                            .mapToDouble(node -> fields[node] * spin.applyAsInt(node))
                            .sum()
                    + IntStream.range(0, first.length)
                            .mapToDouble(edge ->
                                    couplings[edge] * spin.applyAsInt(first[edge]) * spin.applyAsInt(second[edge]))
                            .sum());
        };
        double total = IntStream.range(0, 1 << nodes).mapToDouble(weight).sum();
        double[] exact = new double[nodes];
        Arrays.setAll(
                exact,
                node -> IntStream.range(0, 1 << nodes)
                                .filter(state -> ((state >> node) & 1) == 1)
                                .mapToDouble(weight)
                                .sum()
                        / total);
        PairwiseField field = PairwiseField.of(fields, first, second, couplings);
        assertThat(field.propagate(100, 1e-13, CONTEXT).probabilities())
                .containsExactly(exact, within(loops ? 0.08 : 1e-10));
        assertThat(field.gibbs(20_000, 1, CONTEXT).probabilities()).containsExactly(exact, within(0.01));
        double[] modes = field.conditionalModes(100, CONTEXT).probabilities();
        int found =
                IntStream.range(0, nodes).map(node -> (int) modes[node] << node).sum();
        assertThat(IntStream.range(0, nodes))
                .allMatch(node -> weight.applyAsDouble(found) > weight.applyAsDouble(found ^ (1 << node)));
    }

    @ParameterizedTest
    @EnumSource(Mrf.Inference.class)
    void aNoisyImageIsCleanedAndACleanOneIsLeftAlone(Mrf.Inference method) {
        BinaryImage rings = BinaryImage.of(
                150, 110, pixel -> Math.hypot(pixel % 150 - 70, Math.floorDiv(pixel, 150) - 50) % 24 < 12);
        BinaryImage noisy = BinaryImage.of(150, 110, pixel -> rings.isWhite(pixel) ^ (random.nextDouble() < 0.1));
        MrfModel model = Mrf.defaults().inference(method).fit(noisy);
        assertThat(model.flipRate()).isCloseTo(0.1, within(0.01));
        assertThat(model.denoise(noisy).distance(rings)).isLessThan(noisy.distance(rings) / 4);
        assertThat(Mrf.defaults().inference(method).fit(rings).denoise(rings).distance(rings))
                .isZero();
    }
}
