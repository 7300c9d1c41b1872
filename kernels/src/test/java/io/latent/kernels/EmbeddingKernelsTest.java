package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form, by name, against the definition. */
class EmbeddingKernelsTest {
    private final Noise noise = new Noise(4);

    static Stream<EmbeddingKernels> forms() {
        return Backend.isSimd()
                ? Stream.of(new SimdEmbeddings(), new ScalarEmbeddings())
                : Stream.of(new ScalarEmbeddings());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void dotsAndCombinationsMatch(EmbeddingKernels kernels) {
        for (int dimensions : Noise.LENGTHS) {
            int length = EmbeddingKernels.padded(dimensions);
            float[] row = noise.floats(length + 4);
            float[] table = noise.floats(length + 50);
            float[] gains = noise.floats(20);
            int[] offsets = noise.picks(6, 50);
            float[] expectedDots = new float[7];
            float[] expectedRow = row.clone();
            for (int other = 0; other < 6; other++) {
                for (int i = 0; i < length; i++) {
                    expectedDots[1 + other] += row[3 + i] * table[offsets[other] + i];
                    expectedRow[3 + i] += gains[2 + 3 * other] * table[offsets[other] + i];
                }
            }
            float[] dots = new float[7];
            kernels.dots(row, 3, table, offsets, length, new float[6 * Panels.WIDTH], dots, 1);
            kernels.addCombination(row, 3, table, offsets, length, gains, 2, 3);
            assertThat(dots).containsExactly(expectedDots, within(3e-4f));
            assertThat(row).containsExactly(expectedRow, within(1e-5f));
        }
    }
}
