package io.latent.kernels;

import static io.latent.kernels.GaussianKernels.STRIDE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form, by name, against the definitions. */
class GaussianKernelsTest {
    private static final int ROWS = 3 * Panels.WIDTH;

    private final Noise noise = new Noise(5);

    static Stream<GaussianKernels> forms() {
        return Backend.isSimd()
                ? Stream.of(new SimdGaussians(), new ScalarGaussians())
                : Stream.of(new ScalarGaussians());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sumsWhitenedAndScaledSquares(GaussianKernels kernels) {
        for (int size : new int[] {1, 4, 7, 31}) {
            float[] cells = noise.floats(size * STRIDE);
            float[] mean = noise.floats(size);
            float[] factors = noise.floats(size * size);
            double[] matrix =
                    IntStream.range(0, size * size).mapToDouble(i -> factors[i]).toArray();
            float[] whitened = noise.floats(ROWS);
            float[] scaled = noise.floats(ROWS);
            float[] triangle = GaussianKernels.packTriangle(matrix, size, 2);
            kernels.whitenedSquares(cells, ROWS, mean, triangle, new float[size * Panels.WIDTH], whitened);
            kernels.scaledSquares(cells, ROWS, mean, factors, scaled);
            for (int row = 0; row < ROWS; row++) {
                double full = 0;
                double diagonal = 0;
                for (int i = 0; i < size; i++) {
                    double z = 0;
                    for (int j = 0; j <= i; j++) {
                        z += 2 * matrix[i * size + j] * (cells[j * STRIDE + row] - mean[j]);
                    }
                    full += z * z;
                    diagonal += Math.pow(factors[i] * (cells[i * STRIDE + row] - mean[i]), 2);
                }
                assertThat((double) whitened[row]).isCloseTo(full, within(1e-5 * full));
                assertThat((double) scaled[row]).isCloseTo(diagonal, within(1e-5 * diagonal));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void addsMoments(GaussianKernels kernels) {
        float[] cells = noise.floats(2 * STRIDE);
        float[] weights = noise.floats(ROWS);
        double[] first = {1, 2};
        double[] second = {3, 4};
        float[] mean = {-0.25f, 0.5f};
        kernels.addMoments(cells, ROWS, mean, weights, new float[Panels.WIDTH], first, second);
        for (int column = 0; column < 2; column++) {
            for (int row = 0; row < ROWS; row++) {
                double gap = cells[column * STRIDE + row] - mean[column];
                first[column] -= weights[row] * gap;
                second[column] -= weights[row] * gap * gap;
            }
        }
        assertThat(first).containsExactly(new double[] {1, 2}, within(1e-4));
        assertThat(second).containsExactly(new double[] {3, 4}, within(1e-4));
    }
}
