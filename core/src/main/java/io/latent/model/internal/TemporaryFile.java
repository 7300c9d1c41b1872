package io.latent.model.internal;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** An empty file that is deleted when it is closed. Those still open are known, so that a program can end tidily. */
public final class TemporaryFile implements Closeable {
    private static final String PREFIX = ".latent-";
    private static final String SUFFIX = ".part";
    private static final long ABANDONED_AFTER_MILLIS = 24 * 60 * 60 * 1000;
    private static final Set<Path> OPEN = new HashSet<>();
    private static boolean ending;

    private final Path path;

    @FunctionalInterface
    private interface Creation {
        Path create() throws IOException;
    }

    private TemporaryFile(Creation creation) throws IOException {
        synchronized (OPEN) {
            if (ending) {
                throw new IOException("the program is ending");
            }
            path = creation.create();
            OPEN.add(path);
        }
    }

    /** Makes one in the system's temporary folder, which its owner alone may read. */
    public static TemporaryFile create() throws IOException {
        discardAbandoned(Path.of(System.getProperty("java.io.tmpdir")));
        return new TemporaryFile(() -> Files.createTempFile(PREFIX, SUFFIX));
    }

    /** Makes a hidden one in a file's folder, from where a rename can put it in that file's place. */
    static TemporaryFile beside(Path file) throws IOException {
        String name = PREFIX + Long.toHexString(new Random().nextLong()) + SUFFIX;
        return new TemporaryFile(() -> Files.createFile(file.resolveSibling(name)));
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        synchronized (OPEN) {
            OPEN.remove(path);
            Files.deleteIfExists(path);
        }
    }

    /** Deletes all that are open, and refuses to make more. It is for a program's shutdown hook. */
    public static void discardAll() {
        synchronized (OPEN) {
            ending = true;
            OPEN.forEach(file -> file.toFile().delete());
        }
    }

    /** Deletes those in a folder that nothing has written to for a day, as a process that is killed leaves them. */
    public static void discardAbandoned(Path folder) {
        File[] files = folder.toFile().listFiles((parent, name) -> name.startsWith(PREFIX) && name.endsWith(SUFFIX));
        for (File file : files == null ? new File[0] : files) {
            if (file.lastModified() < System.currentTimeMillis() - ABANDONED_AFTER_MILLIS) {
                file.delete();
            }
        }
    }
}
