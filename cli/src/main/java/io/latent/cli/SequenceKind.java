package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.density.Gaussians;
import io.latent.io.SequenceFiles;
import io.latent.io.TableWriter;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.sequence.HmmModel;
import io.latent.sequence.Markov;
import io.latent.sequence.MarkovModel;
import io.latent.sequence.SequenceClassifier;
import io.latent.sequence.SequenceClassifierModel;
import io.latent.sequence.SequenceModel;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import io.latent.sequence.Tagger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Serves the algorithms that fit on sequences: from lines of symbols, long tables or treebanks. */
final class SequenceKind implements InputKind {
    private static final String TARGET = "--target";
    private static final int MOST_DESCRIBED = 6;

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == Sequences.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        if (algorithm.equals(Tagger.ALGORITHM) || algorithm.equals(SequenceClassifier.ALGORITHM)) {
            syntax.text(TARGET, "COLUMN", "Column of the labels to learn");
        }
        if (!algorithm.equals(Markov.ALGORITHM)) {
            syntax.options(Preparation.ALGORITHM.defaults());
        }
        SequenceInput.declare(syntax);
    }

    @Override
    public void declareApply(Syntax syntax) {
        SequenceInput.declare(syntax);
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        Arguments arguments = call.arguments();
        String file = arguments.get(0);
        Optional<Path> output = call.claimTable("-o");
        String target = arguments
                .text(TARGET)
                .orElse(algorithm.equals(Tagger.ALGORITHM) && SequenceInput.isTreebank(file) ? "upos" : "");
        SequenceInput input = SequenceInput.read(
                file,
                TableLayout.NONE,
                algorithm.equals(SequenceClassifier.ALGORITHM),
                target,
                () -> Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults())),
                call);
        Fitted<?> fitted = call.about(
                file, () -> algorithm.on(Sequences.class).estimator(options).fitted(input.sequences(), call.context()));
        SequenceModel model = (SequenceModel) fitted.model();
        if (output.isPresent()) {
            input.write(output.get(), call.about(file, fitted::result), model.isPerStep(model.defaultOutput()), call);
        }
        Summary summary = summary(model, input).fit(model);
        return new Fit(model, input.sequences(), model instanceof HmmModel hmm ? describe(hmm, summary) : summary);
    }

    private static Summary summary(SequenceModel model, SequenceInput input) {
        Sequences data = input.sequences();
        Summary summary = Summary.of(model)
                .rows(data.steps())
                .figure("sequences", data.count())
                .notes(input.arranged().notes());
        PreparationModel preparation = data.layout().preparation();
        return preparation == null
                ? summary
                : summary.options(preparation.options()).columns(preparation.columns());
    }

    /** Adds a line for each state: how long it lasts, and what it gives out. */
    private static Summary describe(HmmModel model, Summary summary) {
        double[][] emissions = model.emissions();
        double[][] transitions = model.transitions();
        Optional<Gaussians> few =
                model.gaussians().filter(all -> all.count() == model.k() && all.columns() <= MOST_DESCRIBED);
        List<String> fields = new ArrayList<>(List.of("state", "stays"));
        fields.addAll(
                few.isPresent()
                        ? List.of("mean", "deviation")
                        : model.symbols().isEmpty() ? List.of() : List.of("commonest"));
        List<List<Object>> rows = new ArrayList<>();
        for (int state = 0; state < model.k(); state++) {
            List<Object> row = new ArrayList<>(List.of(model.states().get(state), transitions[state][state]));
            if (few.isPresent()) {
                row.add(Arrays.stream(few.get().means()[state]).boxed().toList());
                row.add(Arrays.stream(few.get().variances(state))
                        .map(Math::sqrt)
                        .boxed()
                        .toList());
            } else if (!model.symbols().isEmpty()) {
                double[] chances = emissions[state];
                row.add(Arrays.stream(Doubles.order(Doubles.scaled(-1, chances)))
                        .limit(MOST_DESCRIBED)
                        .filter(symbol -> chances[symbol] >= 0.01 * Doubles.largestMagnitude(chances))
                        .mapToObj(model.symbols()::get)
                        .collect(Collectors.joining(" ")));
            }
            rows.add(row);
        }
        return summary.records("states", fields, rows);
    }

    @Override
    public Summary apply(Model saved, Optional<Output> what, Call call) throws IOException {
        SequenceModel model = (SequenceModel) saved;
        Output output = what.orElse(model.defaultOutput());
        Path path = call.claimTable("-o").orElseThrow();
        String file = call.arguments().get(1);
        SequenceInput input = SequenceInput.read(
                file, model.layout(), model instanceof SequenceClassifierModel, "", Preparation::defaults, call);
        Table result = call.about(file, () -> model.apply(input.sequences(), output, call.context()));
        input.write(path, result, model.isPerStep(output), call);
        Summary summary =
                summary(model, input).figure("what", OptionType.word(output)).notes(unknown(model, input.sequences()));
        return output == Output.SCORE
                ? withScores(summary, result.numbers("score").toArray(), input.sequences())
                : summary;
    }

    private static List<String> unknown(SequenceModel model, Sequences data) {
        Set<String> known = new HashSet<>(model.symbols());
        List<String> unknown = data.hasSymbols()
                ? data.symbols().names().stream()
                        .filter(symbol -> !known.contains(symbol))
                        .toList()
                : List.of();
        return unknown.isEmpty()
                ? List.of()
                : List.of("The model has never seen " + Words.count(unknown.size(), "symbol") + ": "
                        + Words.list(unknown) + ".");
    }

    private static Summary withScores(Summary summary, double[] scores, Sequences data) {
        long impossible = Arrays.stream(scores).filter(Double::isInfinite).count();
        if (impossible > 0) {
            return summary.notes(List.of("The model finds " + Words.count(impossible, "sequence")
                    + " impossible, with a score of minus infinity. Fit with --smoothing to allow for unseen steps."));
        }
        summary.figure("log_likelihood", Doubles.sum(scores));
        return data.hasSymbols()
                ? summary.figure("perplexity", Math.exp(-Doubles.sum(scores) / Math.max(1, data.observed())))
                : summary;
    }

    /** A Markov model draws so many sequences, and an HMM one sequence of so many steps. */
    @Override
    public Summary sample(Model model, int count, long seed, Call call) throws IOException {
        if (model instanceof SequenceClassifierModel) {
            throw new InvalidInputException("a sequence-classifier cannot draw sequences. A markov or hmm model can");
        }
        boolean asLines = SequenceInput.isLines(call.arguments().required("-o"));
        Path path = (asLines ? call.claim("-o") : call.claimTable("-o")).orElseThrow();
        Sequences drawn = model instanceof HmmModel hmm
                ? hmm.sample(count, seed)
                : Sequences.of(((MarkovModel) model).sample(count, seed));
        if (asLines) {
            call.write(path, out -> SequenceFiles.writeLines(drawn, out));
        } else if (model instanceof HmmModel hmm) {
            PreparationModel preparation = hmm.layout().preparation();
            Table steps = drawn.hasSymbols()
                    ? SequenceInput.steps(drawn)
                    : preparation == null ? Table.of(drawn.rows()) : preparation.restore(drawn.rows(), call.context());
            call.writeTable(
                    path,
                    TableWriter.holdsNumbersAlone(path)
                            ? steps
                            : steps.append(Table.of(SequenceInput.column("state", drawn.labels()))));
        } else {
            call.writeTable(path, SequenceInput.steps(drawn));
        }
        return Summary.of(model).rows(drawn.steps()).figure("sequences", drawn.count());
    }
}
