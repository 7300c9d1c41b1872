package io.latent.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

final class SimdChains implements ChainKernels {
    // Wider vectors would want more lanes, and most data has too few long sequences to fill them.
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;
    // So many rows of both sides stay in the first cache while every pair of states is visited.
    private static final int CACHED_ROWS = 16;

    @Override
    public void multiply(double[][] strips, double[] row, double[] into) {
        for (int strip = 0; strip < strips.length; strip++) {
            multiplyStrip(strips[strip], row, into, strip * STRIP * LANES);
        }
    }

    private static void multiplyStrip(double[] strip, double[] row, double[] into, int at) {
        DoubleVector s00 = DoubleVector.zero(FOUR);
        DoubleVector s01 = DoubleVector.zero(FOUR);
        DoubleVector s10 = DoubleVector.zero(FOUR);
        DoubleVector s11 = DoubleVector.zero(FOUR);
        DoubleVector s20 = DoubleVector.zero(FOUR);
        DoubleVector s21 = DoubleVector.zero(FOUR);
        DoubleVector s30 = DoubleVector.zero(FOUR);
        DoubleVector s31 = DoubleVector.zero(FOUR);
        // Counting cells and not states leaves C2 less address arithmetic, which is a tenth of a whole pass.
        for (int i = 0; i < strip.length; i += STRIP) {
            DoubleVector low = DoubleVector.fromArray(FOUR, row, i * (LANES / STRIP));
            DoubleVector high = DoubleVector.fromArray(FOUR, row, i * (LANES / STRIP) + 4);
            DoubleVector x = DoubleVector.broadcast(FOUR, strip[i]);
            s00 = low.fma(x, s00);
            s01 = high.fma(x, s01);
            x = DoubleVector.broadcast(FOUR, strip[i + 1]);
            s10 = low.fma(x, s10);
            s11 = high.fma(x, s11);
            x = DoubleVector.broadcast(FOUR, strip[i + 2]);
            s20 = low.fma(x, s20);
            s21 = high.fma(x, s21);
            x = DoubleVector.broadcast(FOUR, strip[i + 3]);
            s30 = low.fma(x, s30);
            s31 = high.fma(x, s31);
        }
        s00.intoArray(into, at);
        s01.intoArray(into, at + 4);
        s10.intoArray(into, at + 8);
        s11.intoArray(into, at + 12);
        s20.intoArray(into, at + 16);
        s21.intoArray(into, at + 20);
        s30.intoArray(into, at + 24);
        s31.intoArray(into, at + 28);
    }

    @Override
    public void weigh(Rows rows, int row, double[] beliefs) {
        double[] evidence = rows.evidence();
        double[] forward = rows.forward();
        int size = rows.k() * LANES;
        int at = row * size;
        DoubleVector low = DoubleVector.zero(FOUR);
        DoubleVector high = DoubleVector.zero(FOUR);
        for (int i = 0; i < size; i += LANES) {
            DoubleVector x =
                    DoubleVector.fromArray(FOUR, beliefs, i).mul(DoubleVector.fromArray(FOUR, evidence, at + i));
            DoubleVector y = DoubleVector.fromArray(FOUR, beliefs, i + 4)
                    .mul(DoubleVector.fromArray(FOUR, evidence, at + i + 4));
            x.intoArray(beliefs, i);
            y.intoArray(beliefs, i + 4);
            low = x.add(low);
            high = y.add(high);
        }
        low = DoubleVector.broadcast(FOUR, 1.0).div(low);
        high = DoubleVector.broadcast(FOUR, 1.0).div(high);
        low.intoArray(rows.scales(), row * LANES);
        high.intoArray(rows.scales(), row * LANES + 4);
        for (int i = 0; i < size; i += LANES) {
            DoubleVector x = DoubleVector.fromArray(FOUR, beliefs, i).mul(low);
            DoubleVector y = DoubleVector.fromArray(FOUR, beliefs, i + 4).mul(high);
            x.intoArray(beliefs, i);
            y.intoArray(beliefs, i + 4);
            x.intoArray(forward, at + i);
            y.intoArray(forward, at + i + 4);
        }
    }

