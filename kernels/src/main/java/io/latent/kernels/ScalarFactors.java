package io.latent.kernels;

final class ScalarFactors implements FactorKernels {
    private static final ScalarVectors RUNS = new ScalarVectors();

    @Override
    public void dots(float[] vector, float[] table, int[] offsets, int count, float[] lanes, float[] dots) {
        for (int row = 0; row < count; row++) {
            dots[row] = RUNS.dot(vector, 0, table, offsets[row], vector.length);
        }
    }

    @Override
    public void addCombination(float[] vector, float[] table, int[] offsets, int count, float[] gains) {
        for (int row = 0; row < count; row++) {
            RUNS.addScaled(gains[row], table, offsets[row], vector, 0, vector.length);
        }
    }
}
