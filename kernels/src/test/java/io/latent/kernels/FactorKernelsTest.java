package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FactorKernelsTest {
    @Test
    void bothFormsAgreeWithTheDefinition() {
        SplittableRandom random = new SplittableRandom(1);
        int width = FactorKernels.padded(67);
        float[] table = new float[50 * width];
        for (int cell = 0; cell < table.length; cell++) {
            table[cell] = (float) random.nextGaussian();
        }
        for (FactorKernels kernels : List.of(new ScalarFactors(), new SimdFactors())) {
            for (int count : new int[] {0, 1, 64, 131}) {
                check(
                        kernels,
                        table,
                        width,
                        random.ints(count, 0, 50).map(row -> row * width).toArray());
            }
        }
    }

    private static void check(FactorKernels kernels, float[] table, int width, int[] offsets) {
        float[] vector = Arrays.copyOf(table, width);
        float[] dots = new float[offsets.length];
        kernels.dots(vector, table, offsets, offsets.length, FactorKernels.newLanes(), dots);
        kernels.addCombination(vector, table, offsets, offsets.length, table);
        float[] expectedDots = new float[offsets.length];
        float[] expectedVector = Arrays.copyOf(table, width);
        for (int row = 0; row < offsets.length; row++) {
            for (int column = 0; column < width; column++) {
                expectedDots[row] += table[column] * table[offsets[row] + column];
                expectedVector[column] += table[row] * table[offsets[row] + column];
            }
        }
        assertThat(dots).containsExactly(expectedDots, within(1e-3f));
        assertThat(vector).containsExactly(expectedVector, within(1e-3f));
    }
}
