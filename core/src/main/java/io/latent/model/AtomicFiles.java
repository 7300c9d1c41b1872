package io.latent.model;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes a file whole or not at all: into a hidden neighbour first, which then takes its place. */
public final class AtomicFiles {
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    /** Writes a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Fills an empty file, for a writer that needs a path. */
    @FunctionalInterface
    public interface FileContent {
        void writeTo(Path draft) throws IOException;
    }

    private AtomicFiles() {}

    public static void write(Path path, Content content) throws IOException {
        writeFile(path, draft -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
                content.writeTo(out);
            }
        });
    }

    /** Writes through a symbolic link, keeps the permissions of a file that it replaces, and writes a pipe directly. */
    public static void writeFile(Path path, FileContent content) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            content.writeTo(path);
            return;
        }
        Path target = exists ? path.toRealPath() : path;
        Path draft = target.resolveSibling(".latent-" + Long.toHexString(new Random().nextLong()) + ".part");
        UNFINISHED.add(draft);
        try {
            Files.createFile(draft);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            content.writeTo(draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
            UNFINISHED.remove(draft);
        }
    }

    /** Deletes what is still being written. A program that is being shut down may call it. */
    public static void discardUnfinished() {
        UNFINISHED.forEach(draft -> draft.toFile().delete());
    }
}