    @Override
    public void smooth(Rows rows, int row, double[] beliefs, double[] posteriors, int to) {
        double[] evidence = rows.evidence();
        double[] forward = rows.forward();
        int size = rows.k() * LANES;
        int at = row * size;
        DoubleVector lowScale = DoubleVector.fromArray(FOUR, rows.scales(), row * LANES);
        DoubleVector highScale = DoubleVector.fromArray(FOUR, rows.scales(), row * LANES + 4);
        DoubleVector lowCounted = DoubleVector.fromArray(FOUR, rows.counted(), row * LANES);
        DoubleVector highCounted = DoubleVector.fromArray(FOUR, rows.counted(), row * LANES + 4);
        for (int i = 0; i < size; i += LANES) {
            DoubleVector x = DoubleVector.fromArray(FOUR, beliefs, i);
            DoubleVector y = DoubleVector.fromArray(FOUR, beliefs, i + 4);
            DoubleVector.fromArray(FOUR, forward, at + i).mul(x).intoArray(posteriors, to + i);
            DoubleVector.fromArray(FOUR, forward, at + i + 4).mul(y).intoArray(posteriors, to + i + 4);
            x = DoubleVector.fromArray(FOUR, evidence, at + i).mul(lowScale).mul(x);
            y = DoubleVector.fromArray(FOUR, evidence, at + i + 4)
                    .mul(highScale)
                    .mul(y);
            x.intoArray(beliefs, i);
            y.intoArray(beliefs, i + 4);
            x.mul(lowCounted).intoArray(evidence, at + i);
            y.mul(highCounted).intoArray(evidence, at + i + 4);
        }
    }

    @Override
    public void addMoves(Rows rows, int from, int to, double[] sums) {
        int size = rows.k() * LANES;
        int width = ChainKernels.width(rows.k());
        for (int top = from; top < to; top += CACHED_ROWS) {
            int end = Math.min(to, top + CACHED_ROWS) * size;
            for (int i = 0; i < rows.k(); i += 2) {
                for (int j = 0; j < width; j += STRIP) {
                    int lag = size + (j - i) * LANES;
                    addTile(rows, top * size + j * LANES, end, lag, sums, (i * width + j) * LANES, width);
                }
            }
        }
    }

    /** Two states by four. Both halves of a row go into the first four lanes of the sums. */
    private static void addTile(Rows rows, int from, int to, int lag, double[] sums, int corner, int width) {
        double[] left = rows.forward();
        double[] right = rows.evidence();
        int size = rows.k() * LANES;
        DoubleVector s00 = DoubleVector.fromArray(FOUR, sums, corner);
        DoubleVector s01 = DoubleVector.fromArray(FOUR, sums, corner + LANES);
        DoubleVector s02 = DoubleVector.fromArray(FOUR, sums, corner + 2 * LANES);
        DoubleVector s03 = DoubleVector.fromArray(FOUR, sums, corner + 3 * LANES);
        DoubleVector s10 = DoubleVector.fromArray(FOUR, sums, corner + width * LANES);
        DoubleVector s11 = DoubleVector.fromArray(FOUR, sums, corner + width * LANES + LANES);
        DoubleVector s12 = DoubleVector.fromArray(FOUR, sums, corner + width * LANES + 2 * LANES);
        DoubleVector s13 = DoubleVector.fromArray(FOUR, sums, corner + width * LANES + 3 * LANES);
        for (int b = from; b < to; b += size) {
            int a = b - lag;
            DoubleVector upper = DoubleVector.fromArray(FOUR, left, a);
            DoubleVector lower = DoubleVector.fromArray(FOUR, left, a + 8);
            DoubleVector x = DoubleVector.fromArray(FOUR, right, b);
            s00 = x.fma(upper, s00);
            s10 = x.fma(lower, s10);
            x = DoubleVector.fromArray(FOUR, right, b + 8);
            s01 = x.fma(upper, s01);
            s11 = x.fma(lower, s11);
            x = DoubleVector.fromArray(FOUR, right, b + 16);
            s02 = x.fma(upper, s02);
            s12 = x.fma(lower, s12);
            x = DoubleVector.fromArray(FOUR, right, b + 24);
            s03 = x.fma(upper, s03);
            s13 = x.fma(lower, s13);
            upper = DoubleVector.fromArray(FOUR, left, a + 4);
            lower = DoubleVector.fromArray(FOUR, left, a + 12);
            x = DoubleVector.fromArray(FOUR, right, b + 4);
            s00 = x.fma(upper, s00);
            s10 = x.fma(lower, s10);
            x = DoubleVector.fromArray(FOUR, right, b + 12);
            s01 = x.fma(upper, s01);
            s11 = x.fma(lower, s11);
            x = DoubleVector.fromArray(FOUR, right, b + 20);
            s02 = x.fma(upper, s02);
            s12 = x.fma(lower, s12);
            x = DoubleVector.fromArray(FOUR, right, b + 28);
            s03 = x.fma(upper, s03);
            s13 = x.fma(lower, s13);
        }
        s00.intoArray(sums, corner);
        s01.intoArray(sums, corner + LANES);
        s02.intoArray(sums, corner + 2 * LANES);
        s03.intoArray(sums, corner + 3 * LANES);
        s10.intoArray(sums, corner + width * LANES);
        s11.intoArray(sums, corner + width * LANES + LANES);
        s12.intoArray(sums, corner + width * LANES + 2 * LANES);
        s13.intoArray(sums, corner + width * LANES + 3 * LANES);
    }

