package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for neural and energy models. */
final class NeuralCommands {
    static final List<Commands.Entry> TOOLS = List.of();
    static final List<InputKind> KINDS = List.of(new ImageKind(), new LabelledKind());

    private NeuralCommands() {}
}
