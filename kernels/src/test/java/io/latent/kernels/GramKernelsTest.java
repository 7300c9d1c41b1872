package io.latent.kernels;

import static io.latent.kernels.Panels.WIDTH;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GramKernelsTest {
    static Stream<GramKernels> forms() {
        return Backend.isSimd() ? Stream.of(new SimdGrams(), new ScalarGrams()) : Stream.of(new ScalarGrams());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void addsWhatTwoProductsGive(GramKernels form) {
        SplittableRandom random = new SplittableRandom(1);
        for (int[] shape : new int[][] {{1, 1}, {4, 13}, {7, 2053}}) {
            // Small whole numbers keep every sum exact.
            Tile a = Tile.of(digits((shape[0] + 1) * (shape[1] + 2), random), shape[0] + 1, shape[1] + 2)
                    .rowRange(1, shape[0] + 1)
                    .columnRange(2, shape[1] + 2);
            float[] vectors = digits(a.columns() * WIDTH, random);
            float[] images = digits(vectors.length, random);
            float[] truth = images.clone();
            for (int row = 0; row < a.rows(); row++) {
                for (int i = 0; i < WIDTH; i++) {
                    float score = 0;
                    for (int column = 0; column < a.columns(); column++) {
                        score += a.get(row, column) * vectors[column * WIDTH + i];
                    }
                    for (int column = 0; column < a.columns(); column++) {
                        truth[column * WIDTH + i] += a.get(row, column) * score;
                    }
                }
            }
            form.addImages(a, vectors, images);
            assertThat(images).containsExactly(truth);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sparseRowsAddWhatTheirEntriesGive(GramKernels form) {
        // The rows are (2, 0, 3) and one of zeros, after one that is out of the window.
        SparseTile a = new SparseTile(new int[] {0, 1, 3, 3}, new int[] {1, 0, 2}, new float[] {9, 2, 3}, 1, 2, 3);
        SplittableRandom random = new SplittableRandom(2);
        float[] vectors = digits(3 * WIDTH, random);
        float[] offsets = digits(WIDTH, random);
        float[] images = digits(3 * WIDTH, random);
        float[] truth = images.clone();
        for (int i = 0; i < WIDTH; i++) {
            float score = offsets[i] + 2 * vectors[i] + 3 * vectors[2 * WIDTH + i];
            truth[i] += 2 * score;
            truth[2 * WIDTH + i] += 3 * score;
        }
        form.addImages(a, vectors, offsets, images);
        assertThat(images).containsExactly(truth);
    }

    private static float[] digits(int length, SplittableRandom random) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextInt(1, 6);
        }
        return values;
    }
}
