package io.latent.manifold;

import static io.latent.kernels.VectorKernels.VECTORS;

/** Finds the Gaussian around a row whose weights on its neighbours have a given perplexity, e^entropy. */
final class Perplexity {
    private static final double ENTROPY_ERROR = 1e-5;
    private static final int MOST_STEPS = 60;
    // Past this, a farther neighbour has no weight that float32 could hold.
    private static final double FARTHEST = 1e12;

    private Perplexity() {}

    /**
     * Writes weights that sum to 1. If more neighbours than the perplexity tie for nearest, they share it equally.
     *
     * @param distances to the neighbours, nearest first; overwritten
     */
    static void calibrate(double[] distances, double perplexity, float[] weights, int at) {
        double[] gaps = squaredGaps(distances, (int) perplexity);
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double precision = 3;
        double total = 1;
        for (int step = 0; step < MOST_STEPS; step++) {
            for (int j = 0; j < gaps.length; j++) {
                weights[at + j] = (float) (-precision * gaps[j]);
            }
            VECTORS.exp(weights, at, gaps.length);
            total = 0;
            double mean = 0;
            double square = 0;
            for (int j = 0; j < gaps.length; j++) {
                total += weights[at + j];
                mean += weights[at + j] * gaps[j];
                square += weights[at + j] * gaps[j] * gaps[j];
            }
            mean /= total;
            double excess = Math.log(total / perplexity) + precision * mean;
            if (Math.abs(excess) < ENTROPY_ERROR || mean == 0) {
                break;
            }
            low = excess > 0 ? precision : low;
            high = excess > 0 ? high : precision;
            // Newton's step, unless it leaves the bracket.
            double next = precision + excess / (precision * (square / total - mean * mean));
            precision = next > low && next < Math.min(high, 8 * precision)
                    ? next
                    : Math.min((low + high) / 2, 8 * precision);
        }
        for (int j = 0; j < gaps.length; j++) {
            weights[at + j] /= (float) total;
        }
    }

    /** Turns distances into squares less the nearest's, on the scale of a typical one. */
    private static double[] squaredGaps(double[] distances, int typical) {
        double nearest = distances[0];
        int unit = Math.min(typical, distances.length - 1);
        while (unit < distances.length - 1 && distances[unit] <= nearest) {
            unit++;
        }
        double scale = (distances[unit] - nearest) * (distances[unit] + nearest);
        for (int j = 0; j < distances.length; j++) {
            double gap = (distances[j] - nearest) * (distances[j] + nearest);
            distances[j] = gap > 0 ? Math.min(gap / scale, FARTHEST) : 0;
        }
        return distances;
    }
}
