package io.latent.kernels;

final class ScalarChains implements ChainKernels {
    @Override
    public double advance(double[][] tiles, double[] evidence, double[] beliefs, int from, int to, double[] scratch) {
        int width = scratch.length;
        double sum = 0;
        for (int i = 0; i < width; i++) {
            scratch[i] = beliefs[from + i] * evidence[from + i];
            sum += scratch[i];
        }
        for (int j = 0; j < width; j++) {
            int strip = j / TILE * (width / TILE);
            double belief = 0;
            for (int i = 0; i < width; i++) {
                belief += scratch[i] * tiles[strip + i / TILE][i % TILE * TILE + j % TILE];
            }
            beliefs[to + j] = belief / sum;
        }
        return sum;
    }

    @Override
    public void multiply(
            double[] a, double[] b, int from, int width, double[] factors, int rows, double[] into, int at) {
        for (int row = 0; row < rows; row++) {
            for (int j = 0; j < TILE; j++) {
                into[at + row * TILE + j] = a[from + row * width + j] * b[from + row * width + j] * factors[row];
            }
        }
    }

    @Override
    public void spread(double[] a, int from, int width, double[] strip, int rows, double[] into, int at, int stride) {
        for (int row = 0; row < rows; row++) {
            for (int j = 0; j < TILE; j++) {
                into[at + row * stride + j] = a[from + row * width + j] * strip[row * TILE + j];
            }
        }
    }

    @Override
    public void addOuterProducts(double[] left, double[] right, int rows, double[] sums, int corner, int width) {
        for (int at = 0; at < rows * TILE; at += TILE) {
            for (int i = 0; i < TILE; i++) {
                for (int j = 0; j < TILE; j++) {
                    sums[corner + i * width + j] += left[at + i] * right[at + j];
                }
            }
        }
    }

    @Override
    public void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums) {
        for (int step = from; step < to; step++) {
            int source = (step - from) * k;
            int target = (codes[step] + 1) * k;
            for (int j = 0; j < k; j++) {
                sums[target + j] += rows[source + j];
            }
        }
    }

    @Override
    public void lower(double[] logs, int k, int rows, double[] into, int firstRow, double[] peaks) {
        int width = ChainKernels.width(k);
        for (int row = 0; row < rows; row++) {
            double peak = largest(logs, row * k, k);
            peaks[firstRow + row] = peak;
            for (int j = 0; j < width; j++) {
                into[(firstRow + row) * width + j] = j < k ? logs[row * k + j] - Math.max(peak, -Double.MAX_VALUE) : 0;
            }
        }
    }

    static double largest(double[] values, int from, int count) {
        double largest = values[from];
        for (int i = from + 1; i < from + count; i++) {
            largest = values[i] > largest ? values[i] : largest;
        }
        return largest;
    }

    @Override
    public void exp(double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = Math.exp(Math.max(LEAST_LOG, values[i]));
        }
    }
}
