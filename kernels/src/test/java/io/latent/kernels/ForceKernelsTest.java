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

    @ParameterizedTest
    @MethodSource("forms")
    void attractsAsTheDefinitionDoes(ForceKernels form) {
        SplittableRandom random = new SplittableRandom(2);
        for (int count : new int[] {0, ForceKernels.RUN, 5 * ForceKernels.RUN}) {
            float[] xs = uniform(2 + count, random);
            float[] ys = uniform(2 + count, random);
            float[] weights = uniform(3 + count, random);
            float[] point = uniform(2, random);
            float[] truth = new float[2];
            for (int i = 0; i < count; i++) {
                float dx = point[0] - xs[2 + i];
                float dy = point[1] - ys[2 + i];
                truth[0] += weights[3 + i] * dx / (1 + dx * dx + dy * dy);
                truth[1] += weights[3 + i] * dy / (1 + dx * dx + dy * dy);
            }
            form.attract(xs, ys, 2, weights, 3, count, point);
            assertThat(point).containsExactly(truth, within(1e-4f));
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
