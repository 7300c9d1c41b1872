package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for recommenders, ranking and bandits. */
final class RecommenderCommands {
    static final List<Commands.Entry> TOOLS = List.of();
    static final List<InputKind> KINDS = List.of();

    private RecommenderCommands() {}
}
