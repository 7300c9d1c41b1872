package io.latent.cli;

import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import java.io.IOException;

/** {@code latent sample MODEL -n N -o FILE}. */
final class SampleCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "How many to draw").byDefault(100);

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved generative model").option(COUNT).output("Write the draws");
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        arguments.required("-o");
        int count = arguments.find(COUNT).orElseThrow();
        long seed = arguments.find(Options.SEED).orElseThrow();
        Model model = call.readModel(arguments.get(0));
        call.finish(InputKinds.of(model).sample(model, count, seed, call));
    }
}
