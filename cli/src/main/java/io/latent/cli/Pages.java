package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.report.page.Page;
import java.io.IOException;
import java.nio.file.Files;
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

    /** Claims a page that the user did not name, which may replace only another of ours. */
    static Path claimUnasked(Call call, String name) throws IOException {
        requireFreeOrOwn(Path.of(name));
        return claim(call, name);
    }

    static void requireFreeOrOwn(Path page) throws IOException {
        if (Files.isRegularFile(page) && !Page.isIn(page)) {
            throw InvalidInputException.of(
                    "%s is there already, and Latent did not write it: name the page with -o", page);
        }
    }

    /** Claims a page's file. Any other extension is refused, since it most likely names the user's data. */
    static Path claim(Call call, String name) throws IOException {
        if (!name.toLowerCase(Locale.ROOT).matches(".*\\.html?")) {
            throw InvalidInputException.of("%s: a page's name must end in .html", name);
        }
        return call.claim(Path.of(name));
    }
}
