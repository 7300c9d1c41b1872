package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form, by name, against the definition in double. */
class NeuralKernelsTest {
    private final Noise noise = new Noise(5);

    static Stream<NeuralKernels> forms() {
        return Backend.isSimd() ? Stream.of(new SimdNeural(), new ScalarNeural()) : Stream.of(new ScalarNeural());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void gateLeaksWhereTheKeyIsNotPositive(NeuralKernels kernels) {
        for (int length : Noise.LENGTHS) {
            float[] keys = noise.floats(length + 3);
            float[] values = noise.floats(length + 3);
            float[] expected = values.clone();
            for (int i = 0; i < length; i++) {
                expected[1 + i] *= keys[2 + i] > 0 ? 1 : 0.25f;
            }
            kernels.gate(keys, 2, 0.25f, values, 1, length);
            assertThat(values).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sigmoidAndSoftplusMatchEvenForHugeLogits(NeuralKernels kernels) {
        for (int length : Noise.LENGTHS) {
            float[] logits = noise.floats(length + 2);
            float[] sigmoids = new float[length + 1];
            for (int i = 0; i < logits.length; i++) {
                logits[i] *= i % 11 == 0 ? 200 : 3;
            }
            kernels.sigmoid(logits, 2, sigmoids, 1, length);
            double sum = 0;
            for (int i = 0; i < length; i++) {
                double x = logits[2 + i];
                assertThat((double) sigmoids[1 + i]).isPositive().isCloseTo(1 / (1 + Math.exp(-x)), within(3e-7));
                sum += Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
            }
            assertThat(kernels.softplusSum(logits, 2, sigmoids, 1, length)).isCloseTo(sum, within(1e-6 * (sum + 1)));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void adamFollowsItsFormula(NeuralKernels kernels) {
        for (int length : Noise.LENGTHS) {
            float[] gradient = noise.floats(length);
            float[] weights = noise.floats(length + 2);
            float[] first = noise.floats(length + 2);
            float[] second = new float[length + 2];
            Arrays.fill(second, 0.5f);
            float[] expected = weights.clone();
            for (int i = 2; i < length + 2; i++) {
                double g = 0.5 * gradient[i - 2] + 0.1 * weights[i];
                expected[i] -= (float) (0.3 * (0.9 * first[i - 1] + 0.1 * g) / Math.sqrt(0.8 * 0.5 + 0.2 * g * g));
            }
            kernels.adam(new AdamStep(0.3f, 0.9f, 0.8f, 0.5f, 0.1f), gradient, weights, 2, first, second, 1, length);
            assertThat(weights).containsExactly(expected, within(2e-6f));
        }
    }
}
