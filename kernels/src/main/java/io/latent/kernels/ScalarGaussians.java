package io.latent.kernels;

import java.util.Arrays;

final class ScalarGaussians implements GaussianKernels {
    @Override
    public void whitenedSquares(
            float[] cells, int rows, float[] mean, float[] triangle, float[] scratch, float[] results) {
        // C2 vectorises a loop by itself only when all its arrays share one index.
        float[][] gaps = new float[(mean.length + BAND - 1) / BAND * BAND][rows];
        for (int column = 0; column < mean.length; column++) {
            System.arraycopy(cells, column * STRIDE, gaps[column], 0, rows);
            for (int row = 0; row < rows; row++) {
                gaps[column][row] -= mean[column];
            }
        }
        Arrays.fill(results, 0, rows, 0);
        float[] whitened = new float[rows];
        for (int output = 0; output < mean.length; output++) {
            int band = output / BAND;
            int from = BAND * BAND * band * (band + 1) / 2 + output % BAND;
            Arrays.fill(whitened, 0);
            for (int column = 0; column <= output; column += BAND) {
                addFour(triangle, from + BAND * column, gaps, column, whitened);
            }
            for (int row = 0; row < rows; row++) {
                results[row] += whitened[row] * whitened[row];
            }
        }
    }

    private static void addFour(float[] triangle, int at, float[][] gaps, int column, float[] sums) {
        float w0 = triangle[at];
        float w1 = triangle[at + BAND];
        float w2 = triangle[at + 2 * BAND];
        float w3 = triangle[at + 3 * BAND];
        float[] x0 = gaps[column];
        float[] x1 = gaps[column + 1];
        float[] x2 = gaps[column + 2];
        float[] x3 = gaps[column + 3];
        for (int row = 0; row < sums.length; row++) {
            sums[row] += w0 * x0[row] + w1 * x1[row] + (w2 * x2[row] + w3 * x3[row]);
        }
    }

    @Override
    public void scaledSquares(float[] cells, int rows, float[] mean, float[] factors, float[] results) {
        Arrays.fill(results, 0, rows, 0);
        for (int column = 0; column < mean.length; column++) {
            for (int row = 0; row < rows; row++) {
                float scaled = (cells[column * STRIDE + row] - mean[column]) * factors[column];
                results[row] += scaled * scaled;
            }
        }
    }

    @Override
    public void addMoments(
            float[] cells, int rows, float[] mean, float[] weights, float[] scratch, double[] first, double[] second) {
        for (int column = 0; column < mean.length; column++) {
            for (int row = 0; row < rows; row++) {
                double gap = cells[column * STRIDE + row] - mean[column];
                first[column] += weights[row] * gap;
                second[column] += weights[row] * gap * gap;
            }
        }
    }
}
