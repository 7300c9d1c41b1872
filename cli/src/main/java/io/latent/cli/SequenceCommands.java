package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for sequences. */
final class SequenceCommands {
    static final List<Commands.Entry> TOOLS = List.of(new Commands.Entry(
            "chain",
            "Where a Markov model's sequences start, end and lead",
            "visits.latent --reach checkout",
            ChainCommand::new));
    static final List<InputKind> KINDS = List.of(new SequenceKind());

    private SequenceCommands() {}
}
