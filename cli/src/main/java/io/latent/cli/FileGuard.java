package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.model.internal.TemporaryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Refuses an output that could not be written, or that would overwrite an input or another output. */
final class FileGuard {
    private final Set<Path> inputs = new HashSet<>();
    private final List<Path> outputs = new ArrayList<>();

    /** Marks a name as an input, if a file has it. */
    void protect(String name) throws IOException {
        Path input = Path.of(name.equals(Call.STANDARD) ? "/dev/stdin" : name);
        if ((Files.isRegularFile(input) || Files.isDirectory(input)) && inputs.add(input)) {
            for (Path output : outputs) {
                requireApart(input, output);
            }
        }
    }

    void claim(Path output) throws IOException {
        Path folder = output.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(output)) {
            throw InvalidInputException.of("%s: this is a folder. Name a file in it", output);
        }
        if (!Files.isDirectory(folder)) {
            throw InvalidInputException.of("%s: there is no folder %s", output, folder);
        }
        boolean special = Files.exists(output) && !Files.isRegularFile(output);
        if ((Files.exists(output) && !Files.isWritable(output)) || (!special && !Files.isWritable(folder))) {
            throw InvalidInputException.of("%s: there is no permission to write here", output);
        }
        for (Path input : inputs) {
            requireApart(input, output);
        }
        for (Path other : outputs) {
            if (!special && place(other).equals(place(output))) {
                throw InvalidInputException.of("%s: two outputs have this name", output);
            }
        }
        TemporaryFile.discardAbandoned(folder);
        outputs.add(output);
    }

    private static void requireApart(Path input, Path output) throws IOException {
        if (Files.exists(output)
                && (Files.isSameFile(input, output) || place(output).startsWith(place(input)))) {
            throw InvalidInputException.of(
                    "%s: this is an input, which is never overwritten. Name another file", output);
        }
    }

    private static Path place(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        return Files.exists(path)
                ? path.toRealPath()
                : Objects.requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
    }
}
