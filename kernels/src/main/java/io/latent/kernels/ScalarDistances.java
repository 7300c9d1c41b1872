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
        for (int left = 0; left < width; left += Panels.WIDTH) {
            for (int row = 0; row < starts.length; row++) {
                for (int lane = 0; lane < Panels.WIDTH; lane += 4) {
                    measureFour(
                            rows,
                            starts[row],
                            depth,
                            panels,
                            from + left * depth + lane,
                            cells,
                            row * SPAN + left + lane);
                }
            }
        }
    }

    private static void measureFour(float[] a, int start, int depth, float[] b, int from, float[] cells, int at) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        for (int p = 0; p < depth; p++) {
            float x = a[start + p];
            s0 += square(x - b[from + p * Panels.WIDTH]);
            s1 += square(x - b[from + p * Panels.WIDTH + 1]);
            s2 += square(x - b[from + p * Panels.WIDTH + 2]);
            s3 += square(x - b[from + p * Panels.WIDTH + 3]);
        }
        cells[at] = s0;
        cells[at + 1] = s1;
        cells[at + 2] = s2;
        cells[at + 3] = s3;
    }

    private static float square(float x) {
        return x * x;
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
