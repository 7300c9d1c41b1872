package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

final class SimdGaussians implements GaussianKernels {
    @Override
    public void whitenedSquares(
            float[] cells, int rows, float[] mean, float[] triangle, float[] scratch, float[] results) {
        Arrays.fill(results, 0, rows, 0);
        for (int row = 0; row < rows; row += 2 * COUNT) {
            centre(cells, row, mean, scratch);
            int from = 0;
            for (int top = 0; top < mean.length; top += BAND) {
                addBand(triangle, from, Math.min(mean.length, top + BAND), scratch, results, row);
                from += BAND * (top + BAND);
            }
        }
    }

    private static void centre(float[] cells, int row, float[] mean, float[] panel) {
        for (int p = 0; p < mean.length; p++) {
            FloatVector centre = FloatVector.broadcast(FLOATS, mean[p]);
            FloatVector.fromArray(FLOATS, cells, p * STRIDE + row).sub(centre).intoArray(panel, p * 2 * COUNT);
            FloatVector.fromArray(FLOATS, cells, p * STRIDE + row + COUNT)
                    .sub(centre)
                    .intoArray(panel, p * 2 * COUNT + COUNT);
        }
    }

    /** A product that stops at the diagonal, and whose results are squared and summed before they leave the registers. */
    private static void addBand(float[] triangle, int from, int steps, float[] panel, float[] results, int at) {
        FloatVector z00 = FloatVector.zero(FLOATS);
        FloatVector z01 = FloatVector.zero(FLOATS);
        FloatVector z10 = FloatVector.zero(FLOATS);
        FloatVector z11 = FloatVector.zero(FLOATS);
        FloatVector z20 = FloatVector.zero(FLOATS);
        FloatVector z21 = FloatVector.zero(FLOATS);
        FloatVector z30 = FloatVector.zero(FLOATS);
        FloatVector z31 = FloatVector.zero(FLOATS);
        for (int p = 0; p < steps; p++) {
            FloatVector x0 = FloatVector.fromArray(FLOATS, panel, p * 2 * COUNT);
            FloatVector x1 = FloatVector.fromArray(FLOATS, panel, p * 2 * COUNT + COUNT);
            FloatVector w = FloatVector.broadcast(FLOATS, triangle[from + BAND * p]);
            z00 = w.fma(x0, z00);
            z01 = w.fma(x1, z01);
            w = FloatVector.broadcast(FLOATS, triangle[from + BAND * p + 1]);
            z10 = w.fma(x0, z10);
            z11 = w.fma(x1, z11);
            w = FloatVector.broadcast(FLOATS, triangle[from + BAND * p + 2]);
            z20 = w.fma(x0, z20);
            z21 = w.fma(x1, z21);
            w = FloatVector.broadcast(FLOATS, triangle[from + BAND * p + 3]);
            z30 = w.fma(x0, z30);
            z31 = w.fma(x1, z31);
        }
        z00.fma(z00, z10.fma(z10, z20.fma(z20, z30.fma(z30, FloatVector.fromArray(FLOATS, results, at)))))
                .intoArray(results, at);
        z01.fma(z01, z11.fma(z11, z21.fma(z21, z31.fma(z31, FloatVector.fromArray(FLOATS, results, at + COUNT)))))
                .intoArray(results, at + COUNT);
    }

    @Override
    public void scaledSquares(float[] cells, int rows, float[] mean, float[] factors, float[] results) {
        for (int row = 0; row < rows; row += 2 * COUNT) {
            scalePanel(cells, row, mean, factors, results);
        }
    }

    private static void scalePanel(float[] cells, int row, float[] mean, float[] factors, float[] results) {
        FloatVector sum0 = FloatVector.zero(FLOATS);
        FloatVector sum1 = FloatVector.zero(FLOATS);
        for (int p = 0; p < mean.length; p++) {
            FloatVector centre = FloatVector.broadcast(FLOATS, mean[p]);
            FloatVector factor = FloatVector.broadcast(FLOATS, factors[p]);
            FloatVector z = FloatVector.fromArray(FLOATS, cells, p * STRIDE + row)
                    .sub(centre)
                    .mul(factor);
            sum0 = z.fma(z, sum0);
            z = FloatVector.fromArray(FLOATS, cells, p * STRIDE + row + COUNT)
                    .sub(centre)
                    .mul(factor);
            sum1 = z.fma(z, sum1);
        }
        sum0.intoArray(results, row);
        sum1.intoArray(results, row + COUNT);
    }

    @Override
    public void addMoments(
            float[] cells, int rows, float[] mean, float[] weights, float[] scratch, double[] first, double[] second) {
        for (int column = 0; column < mean.length; column++) {
            sumLanes(cells, column * STRIDE, rows, mean[column], weights, scratch);
            first[column] += Lanes.sum(scratch);
            second[column] += Lanes.sum(scratch, COUNT);
        }
    }

    private static void sumLanes(float[] cells, int from, int rows, float mean, float[] weights, float[] lanes) {
        FloatVector sums = FloatVector.zero(FLOATS);
        FloatVector squares = FloatVector.zero(FLOATS);
        FloatVector centre = FloatVector.broadcast(FLOATS, mean);
        for (int row = 0; row < rows; row += 2 * COUNT) {
            FloatVector gap0 = FloatVector.fromArray(FLOATS, cells, from + row).sub(centre);
            FloatVector gap1 =
                    FloatVector.fromArray(FLOATS, cells, from + row + COUNT).sub(centre);
            FloatVector weighted0 = gap0.mul(FloatVector.fromArray(FLOATS, weights, row));
            FloatVector weighted1 = gap1.mul(FloatVector.fromArray(FLOATS, weights, row + COUNT));
            sums = weighted0.add(weighted1).add(sums);
            squares = weighted0.fma(gap0, weighted1.mul(gap1)).add(squares);
        }
        sums.intoArray(lanes, 0);
        squares.intoArray(lanes, COUNT);
    }
}
