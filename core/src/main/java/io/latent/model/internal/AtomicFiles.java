package io.latent.model.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Writes a file whole or not at all: into a hidden neighbour first, which then takes its place. */
public final class AtomicFiles {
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
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.WRITE), 1 << 16)) {
                content.writeTo(out);
            }
        });
    }

    /** Writes through a symbolic link, keeps the access rights of a file that it replaces, and writes a pipe directly. */
    public static void writeFile(Path path, FileContent content) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            content.writeTo(path);
            return;
        }
        Path target = exists ? path.toRealPath() : path;
        try (TemporaryFile draft = TemporaryFile.beside(target)) {
            if (exists) {
                copyAccess(target, draft.path());
            }
            content.writeTo(draft.path());
            if (exists) {
                // Or a power cut could leave neither the old contents nor the new.
                try (FileChannel written = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
                    written.force(true);
                }
            }
            Files.move(draft.path(), target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Only root may give a file away, so it is now the writer's.
        }
    }
}
