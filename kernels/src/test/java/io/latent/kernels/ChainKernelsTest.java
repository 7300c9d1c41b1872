package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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
            double sum =
                    kernels.advance(ChainKernels.pack(matrix, true), evidence, beliefs, 0, width, new double[width]);
            for (int j = 0; j < k; j++) {
                double expected = 0;
                for (int i = 0; i < k; i++) {
                    expected += beliefs[i] * evidence[i] * matrix[j][i];
                }
                assertThat(beliefs[width + j] * sum).isCloseTo(expected, within(1e-12));
            }
            assertThat(sum)
                    .isCloseTo(
                            IntStream.range(0, k)
                                    .mapToDouble(i -> beliefs[i] * evidence[i])
                                    .sum(),
                            within(1e-12));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void stripsFollowTheirDefinitions(ChainKernels kernels) {
        SplittableRandom random = new SplittableRandom(2);
        double[] a = random.doubles(32).toArray();
        double[] b = random.doubles(32).toArray();
        double[] strip = new double[16];
        double[] spread = new double[32];
        double[] square = new double[256];
        double[] tallies = new double[33];
        kernels.multiply(a, b, 8, 16, new double[] {2, 3}, 2, strip, 0);
        kernels.spread(a, 8, 16, b, 2, spread, 1, 11);
        kernels.addOuterProducts(a, b, 2, square, 8, 16);
        kernels.tally(a, 11, new int[] {0, 1, 1}, 1, 3, tallies);
        for (int j = 0; j < 8; j++) {
            assertThat(strip[8 + j]).isEqualTo(a[24 + j] * b[24 + j] * 3);
            assertThat(spread[12 + j]).isEqualTo(a[24 + j] * b[8 + j]);
            assertThat(tallies[25 + j]).isEqualTo(a[3 + j] + a[14 + j]);
            for (int i = 0; i < 8; i++) {
                assertThat(square[8 + i * 16 + j]).isCloseTo(a[i] * b[j] + a[8 + i] * b[8 + j], within(1e-12));
            }
        }
        double[] peaks = new double[2];
        kernels.lower(Arrays.copyOf(new double[] {-3, -1, 7, 4}, 16), 2, 2, strip, 0, peaks);
        assertThat(peaks).containsExactly(-1, 7);
        assertThat(strip).startsWith(-2, 0, 0).containsSequence(0, -3);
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
