package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

final class SimdEmbeddings implements EmbeddingKernels {
    @Override
    public void dots(
            float[] row, int from, float[] table, int[] offsets, int length, float[] lanes, float[] dots, int at) {
        int o0 = offsets[0];
        int o1 = offsets[1];
        int o2 = offsets[2];
        int o3 = offsets[3];
        int o4 = offsets[4];
        int o5 = offsets[5];
        FloatVector s0 = FloatVector.zero(FLOATS);
        FloatVector s1 = s0;
        FloatVector s2 = s0;
        FloatVector s3 = s0;
        FloatVector s4 = s0;
        FloatVector s5 = s0;
        for (int i = 0; i < length; i += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, row, from + i);
            s0 = x.fma(FloatVector.fromArray(FLOATS, table, o0 + i), s0);
            s1 = x.fma(FloatVector.fromArray(FLOATS, table, o1 + i), s1);
            s2 = x.fma(FloatVector.fromArray(FLOATS, table, o2 + i), s2);
            s3 = x.fma(FloatVector.fromArray(FLOATS, table, o3 + i), s3);
            s4 = x.fma(FloatVector.fromArray(FLOATS, table, o4 + i), s4);
            s5 = x.fma(FloatVector.fromArray(FLOATS, table, o5 + i), s5);
        }
        s0.intoArray(lanes, 0);
        s1.intoArray(lanes, COUNT);
        s2.intoArray(lanes, 2 * COUNT);
        s3.intoArray(lanes, 3 * COUNT);
        s4.intoArray(lanes, 4 * COUNT);
        s5.intoArray(lanes, 5 * COUNT);
        for (int other = 0; other < GROUP; other++) {
            float sum = 0;
            for (int lane = other * COUNT; lane < (other + 1) * COUNT; lane += 4) {
                sum += lanes[lane] + lanes[lane + 1] + (lanes[lane + 2] + lanes[lane + 3]);
            }
            dots[at + other] = sum;
        }
    }

    @Override
    public void addCombination(
            float[] row, int at, float[] table, int[] offsets, int length, float[] gains, int first, int step) {
        int o0 = offsets[0];
        int o1 = offsets[1];
        int o2 = offsets[2];
        int o3 = offsets[3];
        int o4 = offsets[4];
        int o5 = offsets[5];
        FloatVector g0 = FloatVector.broadcast(FLOATS, gains[first]);
        FloatVector g1 = FloatVector.broadcast(FLOATS, gains[first + step]);
        FloatVector g2 = FloatVector.broadcast(FLOATS, gains[first + 2 * step]);
        FloatVector g3 = FloatVector.broadcast(FLOATS, gains[first + 3 * step]);
        FloatVector g4 = FloatVector.broadcast(FLOATS, gains[first + 4 * step]);
        FloatVector g5 = FloatVector.broadcast(FLOATS, gains[first + 5 * step]);
        for (int i = 0; i < length; i += COUNT) {
            FloatVector sum = FloatVector.fromArray(FLOATS, row, at + i);
            sum = FloatVector.fromArray(FLOATS, table, o0 + i).fma(g0, sum);
            sum = FloatVector.fromArray(FLOATS, table, o1 + i).fma(g1, sum);
            sum = FloatVector.fromArray(FLOATS, table, o2 + i).fma(g2, sum);
            sum = FloatVector.fromArray(FLOATS, table, o3 + i).fma(g3, sum);
            sum = FloatVector.fromArray(FLOATS, table, o4 + i).fma(g4, sum);
            sum = FloatVector.fromArray(FLOATS, table, o5 + i).fma(g5, sum);
            sum.intoArray(row, at + i);
        }
    }
}
