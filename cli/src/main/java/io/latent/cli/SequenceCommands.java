package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for sequences and words. */
final class SequenceCommands {
    static final List<Commands.Entry> TOOLS = List.of();
    static final List<InputKind> KINDS = List.of();

    private SequenceCommands() {}
}