    @Override
    public void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums) {
        for (int step = from; step < to; step++) {
            int source = (step - from) * k;
            int target = (codes[step] + 1) * k;
            int j = 0;
            while (j + LANES <= k) {
                DoubleVector.fromArray(FOUR, rows, source + j)
                        .add(DoubleVector.fromArray(FOUR, sums, target + j))
                        .intoArray(sums, target + j);
                DoubleVector.fromArray(FOUR, rows, source + j + 4)
                        .add(DoubleVector.fromArray(FOUR, sums, target + j + 4))
                        .intoArray(sums, target + j + 4);
                j += LANES;
            }
            for (; j < k; j++) {
                sums[target + j] += rows[source + j];
            }
        }
    }

    @Override
    public void toShares(Rows rows, int from, int to) {
        int size = rows.k() * LANES;
        for (int row = from; row < to; row++) {
            lower(rows.evidence(), row * size, (row + 1) * size, rows.peaks(), row * LANES);
        }
        exp(rows.evidence(), from * size, to * size);
    }

    private static void lower(double[] logs, int from, int to, double[] peaks, int at) {
        DoubleVector low = DoubleVector.fromArray(FOUR, logs, from);
        DoubleVector high = DoubleVector.fromArray(FOUR, logs, from + 4);
        for (int i = from; i < to; i += LANES) {
            low = DoubleVector.fromArray(FOUR, logs, i).max(low);
            high = DoubleVector.fromArray(FOUR, logs, i + 4).max(high);
        }
        low.intoArray(peaks, at);
        high.intoArray(peaks, at + 4);
        low = DoubleVector.broadcast(FOUR, -Double.MAX_VALUE).max(low);
        high = DoubleVector.broadcast(FOUR, -Double.MAX_VALUE).max(high);
        for (int i = from; i < to; i += LANES) {
            DoubleVector.fromArray(FOUR, logs, i).sub(low).intoArray(logs, i);
            DoubleVector.fromArray(FOUR, logs, i + 4).sub(high).intoArray(logs, i + 4);
        }
    }

    /** Taylor's series at x / 1024, squared ten times. The library's own exp gives other bits once it is compiled. */
    private static void exp(double[] values, int from, int to) {
        for (int i = from; i < to; i += 4) {
            DoubleVector x = DoubleVector.fromArray(FOUR, values, i)
                    .max(DoubleVector.broadcast(FOUR, LEAST_LOG))
                    .mul(DoubleVector.broadcast(FOUR, 1.0 / 1024));
            DoubleVector y =
                    x.fma(DoubleVector.broadcast(FOUR, 1.0 / 362_880), DoubleVector.broadcast(FOUR, 1.0 / 40_320));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0 / 5040));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0 / 720));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0 / 120));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0 / 24));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0 / 6));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 0.5));
            y = x.fma(y, DoubleVector.broadcast(FOUR, 1.0));
            x.fma(y, DoubleVector.broadcast(FOUR, 1.0)).intoArray(values, i);
        }
        raiseTo32(values, from, to);
        raiseTo32(values, from, to);
    }

    private static void raiseTo32(double[] values, int from, int to) {
        for (int i = from; i < to; i += 4) {
            DoubleVector y = DoubleVector.fromArray(FOUR, values, i);
            y = y.mul(y);
            y = y.mul(y);
            y = y.mul(y);
            y = y.mul(y);
            y.mul(y).intoArray(values, i);
        }
    }
}
