package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.io.TableReader;
import io.latent.io.WordBenchmarkFiles;
import io.latent.model.Option;
import io.latent.text.WordBenchmarks;
import io.latent.text.WordVectors;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Optional;

/** {@code latent evaluate words VECTORS --analogies FILE --pairs FILE}. */
final class EvaluateWordsCommand implements Command {
    private static final Option<Integer> AMONG = Option.integer(
                    "among", 4, "Seek an analogy's answer among this many of the commonest words")
            .byDefault(30_000);

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("VECTORS", "A saved model, or vectors in word2vec's or GloVe's format")
                .text("--analogies", "FILE", "Four words a line: a is to b as c is to d")
                .text("--pairs", "FILE", "Two words and their similarity a line")
                .option(AMONG)
                .option(TableReader.ENCODING);
    }

    @Override
    public void run(Call call) throws IOException {
        Optional<String> analogies = call.arguments().text("--analogies");
        Optional<String> pairs = call.arguments().text("--pairs");
        if (analogies.isEmpty() && pairs.isEmpty()) {
            throw new InvalidInputException("give --analogies FILE, --pairs FILE or both");
        }
        int among = call.arguments().find(AMONG).orElseThrow();
        WordVectors vectors = CorpusKind.readVectors(call.arguments().get(0), call);
        Summary summary = new Summary("evaluate words");
        if (analogies.isPresent()) {
            try (BufferedReader text = call.openText(analogies.get())) {
                add(
                        "analogy_accuracy",
                        "analogies",
                        call.about(
                                analogies.get(),
                                () -> WordBenchmarks.analogies(
                                        vectors, WordBenchmarkFiles.analogies(text), among, call.context())),
                        summary);
            }
        }
        if (pairs.isPresent()) {
            try (BufferedReader text = call.openText(pairs.get())) {
                add(
                        "pair_correlation",
                        "pairs",
                        call.about(pairs.get(), () -> WordBenchmarks.pairs(vectors, WordBenchmarkFiles.pairs(text))),
                        summary);
            }
        }
        call.finish(summary);
    }

    private static void add(String name, String questions, WordBenchmarks.Score score, Summary summary) {
        summary.figure(name, score.value())
                .figure(questions, score.asked())
                .figure(questions + "_skipped", score.skipped());
    }
}
