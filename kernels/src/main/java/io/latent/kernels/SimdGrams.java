package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.Panels.WIDTH;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Keeps the scores of four rows in registers, first to sum them and then to spread them. */
final class SimdGrams implements GramKernels {
    private static final int HEIGHT = 4;
    // So many rows of the vectors or the images stay in cache while all the rows of A go by.
    private static final int SPAN = 2048;

    @Override
    public void addImages(Tile a, float[] vectors, float[] images) {
        // The last row stands in for those that would make up a four, with its scores put to 0.
        int[] starts = new int[(a.rows() + HEIGHT - 1) / HEIGHT * HEIGHT];
        for (int row = 0; row < starts.length; row++) {
            starts[row] = a.start(Math.min(row, a.rows() - 1));
        }
        float[] scores = new float[starts.length * WIDTH];
        for (int left = 0; left < a.columns(); left += SPAN) {
            for (int top = 0; top < starts.length; top += HEIGHT) {
                gather(a.data(), starts, top, left, Math.min(a.columns(), left + SPAN), vectors, scores);
            }
        }
        Arrays.fill(scores, a.rows() * WIDTH, scores.length, 0);
        for (int left = 0; left < a.columns(); left += SPAN) {
            for (int top = 0; top < starts.length; top += HEIGHT) {
                spread(a.data(), starts, top, left, Math.min(a.columns(), left + SPAN), scores, images);
            }
        }
    }

    @Override
    public void addImages(SparseTile a, float[] vectors, float[] offsets, float[] images) {
        for (int row = 0; row < a.rows(); row++) {
            addRow(a.indices(), a.values(), a.start(row), a.end(row), vectors, offsets, images);
        }
    }

    private static void addRow(
            int[] indices, float[] values, int from, int to, float[] vectors, float[] offsets, float[] images) {
        FloatVector s0 = FloatVector.fromArray(FLOATS, offsets, 0);
        FloatVector s1 = FloatVector.fromArray(FLOATS, offsets, COUNT);
        for (int entry = from; entry < to; entry++) {
            int at = indices[entry] * WIDTH;
            FloatVector x = FloatVector.broadcast(FLOATS, values[entry]);
            s0 = x.fma(FloatVector.fromArray(FLOATS, vectors, at), s0);
            s1 = x.fma(FloatVector.fromArray(FLOATS, vectors, at + COUNT), s1);
        }
        for (int entry = from; entry < to; entry++) {
            int at = indices[entry] * WIDTH;
            FloatVector x = FloatVector.broadcast(FLOATS, values[entry]);
            x.fma(s0, FloatVector.fromArray(FLOATS, images, at)).intoArray(images, at);
            x.fma(s1, FloatVector.fromArray(FLOATS, images, at + COUNT)).intoArray(images, at + COUNT);
        }
    }

    private static void gather(float[] a, int[] starts, int top, int left, int right, float[] vectors, float[] scores) {
        int row0 = starts[top];
        int row1 = starts[top + 1];
        int row2 = starts[top + 2];
        int row3 = starts[top + 3];
        int at = top * WIDTH;
        FloatVector s00 = FloatVector.fromArray(FLOATS, scores, at);
        FloatVector s01 = FloatVector.fromArray(FLOATS, scores, at + COUNT);
        FloatVector s10 = FloatVector.fromArray(FLOATS, scores, at + WIDTH);
        FloatVector s11 = FloatVector.fromArray(FLOATS, scores, at + WIDTH + COUNT);
        FloatVector s20 = FloatVector.fromArray(FLOATS, scores, at + 2 * WIDTH);
        FloatVector s21 = FloatVector.fromArray(FLOATS, scores, at + 2 * WIDTH + COUNT);
        FloatVector s30 = FloatVector.fromArray(FLOATS, scores, at + 3 * WIDTH);
        FloatVector s31 = FloatVector.fromArray(FLOATS, scores, at + 3 * WIDTH + COUNT);
        for (int p = left; p < right; p++) {
            FloatVector v0 = FloatVector.fromArray(FLOATS, vectors, p * WIDTH);
            FloatVector v1 = FloatVector.fromArray(FLOATS, vectors, p * WIDTH + COUNT);
            FloatVector x = FloatVector.broadcast(FLOATS, a[row0 + p]);
            s00 = x.fma(v0, s00);
            s01 = x.fma(v1, s01);
            x = FloatVector.broadcast(FLOATS, a[row1 + p]);
            s10 = x.fma(v0, s10);
            s11 = x.fma(v1, s11);
            x = FloatVector.broadcast(FLOATS, a[row2 + p]);
            s20 = x.fma(v0, s20);
            s21 = x.fma(v1, s21);
            x = FloatVector.broadcast(FLOATS, a[row3 + p]);
            s30 = x.fma(v0, s30);
            s31 = x.fma(v1, s31);
        }
        s00.intoArray(scores, at);
        s01.intoArray(scores, at + COUNT);
        s10.intoArray(scores, at + WIDTH);
        s11.intoArray(scores, at + WIDTH + COUNT);
        s20.intoArray(scores, at + 2 * WIDTH);
        s21.intoArray(scores, at + 2 * WIDTH + COUNT);
        s30.intoArray(scores, at + 3 * WIDTH);
        s31.intoArray(scores, at + 3 * WIDTH + COUNT);
    }

    private static void spread(float[] a, int[] starts, int top, int left, int right, float[] scores, float[] images) {
        int row0 = starts[top];
        int row1 = starts[top + 1];
        int row2 = starts[top + 2];
        int row3 = starts[top + 3];
        int at = top * WIDTH;
        FloatVector s00 = FloatVector.fromArray(FLOATS, scores, at);
        FloatVector s01 = FloatVector.fromArray(FLOATS, scores, at + COUNT);
        FloatVector s10 = FloatVector.fromArray(FLOATS, scores, at + WIDTH);
        FloatVector s11 = FloatVector.fromArray(FLOATS, scores, at + WIDTH + COUNT);
        FloatVector s20 = FloatVector.fromArray(FLOATS, scores, at + 2 * WIDTH);
        FloatVector s21 = FloatVector.fromArray(FLOATS, scores, at + 2 * WIDTH + COUNT);
        FloatVector s30 = FloatVector.fromArray(FLOATS, scores, at + 3 * WIDTH);
        FloatVector s31 = FloatVector.fromArray(FLOATS, scores, at + 3 * WIDTH + COUNT);
        for (int p = left; p < right; p++) {
            FloatVector v0 = FloatVector.fromArray(FLOATS, images, p * WIDTH);
            FloatVector v1 = FloatVector.fromArray(FLOATS, images, p * WIDTH + COUNT);
            FloatVector x = FloatVector.broadcast(FLOATS, a[row0 + p]);
            v0 = x.fma(s00, v0);
            v1 = x.fma(s01, v1);
            x = FloatVector.broadcast(FLOATS, a[row1 + p]);
            v0 = x.fma(s10, v0);
            v1 = x.fma(s11, v1);
            x = FloatVector.broadcast(FLOATS, a[row2 + p]);
            v0 = x.fma(s20, v0);
            v1 = x.fma(s21, v1);
            x = FloatVector.broadcast(FLOATS, a[row3 + p]);
            v0 = x.fma(s30, v0);
            v1 = x.fma(s31, v1);
            v0.intoArray(images, p * WIDTH);
            v1.intoArray(images, p * WIDTH + COUNT);
        }
    }
}
