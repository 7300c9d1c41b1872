package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for clustering, density and search. */
final class ClusteringCommands {
    static final List<Commands.Entry> TOOLS = List.of();
    static final List<InputKind> KINDS = List.of();

    private ClusteringCommands() {}
}
