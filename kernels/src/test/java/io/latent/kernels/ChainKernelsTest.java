package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChainKernelsTest {
    static Stream<ChainKernels> forms() {
        return Stream.of(new ScalarChains(), new SimdChains());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aStepIsAScaledProduct(ChainKernels kernels) {
        SplittableRandom random = new SplittableRandom(1);
        for (int k : new int[] {1, 8, 19}) {
            int width = ChainKernels.width(k);
            double[][] matrix = new double[k][];
            Arrays.setAll(matrix, row -> random.doubles(k).toArray());
            double[] evidence = random.doubles(2L * width).toArray();
            double[] beliefs = Arrays.copyOf(random.doubles(k).toArray(), 2 * width);
            double[] product = new double[width];
            kernels.multiply(beliefs, evidence, 0, 2, product, 0, width);
            double sum =
                    kernels.advance(ChainKernels.pack(matrix, true), evidence, beliefs, 0, width, new double[width]);
            assertThat(Arrays.stream(product).sum()).isCloseTo(2 * sum, within(1e-12));
            double[] sums = new double[width * width];
            kernels.addOuterProducts(beliefs, evidence, 2, width, sums);
            for (int j = 0; j < k; j++) {
                double expected = 0;
                for (int i = 0; i < k; i++) {
                    expected += beliefs[i] * evidence[i] * matrix[j][i] / sum;
                    assertThat(sums[i * width + j])
                            .isCloseTo(
                                    beliefs[i] * evidence[j] + beliefs[width + i] * evidence[width + j], within(1e-12));
                }
                assertThat(beliefs[width + j]).isCloseTo(expected, within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void exponentialsHaveElevenDigits(ChainKernels kernels) {
        double[] logs = {0, -1e-9, -0.5, -3, -20, -60, -159, Double.NEGATIVE_INFINITY};
        double[] values = logs.clone();
        kernels.exp(values, 0, values.length);
        for (int i = 0; i < logs.length; i++) {
            assertThat(Math.log(values[i])).isCloseTo(Math.max(logs[i], ChainKernels.LEAST_LOG), within(1e-11));
        }
    }
}
