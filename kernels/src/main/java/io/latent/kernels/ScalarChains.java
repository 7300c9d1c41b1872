package io.latent.kernels;

final class ScalarChains implements ChainKernels {
    @Override
    public double advance(double[] packed, double[] evidence, double[] beliefs, int from, int to, double[] scratch) {
        int width = scratch.length;
        double sum = 0;
        for (int i = 0; i < width; i++) {
            scratch[i] = beliefs[from + i] * evidence[from + i];
            sum += scratch[i];
        }
        for (int j = 0; j < width; j++) {
            int column = j / TILE * TILE * width + j % TILE;
            double belief = 0;
            for (int i = 0; i < width; i++) {
                belief += scratch[i] * packed[column + i * TILE];
            }
            beliefs[to + j] = belief / sum;
        }
        return sum;
    }

    @Override
    public void multiply(double[] a, double[] b, int from, double factor, double[] into, int at, int width) {
        for (int j = 0; j < width; j++) {
            into[at + j] = a[from + j] * b[from + j] * factor;
        }
    }

    @Override
    public void addOuterProducts(double[] left, double[] right, int rows, int width, double[] sums) {
        for (int at = 0; at < rows * width; at += width) {
            for (int i = 0; i < width; i++) {
                for (int j = 0; j < width; j++) {
                    sums[i * width + j] += left[at + i] * right[at + j];
                }
            }
        }
    }

    @Override
    public void exp(double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = Math.exp(Math.max(LEAST_LOG, values[i]));
        }
    }
}
