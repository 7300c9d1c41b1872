package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.model.ModelFile;
import io.latent.model.internal.AtomicFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.function.Function;

/**
 * A bandit in a file that several processes use at once. An update takes a lock, reads the file, and replaces it with one
 * that is already on the disk: so once it returns, its change survives any process's death, and until then nothing of it
 * shows.
 *
 * <p>The lock is a neighbouring file whose name ends in .lock. It also names this replica, so a copy of the bandit's file
 * counts as another replica and can be merged back.
 */
public final class BanditFile {
    // The operating system grants a file's lock to a whole process, so threads take turns here first.
    private static final Object TURN = new Object();
    private static final int NAME_BYTES = 36;

    private BanditFile() {}

    @FunctionalInterface
    private interface Locked<T> {
        T run(Path file, String replica) throws IOException;
    }

    /** Writes a new bandit, and refuses to replace a file that is there. */
    public static void create(Path path, Bandit bandit) throws IOException {
        locked(path.toAbsolutePath(), (file, replica) -> {
            if (Files.exists(file)) {
                throw new InvalidInputException(
                        "this file exists, and a new bandit would lose what it holds. Name another, or delete it");
            }
            write(file, bandit);
            return file;
        });
    }

    /** Applies a change to the bandit, saves it, and returns what the change returned. If that throws, nothing is saved. */
    public static <T> T update(Path path, Function<Bandit, T> change) throws IOException {
        // Read once before locking, so that a file of another kind is refused with no lock left beside it.
        BanditState.read(ModelFile.read(path));
        return locked(path.toRealPath(), (file, replica) -> {
            Bandit bandit = BanditState.read(ModelFile.read(file)).resume(replica, 0);
            T result = change.apply(bandit);
            write(file, bandit);
            return result;
        });
    }

    private static <T> T locked(Path file, Locked<T> work) throws IOException {
        Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
        synchronized (TURN) {
            try (FileChannel channel = FileChannel.open(
                            lockFile, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                if (lock.channel().size() < NAME_BYTES) {
                    channel.write(StandardCharsets.US_ASCII.encode(Ledger.newReplica()), 0);
                }
                ByteBuffer name = ByteBuffer.allocate(NAME_BYTES);
                channel.read(name, 0);
                // With the path in it, a copy of the whole folder is another replica too.
                String identity = new String(name.array(), StandardCharsets.US_ASCII) + file;
                return work.run(
                        file,
                        UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
                                .toString());
            }
        }
    }

    private static void write(Path file, Bandit bandit) throws IOException {
        AtomicFiles.writeFile(file, draft -> {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                bandit.save(Channels.newOutputStream(channel));
                channel.force(true);
            }
        });
    }
}
