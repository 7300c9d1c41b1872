package io.latent.cli;

import static io.latent.kernels.WarmUp.CENTRES;
import static io.latent.kernels.WarmUp.FACTORISATION;
import static io.latent.kernels.WarmUp.NETWORKS;
import static io.latent.kernels.WarmUp.PRODUCTS;
import static io.latent.kernels.WarmUp.RECURSIONS;

import io.latent.kernels.WarmUp;
import java.io.File;
import java.util.List;

/** Has a command's kernels compiled on another core, while its arguments are parsed and its file is read. */
final class HeadStart {
    // Files of these many bytes are sure to keep the kernels busy. Symbols and ratings take more work for their size.
    private static final long LARGE_TABLE = 4 << 20;
    private static final long LARGE_LOG = 256 << 10;

    private HeadStart() {}

    static void begin(List<String> arguments) {
        long bytes = 0;
        for (String argument : arguments) {
            bytes = Math.max(bytes, new File(argument).length());
        }
        List<WarmUp> families = bytes > LARGE_LOG ? families(arguments.get(0), bytes > LARGE_TABLE) : List.of();
        if (!families.isEmpty()) {
            WarmUp.start(families);
        }
    }

    private static List<WarmUp> families(String command, boolean large) {
        return switch (command) {
            case "hmm" -> large ? List.of(PRODUCTS, RECURSIONS) : List.of(RECURSIONS);
            case "als" -> List.of(PRODUCTS, FACTORISATION);
            case "kmeans" -> large ? List.of(PRODUCTS, CENTRES) : List.of();
            case "autoencoder", "vae", "gan", "rbm", "dbn", "classifier" ->
                large ? List.of(PRODUCTS, NETWORKS) : List.of();
            case "popular", "associations", "markov", "tagger", "mrf" -> List.of();
            default -> large ? List.of(PRODUCTS) : List.of();
        };
    }
}
