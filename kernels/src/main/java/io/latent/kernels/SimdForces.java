package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/** The repulsion has a target in each lane, so that its sums need no adding across lanes. */
final class SimdForces implements ForceKernels {
    @Override
    public void attract(float[] xs, float[] ys, int at, float[] weights, int from, int count, float[] point) {
        FloatVector x = FloatVector.broadcast(FLOATS, point[0]);
        FloatVector y = FloatVector.broadcast(FLOATS, point[1]);
        FloatVector one = FloatVector.broadcast(FLOATS, 1f);
        FloatVector sumX = FloatVector.zero(FLOATS);
        FloatVector sumY = FloatVector.zero(FLOATS);
        for (int i = 0; i < count; i += COUNT) {
            FloatVector dx = x.sub(FloatVector.fromArray(FLOATS, xs, at + i));
            FloatVector dy = y.sub(FloatVector.fromArray(FLOATS, ys, at + i));
            FloatVector strength =
                    FloatVector.fromArray(FLOATS, weights, from + i).div(dx.fma(dx, dy.fma(dy, one)));
            sumX = dx.fma(strength, sumX);
            sumY = dy.fma(strength, sumY);
        }
        point[0] = Lanes.sum(sumX.toArray());
        point[1] = Lanes.sum(sumY.toArray());
    }

    @Override
    public void repel(float[] targets, float[] sources, int count, int dimensions, float[] sums) {
        for (int first = 0; first < GROUP; first += COUNT) {
            if (dimensions == 2) {
                inPlane(targets, first, sources, count, sums);
            } else {
                inSpace(targets, first, sources, count, sums);
            }
        }
    }

    private static void inPlane(float[] targets, int first, float[] sources, int count, float[] sums) {
        FloatVector x = FloatVector.fromArray(FLOATS, targets, first);
        FloatVector y = FloatVector.fromArray(FLOATS, targets, GROUP + first);
        FloatVector one = FloatVector.broadcast(FLOATS, 1f);
        FloatVector sumX = FloatVector.zero(FLOATS);
        FloatVector sumY = FloatVector.zero(FLOATS);
        FloatVector total = FloatVector.zero(FLOATS);
        for (int at = 0; at < count * STRIDE; at += STRIDE) {
            FloatVector dx = x.sub(FloatVector.broadcast(FLOATS, sources[at]));
            FloatVector dy = y.sub(FloatVector.broadcast(FLOATS, sources[at + 1]));
            FloatVector w = one.div(dx.fma(dx, dy.fma(dy, one)));
            FloatVector weight = FloatVector.broadcast(FLOATS, sources[at + 3]).mul(w);
            FloatVector push = weight.mul(w);
            sumX = dx.fma(push, sumX);
            sumY = dy.fma(push, sumY);
            total = weight.add(total);
        }
        sumX.intoArray(sums, first);
        sumY.intoArray(sums, GROUP + first);
        total.intoArray(sums, 3 * GROUP + first);
    }

    private static void inSpace(float[] targets, int first, float[] sources, int count, float[] sums) {
        FloatVector x = FloatVector.fromArray(FLOATS, targets, first);
        FloatVector y = FloatVector.fromArray(FLOATS, targets, GROUP + first);
        FloatVector z = FloatVector.fromArray(FLOATS, targets, 2 * GROUP + first);
        FloatVector one = FloatVector.broadcast(FLOATS, 1f);
        FloatVector sumX = FloatVector.zero(FLOATS);
        FloatVector sumY = FloatVector.zero(FLOATS);
        FloatVector sumZ = FloatVector.zero(FLOATS);
        FloatVector total = FloatVector.zero(FLOATS);
        for (int at = 0; at < count * STRIDE; at += STRIDE) {
            FloatVector dx = x.sub(FloatVector.broadcast(FLOATS, sources[at]));
            FloatVector dy = y.sub(FloatVector.broadcast(FLOATS, sources[at + 1]));
            FloatVector dz = z.sub(FloatVector.broadcast(FLOATS, sources[at + 2]));
            FloatVector w = one.div(dx.fma(dx, dy.fma(dy, dz.fma(dz, one))));
            FloatVector weight = FloatVector.broadcast(FLOATS, sources[at + 3]).mul(w);
            FloatVector push = weight.mul(w);
            sumX = dx.fma(push, sumX);
            sumY = dy.fma(push, sumY);
            sumZ = dz.fma(push, sumZ);
            total = weight.add(total);
        }
        sumX.intoArray(sums, first);
        sumY.intoArray(sums, GROUP + first);
        sumZ.intoArray(sums, 2 * GROUP + first);
        total.intoArray(sums, 3 * GROUP + first);
    }
}
