package io.latent.kernels;

import static io.latent.kernels.ForceKernels.GROUP;
import static io.latent.kernels.ForceKernels.STRIDE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ForceKernelsTest {
    static Stream<ForceKernels> forms() {
        return Backend.isSimd() ? Stream.of(new SimdForces(), new ScalarForces()) : Stream.of(new ScalarForces());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sumsWhatTheDefinitionDoes(ForceKernels form) {
        SplittableRandom random = new SplittableRandom(1);
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            for (int count : new int[] {0, 1, 37}) {
                float[] targets = uniform(3 * GROUP, random);
                float[] sources = uniform(40 * STRIDE, random);
                float[] sums = uniform(4 * GROUP, random);
                form.repel(targets, sources, count, dimensions, sums);
                for (int target = 0; target < GROUP; target++) {
                    double[] truth = definition(targets, target, sources, count, dimensions);
                    for (int run : new int[] {0, 1, dimensions - 1, 3}) {
                        assertThat((double) sums[run * GROUP + target]).isCloseTo(truth[run], within(1e-4));
                    }
                }
            }
        }
    }

    private static float[] uniform(int length, SplittableRandom random) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextFloat(4);
        }
        return values;
    }

    private static double[] definition(float[] targets, int target, float[] sources, int count, int dimensions) {
        double[] sums = new double[4];
        for (int at = 0; at < count * STRIDE; at += STRIDE) {
            double[] gap = new double[3];
            for (int axis = 0; axis < dimensions; axis++) {
                gap[axis] = targets[axis * GROUP + target] - sources[at + axis];
            }
            double w = 1 / (1 + Arrays.stream(gap).map(x -> x * x).sum());
            for (int axis = 0; axis < dimensions; axis++) {
                sums[axis] += sources[at + 3] * w * w * gap[axis];
            }
            sums[3] += sources[at + 3] * w;
        }
        return sums;
    }
}
