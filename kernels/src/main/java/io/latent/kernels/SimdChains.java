package io.latent.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

final class SimdChains implements ChainKernels {
    // Wider vectors would be mostly padding, since models have few states.
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    @Override
    public double advance(double[][] tiles, double[] evidence, double[] beliefs, int from, int to, double[] scratch) {
        int width = scratch.length;
        double sum = 0;
        for (int i = 0; i < width; i += TILE) {
            DoubleVector.fromArray(FOUR, beliefs, from + i)
                    .mul(DoubleVector.fromArray(FOUR, evidence, from + i))
                    .intoArray(scratch, i);
            DoubleVector.fromArray(FOUR, beliefs, from + i + 4)
                    .mul(DoubleVector.fromArray(FOUR, evidence, from + i + 4))
                    .intoArray(scratch, i + 4);
            sum += (scratch[i] + scratch[i + 1] + (scratch[i + 2] + scratch[i + 3]))
                    + (scratch[i + 4] + scratch[i + 5] + (scratch[i + 6] + scratch[i + 7]));
        }
        int next = 0;
        DoubleVector factor = DoubleVector.broadcast(FOUR, 1 / sum);
        for (int j = 0; j < width; j += TILE) {
            DoubleVector evenLow = DoubleVector.zero(FOUR);
            DoubleVector evenHigh = DoubleVector.zero(FOUR);
            DoubleVector oddLow = DoubleVector.zero(FOUR);
            DoubleVector oddHigh = DoubleVector.zero(FOUR);
            // A tile is written out, since a loop this short would spend its time on checks of bounds.
            for (int i = 0; i < width; i += TILE) {
                double[] tile = tiles[next++];
                DoubleVector x = DoubleVector.broadcast(FOUR, scratch[i]);
                evenLow = DoubleVector.fromArray(FOUR, tile, 0).fma(x, evenLow);
                evenHigh = DoubleVector.fromArray(FOUR, tile, 4).fma(x, evenHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 1]);
                oddLow = DoubleVector.fromArray(FOUR, tile, 8).fma(x, oddLow);
                oddHigh = DoubleVector.fromArray(FOUR, tile, 12).fma(x, oddHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 2]);
                evenLow = DoubleVector.fromArray(FOUR, tile, 16).fma(x, evenLow);
                evenHigh = DoubleVector.fromArray(FOUR, tile, 20).fma(x, evenHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 3]);
                oddLow = DoubleVector.fromArray(FOUR, tile, 24).fma(x, oddLow);
                oddHigh = DoubleVector.fromArray(FOUR, tile, 28).fma(x, oddHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 4]);
                evenLow = DoubleVector.fromArray(FOUR, tile, 32).fma(x, evenLow);
                evenHigh = DoubleVector.fromArray(FOUR, tile, 36).fma(x, evenHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 5]);
                oddLow = DoubleVector.fromArray(FOUR, tile, 40).fma(x, oddLow);
                oddHigh = DoubleVector.fromArray(FOUR, tile, 44).fma(x, oddHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 6]);
                evenLow = DoubleVector.fromArray(FOUR, tile, 48).fma(x, evenLow);
                evenHigh = DoubleVector.fromArray(FOUR, tile, 52).fma(x, evenHigh);
                x = DoubleVector.broadcast(FOUR, scratch[i + 7]);
                oddLow = DoubleVector.fromArray(FOUR, tile, 56).fma(x, oddLow);
                oddHigh = DoubleVector.fromArray(FOUR, tile, 60).fma(x, oddHigh);
            }
            factor.mul(evenLow.add(oddLow)).intoArray(beliefs, to + j);
            factor.mul(evenHigh.add(oddHigh)).intoArray(beliefs, to + j + 4);
        }
        return sum;
    }

    @Override
    public void multiply(
            double[] a, double[] b, int from, int width, double[] factors, int rows, double[] into, int at) {
        for (int row = 0; row < rows; row++) {
            int cell = from + row * width;
            DoubleVector factor = DoubleVector.broadcast(FOUR, factors[row]);
            DoubleVector.fromArray(FOUR, a, cell)
                    .mul(DoubleVector.fromArray(FOUR, b, cell))
                    .mul(factor)
                    .intoArray(into, at + row * TILE);
            DoubleVector.fromArray(FOUR, a, cell + 4)
                    .mul(DoubleVector.fromArray(FOUR, b, cell + 4))
                    .mul(factor)
                    .intoArray(into, at + row * TILE + 4);
        }
    }

    @Override
    public void spread(double[] a, int from, int width, double[] strip, int rows, double[] into, int at, int stride) {
        for (int row = 0; row < rows; row++) {
            DoubleVector.fromArray(FOUR, a, from + row * width)
                    .mul(DoubleVector.fromArray(FOUR, strip, row * TILE))
                    .intoArray(into, at + row * stride);
            DoubleVector.fromArray(FOUR, a, from + row * width + 4)
                    .mul(DoubleVector.fromArray(FOUR, strip, row * TILE + 4))
                    .intoArray(into, at + row * stride + 4);
        }
    }

    @Override
    public void addOuterProducts(double[] left, double[] right, int rows, double[] sums, int corner, int width) {
        addHalf(left, 0, right, rows, sums, corner, width);
        addHalf(left, 4, right, rows, sums, corner + 4 * width, width);
    }

    @Override
    public void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums) {
        for (int step = from; step < to; step++) {
            int source = (step - from) * k;
            int target = (codes[step] + 1) * k;
            int j = 0;
            while (j + TILE <= k) {
                DoubleVector.fromArray(FOUR, rows, source + j)
                        .add(DoubleVector.fromArray(FOUR, sums, target + j))
                        .intoArray(sums, target + j);
                DoubleVector.fromArray(FOUR, rows, source + j + 4)
                        .add(DoubleVector.fromArray(FOUR, sums, target + j + 4))
                        .intoArray(sums, target + j + 4);
                j += TILE;
            }
            for (; j < k; j++) {
                sums[target + j] += rows[source + j];
            }
        }
    }

    private static void addHalf(
            double[] left, int top, double[] right, int rows, double[] sums, int corner, int width) {
        DoubleVector s00 = DoubleVector.fromArray(FOUR, sums, corner);
        DoubleVector s01 = DoubleVector.fromArray(FOUR, sums, corner + 4);
        DoubleVector s10 = DoubleVector.fromArray(FOUR, sums, corner + width);
        DoubleVector s11 = DoubleVector.fromArray(FOUR, sums, corner + width + 4);
        DoubleVector s20 = DoubleVector.fromArray(FOUR, sums, corner + 2 * width);
        DoubleVector s21 = DoubleVector.fromArray(FOUR, sums, corner + 2 * width + 4);
        DoubleVector s30 = DoubleVector.fromArray(FOUR, sums, corner + 3 * width);
        DoubleVector s31 = DoubleVector.fromArray(FOUR, sums, corner + 3 * width + 4);
        for (int at = 0; at < rows * TILE; at += TILE) {
            DoubleVector low = DoubleVector.fromArray(FOUR, right, at);
            DoubleVector high = DoubleVector.fromArray(FOUR, right, at + 4);
            DoubleVector x = DoubleVector.broadcast(FOUR, left[at + top]);
            s00 = low.fma(x, s00);
            s01 = high.fma(x, s01);
            x = DoubleVector.broadcast(FOUR, left[at + top + 1]);
            s10 = low.fma(x, s10);
            s11 = high.fma(x, s11);
            x = DoubleVector.broadcast(FOUR, left[at + top + 2]);
            s20 = low.fma(x, s20);
            s21 = high.fma(x, s21);
            x = DoubleVector.broadcast(FOUR, left[at + top + 3]);
            s30 = low.fma(x, s30);
            s31 = high.fma(x, s31);
        }
        s00.intoArray(sums, corner);
        s01.intoArray(sums, corner + 4);
        s10.intoArray(sums, corner + width);
        s11.intoArray(sums, corner + width + 4);
        s20.intoArray(sums, corner + 2 * width);
        s21.intoArray(sums, corner + 2 * width + 4);
        s30.intoArray(sums, corner + 3 * width);
        s31.intoArray(sums, corner + 3 * width + 4);
    }

    @Override
    public void lower(double[] logs, int k, int rows, double[] into, int firstRow, double[] peaks) {
        int width = ChainKernels.width(k);
        for (int row = 0; row < rows; row++) {
            double peak = ScalarChains.largest(logs, row * k, k);
            peaks[firstRow + row] = peak;
            DoubleVector shift = DoubleVector.broadcast(FOUR, peak > -Double.MAX_VALUE ? peak : 0);
            for (int j = 0; j < width; j += TILE) {
                DoubleVector.fromArray(FOUR, logs, row * k + j)
                        .sub(shift)
                        .min(DoubleVector.zero(FOUR))
                        .intoArray(into, (firstRow + row) * width + j);
                DoubleVector.fromArray(FOUR, logs, row * k + j + 4)
                        .sub(shift)
                        .min(DoubleVector.zero(FOUR))
                        .intoArray(into, (firstRow + row) * width + j + 4);
            }
        }
    }

    /** Taylor's series at x / 1024, squared ten times. The library's own exp gives other bits once it is compiled. */
    @Override
    public void exp(double[] values, int from, int to) {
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
