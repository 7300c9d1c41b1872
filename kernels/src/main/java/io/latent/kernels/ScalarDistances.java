package io.latent.kernels;

final class ScalarDistances implements DistanceKernels {
    static final float DEEPEST_DECAY = 100;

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

    @Override
    public void squaredDistances(
            float[] rows, int[] starts, int depth, float[] panels, int from, int width, float[] cells) {
        // C2 vectorises a loop by itself only when all its arrays share one index.
        float[] line = new float[width];
        float[][] sums = new float[starts.length][width];
        for (int p = 0; p < depth; p++) {
            for (int left = 0; left < width; left += Panels.WIDTH) {
                System.arraycopy(panels, from + left * depth + p * Panels.WIDTH, line, left, Panels.WIDTH);
            }
            for (int row = 0; row < starts.length; row++) {
                addSquaredGaps(rows[starts[row] + p], line, sums[row]);
            }
        }
        for (int row = 0; row < starts.length; row++) {
            System.arraycopy(sums[row], 0, cells, row * SPAN, width);
        }
    }

    private static void addSquaredGaps(float x, float[] line, float[] sums) {
        for (int i = 0; i < line.length; i++) {
            sums[i] += (x - line[i]) * (x - line[i]);
        }
    }

    @Override
    public int placesWithin(float[] cells, int from, int width, float bound, int[] places) {
        return appendWithin(cells, from, 0, width, bound, places, 0);
    }

    /** Has no branch to mispredict: each place is written, and only the count decides whether it stays. */
    static int appendWithin(float[] cells, int from, int left, int right, float bound, int[] places, int count) {
        int size = count;
        for (int place = left; place < right; place++) {
            places[size] = place;
            size += ~Float.floatToRawIntBits(bound - cells[from + place]) >>> 31;
        }
        return size;
    }

    @Override
    public void divideBySums(float[] cells, int from, int width, float rowTerm, float[] columnTerms, int firstColumn) {
        for (int i = 0; i < width; i++) {
            cells[from + i] /= columnTerms[firstColumn + i] + rowTerm;
        }
    }

    @Override
    public float least(float[] cells, int from, int width) {
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < width; i++) {
            least = Math.min(least, Float.floatToRawIntBits(cells[from + i]));
        }
        return Float.intBitsToFloat(least);
    }

    @Override
    public float sumOfDecays(float[] cells, int from, int width, float origin, float rate) {
        double sum = 0;
        for (int i = 0; i < width; i++) {
            float power = (cells[from + i] - origin) * rate;
            sum += power < DEEPEST_DECAY ? Math.exp(-Math.log(2) * power) : 0;
        }
        return (float) sum;
    }
}
