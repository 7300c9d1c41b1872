package io.latent.io;

import java.nio.ByteBuffer;
import java.util.Optional;

/** The types of number that binary arrays hold. */
enum Element {
    INT8("i1"),
    UINT8("u1"),
    BOOLEAN("b1"),
    INT16("i2"),
    UINT16("u2"),
    INT32("i4"),
    UINT32("u4"),
    INT64("i8"),
    UINT64("u8"),
    FLOAT16("f2"),
    FLOAT32("f4"),
    FLOAT64("f8");

    private final String code;

    Element(String code) {
        this.code = code;
    }

    /** Finds a type by NumPy's code for it. */
    static Optional<Element> of(String code) {
        for (Element element : values()) {
            if (element.code.equals(code)) {
                return Optional.of(element);
            }
        }
        return Optional.empty();
    }

    int bytes() {
        return code.charAt(1) - '0';
    }

    boolean fitsFloat() {
        return bytes() <= 2 || this == FLOAT32;
    }

    double get(ByteBuffer buffer, int at) {
        return switch (this) {
            case INT8 -> buffer.get(at);
            case UINT8, BOOLEAN -> buffer.get(at) & 0xff;
            case INT16 -> buffer.getShort(at);
            case UINT16 -> buffer.getChar(at);
            case INT32 -> buffer.getInt(at);
            case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
            case INT64 -> (double) buffer.getLong(at);
            case UINT64 -> unsigned(buffer.getLong(at));
            case FLOAT16 -> half(buffer.getChar(at));
            case FLOAT32 -> buffer.getFloat(at);
            case FLOAT64 -> buffer.getDouble(at);
        };
    }

    private static double unsigned(long bits) {
        // The bit that is shifted out is kept as a sticky one, so that the rounding is right.
        return bits >= 0 ? (double) bits : 2.0 * (double) (bits >>> 1 | (bits & 1));
    }

    private static double half(int bits) {
        int exponent = bits >> 10 & 0x1f;
        int fraction = bits & 0x3ff;
        double size = exponent == 0x1f
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : fraction | 0x400), Math.max(1, exponent) - 25);
        return bits >= 0x8000 ? -size : size;
    }
}
