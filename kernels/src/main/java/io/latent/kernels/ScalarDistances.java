package io.latent.kernels;

final class ScalarDistances implements DistanceKernels {
    @Override
    public void twoSmallest(Tile products, float[] rowNorms, float[] columnNorms, int firstColumn, int[] keys) {
        float[] cells = products.data();
        for (int row = 0; row < products.rows(); row++) {
            int from = products.start(row);
            int smallest = Integer.MAX_VALUE;
            int next = Integer.MAX_VALUE;
            for (int column = 0; column < products.columns(); column++) {
                float distance = cells[from + column] + columnNorms[firstColumn + column] + rowNorms[row];
                int key = (Float.floatToRawIntBits(distance) & -SPAN) | column;
                next = Math.min(next, Math.max(smallest, key));
                smallest = Math.min(smallest, key);
            }
            keys[2 * row] = smallest;
            keys[2 * row + 1] = next;
        }
    }

    @Override
    public void addCappedSums(
            Tile products,
            float[] rowNorms,
            float[] caps,
            float[] weights,
            int firstRow,
            float[] columnNorms,
            float[] totals) {
        for (int row = 0; row < products.rows(); row++) {
            int at = firstRow + row;
            for (int column = 0; column < products.columns(); column++) {
                float distance = products.get(row, column) + columnNorms[column] + rowNorms[at];
                totals[column] += weights[at] * Math.min(distance, caps[at]);
            }
        }
    }
}
