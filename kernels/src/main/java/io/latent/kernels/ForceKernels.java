package io.latent.kernels;

/** Sums the forces of t-SNE, whose kernel is w = 1 / (1 + d.d) for a gap d between two points. */
public interface ForceKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    ForceKernels FORCES = Backend.SIMD ? new SimdForces() : new ScalarForces();

    /** The number of targets in a group. */
    int GROUP = 64;

    /** The floats that a source takes: x, y, z and its mass. */
    int STRIDE = 4;

    /** A run of neighbours is a multiple of this long. */
    int RUN = Panels.WIDTH / 2;

    /**
     * With d a target less a source, sums {@code mass * w * w * d} and {@code mass * w}.
     *
     * @param targets a run of {@link #GROUP} for x, and one for y and for z
     * @param dimensions 2, to leave z out, or 3
     * @param sums receives a run for each of x, y and z, and then one of the sums of {@code mass * w}
     */
    void repel(float[] targets, float[] sources, int count, int dimensions, float[] sums);

    /**
     * With d a point less one of a run of others in the plane, replaces the point by the sum of {@code weight * w * d}.
     *
     * @param count a multiple of {@link #RUN}: pad with weights of 0
     */
    void attract(float[] xs, float[] ys, int at, float[] weights, int from, int count, float[] point);
}
