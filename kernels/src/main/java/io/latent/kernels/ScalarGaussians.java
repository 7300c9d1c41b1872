package io.latent.kernels;

import java.util.Arrays;

final class ScalarGaussians implements GaussianKernels {
    @Override
    public void whitenedSquares(
            float[] cells, int rows, float[] mean, float[] triangle, float[] scratch, float[] results) {
        Arrays.fill(results, 0, rows, 0);
        float[] whitened = new float[rows];
        for (int output = 0; output < mean.length; output++) {
            int band = output / BAND;
            int from = BAND * BAND * band * (band + 1) / 2 + output % BAND;
            Arrays.fill(whitened, 0);
            for (int column = 0; column <= output; column++) {
                float weight = triangle[from + BAND * column];
                for (int row = 0; row < rows; row++) {
                    whitened[row] += weight * (cells[column * STRIDE + row] - mean[column]);
                }
            }
            for (int row = 0; row < rows; row++) {
                results[row] += whitened[row] * whitened[row];
            }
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
