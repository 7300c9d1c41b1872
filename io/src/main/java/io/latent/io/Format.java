package io.latent.io;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The formats of tables, known by their extensions. */
enum Format {
    CSV,
    NPY;

    static Optional<Format> of(Path path) {
        String name = path.toString().toUpperCase(Locale.ROOT);
        for (Format format : values()) {
            if (name.endsWith("." + format.name())) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }
}
