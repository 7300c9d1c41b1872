package io.latent.sequence.internal;

import io.latent.data.internal.Parts;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;

/**
 * Sequences that lie in parts, each of them whole within one. Each part numbers its symbols in its own way.
 *
 * @param layout how the table that they came from held them
 */
public record SequenceParts(Parts<Sequences> parts, TableLayout layout) {}
