package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StridesTest {
    @Test
    void aColumnGoesToARunAndBack() {
        float[] run = new float[4];
        Strides.gather(new float[] {0, 1, 2, 3, 4, 5, 6, 7}, 1, 3, run, 1, 3);
        assertThat(run).containsExactly(0, 1, 4, 7);
        double[] cells = new double[8];
        Strides.scatter(run, -0.5f, 1e9, cells, 1, 2, 3);
        assertThat(cells).containsExactly(0, 1e9, 0, 1e9 - 0.5, 0, 1e9 - 2, 0, 0);
    }

    @Test
    void onlyFaintWeightsAreDropped() {
        float[] run = new float[5];
        double sum = Strides.gatherWeights(new double[] {9, 0.25, 9, 1e-30, 9, 0x1p-50, 9, 2, 9, 1}, 1, 2, run, 5);
        assertThat(run).containsExactly(0.25f, 0, 0x1p-50f, 2, 1);
        assertThat(sum).isEqualTo(3.25 + 0x1p-50);
    }
}
