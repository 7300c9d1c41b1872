package io.latent.io;

import io.latent.data.InvalidInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the headers of the formats that are one binary array: NumPy's npy, MNIST's IDX, and fvecs with its kin. */
final class ArrayHeaders {
    static final String NPY_MAGIC = "\u0093NUMPY";

    private static final int LONGEST_HEADER = 1 << 14;

    private ArrayHeaders() {}

    static BinaryArray of(Format format, FileChannel channel) throws IOException {
        ByteBuffer head = BinaryArray.head(channel, LONGEST_HEADER);
        BinaryArray array = switch (format) {
            case NPY -> npy(channel, head.order(ByteOrder.LITTLE_ENDIAN));
            case IDX -> idx(channel, head);
            case IVECS -> vectors(channel, head, Element.INT32);
            case BVECS -> vectors(channel, head, Element.UINT8);
            default -> vectors(channel, head, Element.FLOAT32);
        };
        return array.checked();
    }

    private static BinaryArray npy(FileChannel channel, ByteBuffer head) {
        String text = StandardCharsets.ISO_8859_1.decode(head.duplicate()).toString();
        if (head.limit() < 12 || !text.startsWith(NPY_MAGIC)) {
            throw new InvalidInputException("this is not a .npy file");
        }
        long start = head.get(6) == 1 ? 10L + head.getChar(8) : 12 + Integer.toUnsignedLong(head.getInt(8));
        String header = text.substring(0, (int) Math.min(start, text.length()))
                .replace('"', '\'')
                .replace(" ", "");
        String type = between(header, "'descr':", ",").replace("'", "");
        Element element = Element.of(type.isEmpty() ? type : type.substring(1))
                .orElseThrow(() -> InvalidInputException.of(
                        "the array's type is %s, and only booleans, integers and floats of up to 64 bits can be read."
                                + " Save it again after astype(float)",
                        type.startsWith("[") ? "a record" : Limits.excerpt(type)));
        List<Long> shape = new ArrayList<>();
        for (String length : between(header, "'shape':(", ")").replace("L", "").split(",", -1)) {
            if (length.length() > 18 || !length.chars().allMatch(c -> c >= '0' && c <= '9')) {
                throw new InvalidInputException("the .npy header's shape is damaged");
            }
            if (!length.isEmpty()) {
                shape.add(Long.valueOf(length));
            }
        }
        long[] lengths = new long[Math.max(1, shape.size())];
        Arrays.setAll(lengths, axis -> shape.isEmpty() ? 1 : shape.get(axis));
        ByteOrder order = type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new BinaryArray(
                channel,
                start,
                element,
                order,
                lengths,
                between(header, "'fortran_order':", "e").equals("Tru"),
                false);
    }

    private static String between(String header, String before, String after) {
        int from = header.indexOf(before);
        int to = from < 0 ? -1 : header.indexOf(after, from + before.length());
        if (to < 0) {
            throw new InvalidInputException("the .npy header is damaged");
        }
        return header.substring(from + before.length(), to);
    }

    /** Returns the type that the first bytes of an IDX file name, or null if they are not such. */
    static @Nullable Element idxElement(ByteBuffer head) {
        if (head.limit() < 8
                || head.get(0) != 0
                || head.get(1) != 0
                || head.get(3) < 1
                || head.limit() < 4 + 4 * head.get(3)) {
            return null;
        }
        return switch (head.get(2)) {
            case 0x08 -> Element.UINT8;
            case 0x09 -> Element.INT8;
            case 0x0b -> Element.INT16;
            case 0x0c -> Element.INT32;
            case 0x0d -> Element.FLOAT32;
            case 0x0e -> Element.FLOAT64;
            default -> null;
        };
    }

    private static BinaryArray idx(FileChannel channel, ByteBuffer head) {
        Element element = idxElement(head);
        if (element == null) {
            throw new InvalidInputException("this is not an IDX file");
        }
        long[] shape = new long[head.get(3)];
        Arrays.setAll(shape, axis -> Integer.toUnsignedLong(head.getInt(4 + 4 * axis)));
        return new BinaryArray(channel, 4 + 4L * shape.length, element, ByteOrder.BIG_ENDIAN, shape, false, false);
    }

    private static BinaryArray vectors(FileChannel channel, ByteBuffer head, Element element) throws IOException {
        int length = head.limit() < Integer.BYTES
                ? 0
                : head.order(ByteOrder.LITTLE_ENDIAN).getInt(0);
        long rowBytes = Integer.BYTES + (long) length * element.bytes();
        if (length < 1 || channel.size() % rowBytes != 0) {
            throw InvalidInputException.of(
                    "the file is cut short or damaged: it does not hold whole vectors of %d values", length);
        }
        long[] shape = {channel.size() / rowBytes, length};
        return new BinaryArray(channel, 0, element, ByteOrder.LITTLE_ENDIAN, shape, false, true);
    }
}
