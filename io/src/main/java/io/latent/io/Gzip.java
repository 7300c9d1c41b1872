package io.latent.io;

import io.latent.data.InvalidInputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip, within the limit on unpacked size. */
final class Gzip extends GZIPInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private long packed;
    private long unpacked;

    private Gzip(InputStream source) throws IOException {
        // Java looks for a further member only if bytes are available, which a slow pipe would deny.
        super(
                new FilterInputStream(source) {
                    @Override
                    public int available() {
                        return 1;
                    }
                },
                BUFFER_BYTES);
    }

    /** Returns a stream that can be marked, and that is unpacked if it was gzip. */
    static InputStream unpacked(InputStream source) throws IOException {
        InputStream in = new BufferedInputStream(source);
        try {
            return starts(peek(in, 2)) ? new BufferedInputStream(new Gzip(in)) : in;
        } catch (ZipException | EOFException broken) {
            throw damaged(broken);
        }
    }

    static boolean starts(byte[] head) {
        return head.length > 1 && head[0] == (byte) 0x1f && head[1] == (byte) 0x8b;
    }

    /** Returns the first bytes of a stream that can be marked, and leaves them unread. */
    static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] head = in.readNBytes(count);
        in.reset();
        return head;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packed += len;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        try {
            int count = super.read(into, from, length);
            unpacked += Math.max(0, count);
            Limits.requireUnpackable(packed, unpacked);
            return count;
        } catch (ZipException | EOFException broken) {
            throw damaged(broken);
        }
    }

    private static InvalidInputException damaged(IOException cause) {
        return new InvalidInputException("the gzip data is damaged or cut short", cause);
    }
}
