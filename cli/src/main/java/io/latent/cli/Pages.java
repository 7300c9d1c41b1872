package io.latent.cli;

import io.latent.data.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The HTML pages that commands write. */
final class Pages {
    private Pages() {}

    /** Claims the file that --report names, if it is given. */
    static Optional<Path> claimReport(Call call) throws IOException {
        Optional<String> name = call.arguments().text("--report");
        return name.isEmpty() ? Optional.empty() : Optional.of(claim(call, name.get()));
    }

    /** Claims a page's file. Any other extension is refused, since it most likely names the user's data. */
    static Path claim(Call call, String name) throws IOException {
        if (!name.toLowerCase(Locale.ROOT).matches(".*\\.html?")) {
            throw InvalidInputException.of("%s: a page's name must end in .html", name);
        }
        return call.claim(Path.of(name));
    }
}
