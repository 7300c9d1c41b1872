package io.latent.cli;

import io.latent.model.Algorithm;
import io.latent.model.Options;
import io.latent.report.models.ModelPage;
import io.latent.report.page.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code latent ALGORITHM FILE}: fits any algorithm of the catalogue. */
final class FitCommand implements Command {
    private final Algorithm<?, ?> algorithm;
    private final InputKind kind;

    FitCommand(Algorithm<?, ?> algorithm) {
        this.algorithm = algorithm;
        kind = InputKinds.of(algorithm);
    }

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "The data, or - for standard input")
                .output("Write the result, in the format of its extension, or - for CSV on standard output")
                .text("--save", "MODEL", "Save the model")
                .text("--report", "PAGE", "Draw the model on an HTML page")
                .options(algorithm.defaults());
        kind.declareFit(syntax, algorithm);
    }

    @Override
    public void run(Call call) throws IOException {
        Options options = call.arguments().fill(algorithm.defaults());
        Optional<Path> save = call.claim("--save");
        Optional<Path> page = Pages.claimReport(call);
        InputKind.Fit fit = kind.fit(algorithm, options, call);
        if (save.isPresent()) {
            call.writeModel(save.get(), fit.model());
        }
        if (page.isPresent()) {
            String subject = Page.subjectOf(call.arguments().get(0));
            call.write(page.get(), ModelPage.of(fit.model(), fit.data(), subject, call.context())::write);
        }
        call.finish(fit.summary());
    }
}
