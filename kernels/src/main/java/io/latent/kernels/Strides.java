package io.latent.kernels;

/** Loops between a run of floats and cells that lie a stride apart, such as a column. They have one form only. */
public final class Strides {
    // Adding and removing this rounds a weight to a multiple of about 1e-18, with no branch to mispredict.
    private static final double ROUNDER = 0x1p-8;

    private Strides() {}

    /** Copies the cells to a run. */
    public static void gather(float[] cells, int from, int stride, float[] into, int at, int length) {
        for (int i = 0, cell = from; i < length; i++, cell += stride) {
            into[at + i] = cells[cell];
        }
    }

    /** Copies weights to a run, and returns their sum. One under 4e-19, whose products would be slow subnormals, becomes 0. */
    public static double gatherWeights(double[] weights, int from, int stride, float[] into, int length) {
        // Two sums take turns, since one would wait on each addition.
        double sum = 0;
        double other = 0;
        for (int i = 0, cell = from; i < length; i++, cell += stride) {
            double weight = weights[cell] + ROUNDER - ROUNDER;
            into[i] = (float) weight;
            double next = sum + weight;
            sum = other;
            other = next;
        }
        return sum + other;
    }

    /** Sets the cells to {@code shift + factor * run}, where the product is taken in float32. */
    public static void scatter(
            float[] run, float factor, double shift, double[] cells, int at, int stride, int length) {
        for (int i = 0, cell = at; i < length; i++, cell += stride) {
            // Widening straight from memory would wait on the register's last value, on JDK 17.
            float product = factor * run[i];
            cells[cell] = shift + product;
        }
    }
}
