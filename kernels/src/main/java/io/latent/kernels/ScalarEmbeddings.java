package io.latent.kernels;

final class ScalarEmbeddings implements EmbeddingKernels {
    private static final ScalarVectors PLAIN = new ScalarVectors();

    @Override
    public void dots(
            float[] row, int from, float[] table, int[] offsets, int length, float[] lanes, float[] dots, int at) {
        for (int other = 0; other < GROUP; other++) {
            dots[at + other] = PLAIN.dot(row, from, table, offsets[other], length);
        }
    }

    @Override
    public void addCombination(
            float[] row, int at, float[] table, int[] offsets, int length, float[] gains, int first, int step) {
        for (int other = 0; other < GROUP; other += 2) {
            float gain = gains[first + other * step];
            float nextGain = gains[first + (other + 1) * step];
            int from = offsets[other];
            int nextFrom = offsets[other + 1];
            for (int i = 0; i < length; i++) {
                row[at + i] += gain * table[from + i] + nextGain * table[nextFrom + i];
            }
        }
    }
}
