package io.latent.cli;

import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.neural.Imputer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code latent impute FILE -o FILE}. */
final class ImputeCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "A table with missing cells, or - for standard input")
                .output("Write the filled table, in the format of its extension, or - for CSV on standard output")
                .options(Imputer.OPTIONS)
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Options options = call.arguments().fill(Imputer.OPTIONS);
        call.arguments().required("-o");
        Path output = call.claimTable("-o").orElseThrow();
        String file = call.arguments().get(0);
        Table table = call.readTable(file);
        Imputer.Result<Table> result =
                call.about(file, () -> Imputer.of(options).fill(table, call.context()));
        call.writeTable(output, result.filled());
        List<List<Object>> trials = result.errors().entrySet().stream()
                .map(trial -> List.<Object>of(OptionType.word(trial.getKey()), trial.getValue()))
                .toList();
        call.finish(new Summary("impute")
                .options(options)
                .rows(table.rows())
                .columns(result.columns())
                .figure("cells_filled", result.cells())
                .figure("method", OptionType.word(result.method()))
                .figure("held_out_cells", result.heldOut())
                .figure("error", result.error())
                .records("trials", List.of("method", "error"), trials)
                .notes(List.of("An error is the root mean square over the held-out cells, in standard deviations."))
                .notes(result.notes()));
    }
}
