package io.latent.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** The machine's vector shape, shared by all SIMD kernels. */
final class Lanes {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final int COUNT = FLOATS.length();

    private Lanes() {}

    static int bits() {
        return INTS.vectorBitSize();
    }

    /**
     * Adds a vector's lanes in a fixed order, which {@code reduceLanes} does not promise. It takes an array because a
     * vector is boxed, at great cost, whenever a method that takes one is not inlined.
     */
    static float sum(float[] lanes) {
        return sum(lanes, 0);
    }

    static float sum(float[] lanes, int at) {
        float sum = 0;
        for (int lane = 0; lane < COUNT; lane += 4) {
            sum += lanes[at + lane] + lanes[at + lane + 1] + (lanes[at + lane + 2] + lanes[at + lane + 3]);
        }
        return sum;
    }
}
