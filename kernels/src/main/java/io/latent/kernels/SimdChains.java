package io.latent.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

final class SimdChains implements ChainKernels {
    // Wider vectors would be mostly padding, since models have few states.
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    @Override
    public double advance(double[] packed, double[] evidence, double[] beliefs, int from, int to, double[] scratch) {
        int width = scratch.length;
        double sum = 0;
        for (int i = 0; i < width; i += 4) {
            DoubleVector.fromArray(FOUR, beliefs, from + i)
                    .mul(DoubleVector.fromArray(FOUR, evidence, from + i))
                    .intoArray(scratch, i);
            sum += scratch[i] + scratch[i + 1] + (scratch[i + 2] + scratch[i + 3]);
        }
        DoubleVector factor = DoubleVector.broadcast(FOUR, 1 / sum);
        for (int j = 0; j < width; j += TILE) {
            DoubleVector evenLow = DoubleVector.zero(FOUR);
            DoubleVector evenHigh = DoubleVector.zero(FOUR);
            DoubleVector oddLow = DoubleVector.zero(FOUR);
            DoubleVector oddHigh = DoubleVector.zero(FOUR);
            for (int i = 0; i < width; i += 2) {
                int at = j * width + i * TILE;
                DoubleVector even = DoubleVector.broadcast(FOUR, scratch[i]);
                DoubleVector odd = DoubleVector.broadcast(FOUR, scratch[i + 1]);
                evenLow = DoubleVector.fromArray(FOUR, packed, at).fma(even, evenLow);
                evenHigh = DoubleVector.fromArray(FOUR, packed, at + 4).fma(even, evenHigh);
                oddLow = DoubleVector.fromArray(FOUR, packed, at + 8).fma(odd, oddLow);
                oddHigh = DoubleVector.fromArray(FOUR, packed, at + 12).fma(odd, oddHigh);
            }
            factor.mul(evenLow.add(oddLow)).intoArray(beliefs, to + j);
            factor.mul(evenHigh.add(oddHigh)).intoArray(beliefs, to + j + 4);
        }
        return sum;
    }

    @Override
    public void multiply(double[] a, double[] b, int from, double factor, double[] into, int at, int width) {
        DoubleVector factors = DoubleVector.broadcast(FOUR, factor);
        for (int j = 0; j < width; j += 4) {
            DoubleVector.fromArray(FOUR, a, from + j)
                    .mul(DoubleVector.fromArray(FOUR, b, from + j))
                    .mul(factors)
                    .intoArray(into, at + j);
        }
    }

    @Override
    public void addOuterProducts(double[] left, double[] right, int rows, int width, double[] sums) {
        for (int i = 0; i < width; i += 4) {
            for (int j = 0; j < width; j += 4) {
                addSquare(left, i, right, j, rows * width, width, sums);
            }
        }
    }

    private static void addSquare(double[] left, int i, double[] right, int j, int end, int width, double[] sums) {
        int corner = i * width + j;
        DoubleVector s0 = DoubleVector.fromArray(FOUR, sums, corner);
        DoubleVector s1 = DoubleVector.fromArray(FOUR, sums, corner + width);
        DoubleVector s2 = DoubleVector.fromArray(FOUR, sums, corner + 2 * width);
        DoubleVector s3 = DoubleVector.fromArray(FOUR, sums, corner + 3 * width);
        for (int at = 0; at < end; at += width) {
            DoubleVector row = DoubleVector.fromArray(FOUR, right, at + j);
            s0 = row.fma(DoubleVector.broadcast(FOUR, left[at + i]), s0);
            s1 = row.fma(DoubleVector.broadcast(FOUR, left[at + i + 1]), s1);
            s2 = row.fma(DoubleVector.broadcast(FOUR, left[at + i + 2]), s2);
            s3 = row.fma(DoubleVector.broadcast(FOUR, left[at + i + 3]), s3);
        }
        s0.intoArray(sums, corner);
        s1.intoArray(sums, corner + width);
        s2.intoArray(sums, corner + 2 * width);
        s3.intoArray(sums, corner + 3 * width);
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
