package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for decompositions and maps. */
final class DecompositionCommands {
    static final List<Commands.Entry> TOOLS = List.of(new Commands.Entry(
            "evaluate map",
            "Judge how well a map keeps neighbours",
            "digits.csv map.csv --neighbors 10",
            EvaluateMapCommand::new));
    static final List<InputKind> KINDS = List.of();

    private DecompositionCommands() {}
}
