package io.latent.sequence;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import java.util.List;
import java.util.stream.IntStream;

/** A model that says how likely a sequence is. */
public abstract class SequenceModel extends Model {
    private final TableLayout layout;

    SequenceModel(Options options, FitReport report, TableLayout layout) {
        super(options, report);
        this.layout = layout;
    }

    /** Returns how the table that it was fitted on held its sequences. */
    public final TableLayout layout() {
        return layout;
    }

    /** Returns the log-likelihood of each sequence: minus infinity for an impossible one, and 0 for an empty one. */
    public abstract double[] score(Sequences data, Context context);

    public final double[] score(Sequences data) {
        return score(data, Context.defaults());
    }

    /** Returns exp(-log-likelihood / steps): as many equal choices at each step would be as hard to guess. */
    public final double perplexity(Sequences data) {
        return Math.exp(-Doubles.sum(score(data)) / Math.max(1, data.observed()));
    }

    /** Returns the symbols that it knows, of which there are none if its steps are numbers. */
    public abstract List<String> symbols();

    public Output defaultOutput() {
        return Output.PREDICT;
    }

    /** Returns whether an output has a row for each step, and not for each sequence. */
    public boolean isPerStep(Output output) {
        return false;
    }

    /** Returns one of the outputs as a table. */
    public final Table apply(Sequences data, Output output, Context context) {
        return switch (output) {
            case SCORE -> Table.of(NumberColumn.of("score", score(data, context)));
            case PREDICT -> Table.of(predictions(data, context));
            case PROBABILITIES ->
                Table.of(
                        probabilities(data, context),
                        outcomes().stream().map(name -> "p_" + name).toList());
            case TRANSFORM, RECONSTRUCT ->
                throw InvalidInputException.of(
                        "a %s model has no '%s'. It has predict, probabilities and score",
                        algorithm(), OptionType.word(output));
        };
    }

    /** Returns a column of probabilities for each outcome: a next symbol, a hidden state or a class. */
    public abstract Matrix probabilities(Sequences data, Context context);

    abstract List<String> outcomes();

    abstract Column predictions(Sequences data, Context context);

    /** Returns the likeliest outcome of each row of probabilities. */
    final List<String> likeliest(Matrix probabilities) {
        return IntStream.range(0, probabilities.rows())
                .mapToObj(row -> outcomes().get(Doubles.argMax(probabilities.row(row))))
                .toList();
    }

    static <M extends SequenceModel> Fitted<M> applying(M model, Sequences data, Context context) {
        return new Fitted<>(model, () -> model.apply(data, model.defaultOutput(), context));
    }

    static InvalidInputException impossible(int sequence) {
        return InvalidInputException.of(
                "sequence %d is impossible under this model. Fit it with smoothing above 0 to allow for unseen steps",
                sequence + 1);
    }
}
