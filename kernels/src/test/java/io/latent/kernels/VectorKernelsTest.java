package io.latent.kernels;

import static io.latent.kernels.VectorKernels.VECTORS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form, by name, against the definition in double. */
class VectorKernelsTest {
    private final Noise noise = new Noise(2);

    static Stream<VectorKernels> forms() {
        return Backend.isSimd() ? Stream.of(new SimdVectors(), new ScalarVectors()) : Stream.of(new ScalarVectors());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void reductionsMatch(VectorKernels kernels) {
        for (int length : Noise.LENGTHS) {
            float[] a = noise.floats(length + 5);
            float[] b = noise.floats(length + 5);
            double dot = 0;
            double distance = 0;
            double sum = 0;
            float largest = 0;
            for (int i = 0; i < length; i++) {
                dot += (double) a[3 + i] * b[1 + i];
                distance += Math.pow(a[3 + i] - b[1 + i], 2);
                sum += a[3 + i];
                largest = Math.max(largest, Math.abs(a[3 + i]));
            }
            assertThat((double) kernels.dot(a, 3, b, 1, length)).isCloseTo(dot, within(1e-4));
            assertThat((double) kernels.squaredDistance(a, 3, b, 1, length))
                    .isCloseTo(distance, within(2e-6 * distance));
            assertThat((double) kernels.sum(a, 3, length)).isCloseTo(sum, within(1e-4));
            assertThat(kernels.largestMagnitude(a, 3, length)).isEqualTo(largest);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aMissingValueIsFoundInAnyPlace(VectorKernels kernels) {
        for (int place = 0; place < 37; place++) {
            float[] values = noise.floats(37);
            values[(place + 9) % 37] = Float.NEGATIVE_INFINITY;
            values[place] = Float.NaN;
            assertThat(kernels.largestMagnitude(values, 0, 37)).isNaN();
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void updatesMatchAndStayInTheirRun(VectorKernels kernels) {
        for (int length : Noise.LENGTHS) {
            float[] source = noise.floats(length + 5);
            float[] origin = noise.floats(length);
            float[] added = noise.floats(length + 5);
            float[] shifted = added.clone();
            float[] expectedAdded = added.clone();
            float[] expectedShifted = added.clone();
            for (int i = 0; i < length; i++) {
                expectedAdded[2 + i] += 0.3f * source[1 + i];
                expectedShifted[2 + i] = (source[1 + i] - origin[i]) * 0.3f;
            }
            kernels.addScaled(0.3f, source, 1, added, 2, length);
            kernels.shiftAndScale(source, 1, origin, 0.3f, shifted, 2, length);
            assertThat(added).containsExactly(expectedAdded, within(1e-6f));
            assertThat(shifted).isEqualTo(expectedShifted);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void expAndLogAreAccurateOverTheirRange(VectorKernels kernels) {
        float[] arguments = new float[20_011];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = -87 + 175.7f * (float) i / (float) arguments.length;
        }
        float[] powers = arguments.clone();
        kernels.exp(powers, 0, powers.length);
        float[] logs = powers.clone();
        kernels.log(logs, 0, logs.length);
        for (int i = 0; i < arguments.length; i++) {
            assertThat(powers[i] / Math.exp(arguments[i])).isCloseTo(1, within(3e-7));
            assertThat((double) logs[i]).isCloseTo(Math.log(powers[i]), within(3e-7 * Math.abs(Math.log(powers[i]))));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void expAndLogKeepTheirSpecialValues(VectorKernels kernels) {
        float infinity = Float.POSITIVE_INFINITY;
        float[][] exps = {
            {0, 1}, {-88, 0}, {-1e30f, 0}, {-infinity, 0}, {89, infinity}, {infinity, infinity}, {Float.NaN, Float.NaN}
        };
        float[][] logs = {
            {1, 0},
            {0, -infinity},
            {-1, Float.NaN},
            {infinity, infinity},
            {Float.MIN_VALUE, (float) Math.log(Float.MIN_VALUE)}
        };
        for (float[] pair : exps) {
            float[] values = filled(pair[0]);
            kernels.exp(values, 0, values.length);
            assertThat(values).isEqualTo(filled(pair[1]));
        }
        for (float[] pair : logs) {
            float[] values = filled(pair[0]);
            kernels.log(values, 0, values.length);
            assertThat(values).isEqualTo(filled(pair[1]));
        }
    }

    @Test
    void compilingAKernelDoesNotChangeItsBits() {
        float[] values = noise.floats(131);
        Set<Integer> results = new HashSet<>();
        for (int call = 0; call < 30_000; call++) {
            float[] copy = values.clone();
            VECTORS.exp(copy, 0, copy.length);
            float dot = VECTORS.dot(copy, 0, values, 0, copy.length);
            VECTORS.log(copy, 0, copy.length);
            results.add(Objects.hash(dot, VECTORS.sum(copy, 0, copy.length), Arrays.hashCode(copy)));
        }
        assertThat(results).hasSize(1);
    }

    private static float[] filled(float value) {
        float[] values = new float[35];
        Arrays.fill(values, value);
        return values;
    }
}
