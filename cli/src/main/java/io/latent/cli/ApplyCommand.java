package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Output;
import io.latent.recommend.Recommender;
import io.latent.sequence.SequenceModel;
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
        if (!(model instanceof Recommender)) {
            refuse(call, "--columns");
        }
        if (!(model instanceof SequenceModel)) {
            refuse(call, SequenceInput.SEQUENCE, SequenceInput.ORDER, SequenceInput.SYMBOL);
        }
        call.finish(InputKinds.of(model).apply(model, what, call));
    }

    /** An option for another kind of model would otherwise be ignored without a word. */
    private static void refuse(Call call, String... flags) {
        for (String flag : flags) {
            if (call.arguments().has(flag)) {
                throw InvalidInputException.of("%s is for another kind of model. See latent apply --help", flag);
            }
        }
    }
}
