package io.latent.cli;

import io.latent.catalogue.Models;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.io.TableWriter;
import io.latent.io.WordVectorFiles;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Model;
import io.latent.model.ModelFile;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.text.Corpus;
import io.latent.text.Word2Vec;
import io.latent.text.Word2VecModel;
import io.latent.text.WordVectors;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Serves word2vec: text goes in, and vectors come out in word2vec's formats or as a table. */
final class CorpusKind implements InputKind {
    private static final Pattern TABLE = Pattern.compile("(?i).*\\.(csv|tsv|xlsx|parquet|jsonl|npy)(\\.gz)?");

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == Corpus.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        syntax.text("--from", "MODEL", "Train this saved model further, with its options unless others are given")
                .option(TableReader.ENCODING);
    }

    @Override
    public void declareApply(Syntax syntax) {}

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        String file = call.arguments().get(0);
        boolean asTable = call.arguments()
                .text("-o")
                .filter(name ->
                        name.equals(Call.STANDARD) || TABLE.matcher(name).matches())
                .isPresent();
        Optional<Path> output = asTable ? call.claimTable("-o") : call.claim("-o");
        Estimator<Corpus, ?, ?> estimator = algorithm.on(Corpus.class).estimator(options);
        Optional<String> from = call.arguments().text("--from");
        if (from.isPresent()) {
            Word2VecModel base = call.read(from.get(), path -> Models.load(path, Word2VecModel.class));
            estimator = Word2Vec.startingFrom(base, call.arguments().fill(base.options()));
        }
        Corpus corpus = corpus(file, call);
        Estimator<Corpus, ?, ?> chosen = estimator;
        Word2VecModel model = (Word2VecModel) call.about(file, () -> chosen.fit(corpus, call.context()));
        if (output.isPresent() && asTable) {
            call.writeTable(
                    output.get(),
                    TableWriter.holdsNumbersAlone(output.get())
                            ? Table.of(model.vectors().matrix())
                            : model.vectors().toTable());
        } else if (output.isPresent()) {
            call.writing(output.get(), path -> WordVectorFiles.write(model.vectors(), path));
        }
        return new Fit(
                model,
                corpus,
                Summary.of(model).rows(model.vectors().words().size()).fit(model));
    }

    /** A pipe can be read only once, so its text is held. */
    private static Corpus corpus(String file, Call call) throws IOException {
        if (Files.isRegularFile(Path.of(file))) {
            return () -> call.openText(file);
        }
        return call.about(file, () -> {
            try (Reader text = call.openText(file)) {
                StringWriter whole = new StringWriter();
                text.transferTo(whole);
                return Corpus.of(whole.toString());
            }
        });
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) {
        throw new InvalidInputException(
                "word vectors are not applied to a file. Use latent similar, or latent inspect MODEL --array vectors");
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) {
        throw new InvalidInputException("a word2vec model cannot draw text. A markov model can");
    }

    /** Reads the vectors of a saved model, or a file in one of word2vec's or GloVe's formats. */
    static WordVectors readVectors(String file, Call call) throws IOException {
        return call.read(
                file,
                path -> ModelFile.isOne(path)
                        ? Models.load(path, Word2VecModel.class).vectors()
                        : WordVectorFiles.read(path));
    }
}
