package io.latent.kernels;

/** Sums the repulsion of t-SNE, from weighted sources onto a group of targets. */
public interface ForceKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    ForceKernels FORCES = Backend.SIMD ? new SimdForces() : new ScalarForces();

    /** The number of targets in a group. */
    int GROUP = 32;

    /** The floats that a source takes: x, y, z and its mass. */
    int STRIDE = 4;

    /**
     * With d a target less a source, and w = 1 / (1 + d.d), sums {@code mass * w * w * d} and {@code mass * w}.
     *
     * @param targets a run of {@link #GROUP} for x, and one for y and for z
     * @param dimensions 2, to leave z out, or 3
     * @param sums receives a run for each of x, y and z, and then one of the sums of {@code mass * w}
     */
    void repel(float[] targets, float[] sources, int count, int dimensions, float[] sums);
}
