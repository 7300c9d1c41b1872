package io.latent.energy;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Pixels that are white or black. Immutable. */
public final class BinaryImage {
    private final int width;
    private final int height;
    private final BitSet white;

    private BinaryImage(int width, int height, BitSet white) {
        this.width = width;
        this.height = height;
        this.white = white;
    }

    /** Asks whether each pixel is white, by its place from 0, row after row. */
    public static BinaryImage of(int width, int height, IntPredicate isWhite) {
        if (width < 1 || height < 1 || (long) width * height > Integer.MAX_VALUE / 4) {
            throw InvalidInputException.of("an image has from 1 to 2^29 pixels, not %d x %d", width, height);
        }
        BitSet white = new BitSet(width * height);
        IntStream.range(0, width * height).filter(isWhite).forEach(white::set);
        return new BinaryImage(width, height, white);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int pixels() {
        return width * height;
    }

    /** Takes a pixel's place from 0, row after row. */
    public boolean isWhite(int pixel) {
        return white.get(Objects.checkIndex(pixel, pixels()));
    }

    /** Returns the number of pixels in which an image of the same size differs. */
    public int distance(BinaryImage other) {
        if (other.width != width || other.height != height) {
            throw new InvalidInputException("the images differ in size");
        }
        BitSet different = (BitSet) white.clone();
        different.xor(other.white);
        return different.cardinality();
    }

    /** Returns a row for each row of pixels, with 1 for white and 0 for black. */
    public Matrix toMatrix() {
        FloatMatrix matrix = FloatMatrix.zeros(height, width);
        white.stream().forEach(pixel -> matrix.set(pixel / width, pixel % width, 1));
        return matrix;
    }

    /** Takes a matrix's cells above a half as white. */
    public static BinaryImage of(Matrix matrix) {
        int width = matrix.columns();
        return of(width, matrix.rows(), pixel -> matrix.get(pixel / width, pixel % width) > 0.5);
    }
}
