package io.latent.sequence.internal;

import io.latent.data.internal.Parts;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import java.io.Serializable;

/**
 * Sequences that lie in parts, each of them whole within one. Each part numbers its symbols in its own way.
 *
 * @param layout how the table that they came from held them
 */
public record SequenceParts(Parts<Part> parts, TableLayout layout) {
    /**
     * Some of the sequences.
     *
     * @param id a number that no other part has, from which its random choices can be seeded
     */
    public record Part(long id, Sequences sequences) implements Serializable {}
}
