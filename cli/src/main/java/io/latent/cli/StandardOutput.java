package io.latent.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Standard output. Once the reader of a pipe has left, as {@code head} does, the rest is dropped and the command goes on,
 * since it may still have files to write. Any other failure, such as a full disk, is an error.
 */
final class StandardOutput extends OutputStream {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private boolean readerLeft;

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        try {
            if (!readerLeft) {
                out.write(bytes, from, length);
            }
        } catch (IOException failed) {
            readerLeft = isPipe();
            if (!readerLeft) {
                throw new IOException("standard output could not be written: " + failed.getMessage(), failed);
            }
        }
    }

    /** The failure's message is in the user's language, but only a pipe has no position. */
    private boolean isPipe() {
        try {
            return out.getChannel().position() < 0;
        } catch (IOException noPosition) {
            return true;
        }
    }
}
