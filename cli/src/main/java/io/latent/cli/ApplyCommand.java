package io.latent.cli;

import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Output;
import java.io.IOException;
import java.util.Optional;

/** {@code latent apply MODEL FILE -o RESULT}. */
final class ApplyCommand implements Command {
    private static final Option<Output> WHAT =
            Option.of("what", OptionType.choice(Output.class), "What to give; auto is the fit's own result");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved model")
                .argument("FILE", "The new data, or - for standard input")
                .output("Write the result, in the format of its extension, or - for CSV on standard output")
                .option(WHAT);
        InputKinds.all().forEach(kind -> kind.declareApply(syntax));
    }

    @Override
    public void run(Call call) throws IOException {
        call.arguments().required("-o");
        Optional<Output> what = call.arguments().find(WHAT);
        Model model = call.readModel(call.arguments().get(0));
        call.finish(InputKinds.of(model).apply(model, what, call));
    }
}
