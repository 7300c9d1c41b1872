package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.VectorKernels.VECTORS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Whole vectors here, and the remainder in the scalar form. */
final class SimdNeural implements NeuralKernels {
    private static final ScalarNeural TAIL = new ScalarNeural();
    private static final ThreadLocal<float[]> LANES = ThreadLocal.withInitial(() -> new float[2 * COUNT]);

    @Override
    public void gate(float[] keys, int from, float leak, float[] values, int at, int length) {
        int whole = length & -COUNT;
        for (int i = 0; i < whole; i += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, at + i);
            x.mul(leak)
                    .blend(x, FloatVector.fromArray(FLOATS, keys, from + i).compare(VectorOperators.GT, 0f))
                    .intoArray(values, at + i);
        }
        TAIL.gate(keys, from + whole, leak, values, at + whole, length - whole);
    }

    @Override
    public void sigmoid(float[] logits, int from, float[] target, int at, int length) {
        int whole = length & -COUNT;
        negateAndClip(logits, from, target, at, whole);
        VECTORS.exp(target, at, whole);
        invertSuccessors(target, at, whole);
        TAIL.sigmoid(logits, from + whole, target, at + whole, length - whole);
    }

    private static void negateAndClip(float[] source, int from, float[] target, int at, int length) {
        for (int i = 0; i < length; i += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, source, from + i).mul(-1f);
            x.blend(LARGEST_LOGIT, x.compare(VectorOperators.GT, LARGEST_LOGIT))
                    .blend(-LARGEST_LOGIT, x.compare(VectorOperators.LT, -LARGEST_LOGIT))
                    .intoArray(target, at + i);
        }
    }

    private static void invertSuccessors(float[] values, int at, int length) {
        for (int i = 0; i < length; i += COUNT) {
            FloatVector.broadcast(FLOATS, 1f)
                    .div(FloatVector.fromArray(FLOATS, values, at + i).add(1f))
                    .intoArray(values, at + i);
        }
    }

    @Override
    public double softplusSum(float[] logits, int from, float[] sigmoids, int at, int length) {
        int whole = length & -COUNT;
        double sum = TAIL.softplusSum(logits, from + whole, sigmoids, at + whole, length - whole);
        float[] lanes = LANES.get();
        for (int start = 0; start < whole; start += ScalarNeural.FACTORS * COUNT) {
            int run = Math.min(whole - start, ScalarNeural.FACTORS * COUNT);
            softplusLanes(logits, from + start, sigmoids, at + start, run, lanes);
            sum += 0.5 * Lanes.sum(lanes);
            for (int lane = COUNT; lane < 2 * COUNT; lane += 4) {
                sum -= Math.log((double) lanes[lane] * lanes[lane + 1] * lanes[lane + 2] * lanes[lane + 3]);
            }
        }
        return sum;
    }

    /** Leaves each lane's sum of x + |x|, and after those each lane's product of max(p, 1 - p). */
    private static void softplusLanes(float[] logits, int from, float[] sigmoids, int at, int length, float[] lanes) {
        FloatVector sums = FloatVector.zero(FLOATS);
        FloatVector products = FloatVector.broadcast(FLOATS, 1f);
        for (int i = 0; i < length; i += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, logits, from + i);
            sums = x.abs().add(x).add(sums);
            products = FloatVector.fromArray(FLOATS, sigmoids, at + i)
                    .sub(0.5f)
                    .abs()
                    .add(0.5f)
                    .mul(products);
        }
        sums.intoArray(lanes, 0);
        products.intoArray(lanes, COUNT);
    }

    @Override
    public void adam(
            AdamStep step,
            float[] gradient,
            float[] weights,
            int at,
            float[] first,
            float[] second,
            int place,
            int length) {
        int whole = length & -COUNT;
        adamVectors(step, gradient, weights, at, first, second, place, whole);
        for (int i = whole; i < length; i++) {
            weights[at + i] = ScalarNeural.adam(step, gradient[i], weights[at + i], first, second, place + i);
        }
    }

    private static void adamVectors(
            AdamStep step,
            float[] gradient,
            float[] weights,
            int at,
            float[] first,
            float[] second,
            int place,
            int length) {
        FloatVector scale = FloatVector.broadcast(FLOATS, step.scale());
        FloatVector decay = FloatVector.broadcast(FLOATS, step.decay());
        FloatVector beta1 = FloatVector.broadcast(FLOATS, step.beta1());
        FloatVector beta2 = FloatVector.broadcast(FLOATS, step.beta2());
        FloatVector rest2 = FloatVector.broadcast(FLOATS, 1 - step.beta2());
        FloatVector descent = FloatVector.broadcast(FLOATS, -step.rate());
        FloatVector floor = FloatVector.broadcast(FLOATS, AdamStep.FLOOR);
        FloatVector epsilon = FloatVector.broadcast(FLOATS, AdamStep.EPSILON);
        for (int i = 0; i < length; i += COUNT) {
            FloatVector w = FloatVector.fromArray(FLOATS, weights, at + i);
            FloatVector g = FloatVector.fromArray(FLOATS, gradient, i).fma(scale, w.fma(decay, floor));
            FloatVector m =
                    FloatVector.fromArray(FLOATS, first, place + i).sub(g).fma(beta1, g);
            FloatVector v = FloatVector.fromArray(FLOATS, second, place + i)
                    .fma(beta2, g.mul(g).mul(rest2));
            m.intoArray(first, place + i);
            v.intoArray(second, place + i);
            m.div(v.sqrt().add(epsilon)).fma(descent, w).intoArray(weights, at + i);
        }
    }
}
