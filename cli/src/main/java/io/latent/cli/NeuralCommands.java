package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for neural and energy models. */
final class NeuralCommands {
    static final List<Commands.Entry> TOOLS = List.of(new Commands.Entry(
            "impute", "Fill the missing cells of a table", "survey.csv -o filled.csv", ImputeCommand::new));
    static final List<InputKind> KINDS = List.of(new ImageKind());

    private NeuralCommands() {}
}
