package io.latent.model;

import io.latent.model.internal.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/** What a fit learnt. Immutable, and safe to use from any number of threads. */
public abstract class Model {
    private final Options options;
    private final FitReport report;

    protected Model(Options options, FitReport report) {
        this.options = options;
        this.report = report;
    }

    /** Returns the algorithm's name in the catalogue. */
    public final String algorithm() {
        return options.algorithm();
    }

    public final Options options() {
        return options;
    }

    public final FitReport report() {
        return report;
    }

    /** Returns the figures for a summary, such as k and the inertia: numbers, text or lists of them, by name. */
    public abstract Map<String, Object> figures();

    /** Stores all that the algorithm's reader needs besides the options and the report. */
    protected abstract void write(ModelState state);

    /** Returns what a model file would hold. */
    public final ModelState state() {
        ModelState state = new ModelState(algorithm(), options.texts(), report);
        write(state);
        return state;
    }

    /** Writes a model file, whole or not at all. */
    public final void save(Path path) throws IOException {
        AtomicFiles.write(path, this::save);
    }

    /** Writes a model file to a stream, and leaves the stream open. */
    public final void save(OutputStream out) throws IOException {
        ModelFile.write(state(), out);
    }

    @Override
    public String toString() {
        return algorithm() + figures();
    }
}
