package io.latent.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text that can be read from its start any number of times, so it need not fit in memory. No context crosses a line end. */
@FunctionalInterface
public interface Corpus {
    Reader open() throws IOException;

    static Corpus of(String text) {
        return () -> new StringReader(text);
    }

    /** Reads a file of UTF-8. */
    static Corpus of(Path file) {
        return () -> Files.newBufferedReader(file);
    }
}
