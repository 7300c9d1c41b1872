package io.latent.kernels;

final class ScalarChains implements ChainKernels {
    @Override
    public void multiply(double[][] strips, double[] row, double[] into) {
        for (int strip = 0; strip < strips.length; strip++) {
            for (int lane = 0; lane < LANES; lane++) {
                multiplyStrip(strips[strip], row, lane, into, strip * STRIP * LANES + lane);
            }
        }
    }

    private static void multiplyStrip(double[] strip, double[] row, int lane, double[] into, int at) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        for (int i = 0; i < strip.length / STRIP; i++) {
            double x = row[i * LANES + lane];
            first += x * strip[i * STRIP];
            second += x * strip[i * STRIP + 1];
            third += x * strip[i * STRIP + 2];
            fourth += x * strip[i * STRIP + 3];
        }
        into[at] = first;
        into[at + LANES] = second;
        into[at + 2 * LANES] = third;
        into[at + 3 * LANES] = fourth;
    }

    @Override
    public void weigh(Rows rows, int row, double[] beliefs) {
        int size = rows.k() * LANES;
        for (int lane = 0; lane < LANES; lane++) {
            double sum = 0;
            for (int i = lane; i < size; i += LANES) {
                beliefs[i] *= rows.evidence()[row * size + i];
                sum += beliefs[i];
            }
            double scale = 1 / sum;
            rows.scales()[row * LANES + lane] = scale;
            for (int i = lane; i < size; i += LANES) {
                beliefs[i] *= scale;
            }
        }
        System.arraycopy(beliefs, 0, rows.forward(), row * size, size);
    }

    @Override
    public void smooth(Rows rows, int row, double[] beliefs, double[] posteriors, int to) {
        int size = rows.k() * LANES;
        for (int lane = 0; lane < LANES; lane++) {
            double scale = rows.scales()[row * LANES + lane];
            double counted = rows.counted()[row * LANES + lane];
            for (int i = lane; i < size; i += LANES) {
                posteriors[to + i] = rows.forward()[row * size + i] * beliefs[i];
                beliefs[i] *= rows.evidence()[row * size + i] * scale;
                rows.evidence()[row * size + i] = beliefs[i] * counted;
            }
        }
    }

    @Override
    public void addMoves(Rows rows, int from, int to, double[] sums) {
        int k = rows.k();
        for (int row = from; row < to; row++) {
            for (int i = 0; i < k; i++) {
                for (int j = 0; j < k; j++) {
                    sums[(i * ChainKernels.width(k) + j) * LANES] +=
                            dot(rows.forward(), ((row - 1) * k + i) * LANES, rows.evidence(), (row * k + j) * LANES);
                }
            }
        }
    }

    private static double dot(double[] a, int i, double[] b, int j) {
        return (a[i] * b[j] + a[i + 1] * b[j + 1] + (a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3]))
                + (a[i + 4] * b[j + 4] + a[i + 5] * b[j + 5] + (a[i + 6] * b[j + 6] + a[i + 7] * b[j + 7]));
    }

    @Override
    public void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums) {
        for (int step = from; step < to; step++) {
            for (int j = 0; j < k; j++) {
                sums[(codes[step] + 1) * k + j] += rows[(step - from) * k + j];
            }
        }
    }

    @Override
    public void toShares(Rows rows, int from, int to) {
        double[] logs = rows.evidence();
        int size = rows.k() * LANES;
        for (int step = from * LANES; step < to * LANES; step++) {
            int first = step / LANES * size + step % LANES;
            double peak = Double.NEGATIVE_INFINITY;
            for (int i = first; i < first + size; i += LANES) {
                peak = Math.max(peak, logs[i]);
            }
            rows.peaks()[step] = peak;
            for (int i = first; i < first + size; i += LANES) {
                logs[i] = Math.exp(Math.max(LEAST_LOG, logs[i] - Math.max(peak, -Double.MAX_VALUE)));
            }
        }
    }
}
