package io.latent.model;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import java.nio.ByteBuffer;

/** Bulk copies between a byte buffer and an array of any primitive type that a model file holds. */
final class PrimitiveArrays {
    private PrimitiveArrays() {}

    /** Returns the array that holds a row. */
    static Object block(DenseMatrix matrix, int row) {
        return matrix instanceof FloatMatrix floats ? floats.block(row) : ((DoubleMatrix) matrix).block(row);
    }

    /** Copies as many cells as fit into the buffer, up to the length, and returns their number. */
    static int put(Object array, int from, int length, ByteBuffer buffer) {
        int count = Math.min(length, buffer.remaining() / cellBytes(array));
        if (array instanceof double[] cells) {
            buffer.asDoubleBuffer().put(cells, from, count);
        } else if (array instanceof float[] cells) {
            buffer.asFloatBuffer().put(cells, from, count);
        } else if (array instanceof int[] cells) {
            buffer.asIntBuffer().put(cells, from, count);
        } else if (array instanceof long[] cells) {
            buffer.asLongBuffer().put(cells, from, count);
        } else {
            buffer.put(buffer.position(), (byte[]) array, from, count);
        }
        buffer.position(buffer.position() + count * cellBytes(array));
        return count;
    }

    /** Copies as many cells as the buffer holds, up to the length, and returns their number. */
    static int get(ByteBuffer buffer, Object array, int from, int length) {
        int count = Math.min(length, buffer.remaining() / cellBytes(array));
        if (array instanceof double[] cells) {
            buffer.asDoubleBuffer().get(cells, from, count);
        } else if (array instanceof float[] cells) {
            buffer.asFloatBuffer().get(cells, from, count);
        } else if (array instanceof int[] cells) {
            buffer.asIntBuffer().get(cells, from, count);
        } else if (array instanceof long[] cells) {
            buffer.asLongBuffer().get(cells, from, count);
        } else {
            buffer.get(buffer.position(), (byte[]) array, from, count);
        }
        buffer.position(buffer.position() + count * cellBytes(array));
        return count;
    }

    private static int cellBytes(Object array) {
        return array instanceof byte[] ? 1 : array instanceof float[] || array instanceof int[] ? 4 : 8;
    }
}
