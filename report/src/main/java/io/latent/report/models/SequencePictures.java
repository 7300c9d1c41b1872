package io.latent.report.models;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import io.latent.prepare.PreparationModel;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.sequence.Chain;
import io.latent.sequence.HmmModel;
import io.latent.sequence.MarkovModel;
import io.latent.sequence.SequenceModel;
import io.latent.sequence.Sequences;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The moves between a sequence model's states, and its states over time. */
final class SequencePictures {
    private static final int MOST_STATES = 12;
    private static final int MOST_STEPS = 2_000;
    private static final double LEAST_CHANCE = 0.02;

    private SequencePictures() {}

    static List<Block> of(SequenceModel model, Sequences data, Context context) {
        if (model instanceof MarkovModel markov) {
            Chain chain = markov.chain();
            return List.of(network(
                    chain.symbols(),
                    chain.occurrences(),
                    state -> chain.transitions(chain.symbols().get(state))));
        }
        if (!(model instanceof HmmModel hmm)) {
            return List.of();
        }
        int[] path = hmm.decode(data, context).states();
        double[] visits = new double[hmm.k()];
        Arrays.stream(path).forEach(state -> visits[state]++);
        double[][] transitions = hmm.transitions();
        Block moves = network(hmm.states(), visits, state -> transitions[state]);
        // More states than colours would make a timeline unreadable.
        return hmm.k() > MOST_STATES ? List.of(moves) : List.of(timeline(hmm, data, path), moves);
    }

    private static Block network(List<String> names, double[] visits, IntFunction<double[]> transitions) {
        int[] shown = Arrays.stream(Doubles.order(Doubles.scaled(-1, visits)))
                .limit(MOST_STATES)
                .sorted()
                .toArray();
        double[][] chances = Arrays.stream(shown)
                .mapToObj(transitions)
                .map(row -> Arrays.stream(shown).mapToDouble(to -> row[to]).toArray())
                .toArray(double[][]::new);
        // Among a few states there is room for the rare moves, which are all that persistent states have.
        double least = shown.length <= 4 ? 1e-4 : LEAST_CHANCE * shown.length / 4;
        String caption = "Moves with a chance of " + Words.number(100 * least, 2) + "% or more"
                + (shown.length < names.size() ? ", among the " + shown.length + " commonest states" : "");
        return Chart.network(caption, Arrays.stream(shown).mapToObj(names::get).toList(), chances, least);
    }

    private static Block timeline(HmmModel model, Sequences data, int[] path) {
        int steps = Math.min(path.length, data.hasSymbols() ? MOST_STEPS / 10 : MOST_STEPS);
        String caption = "The likeliest state at each "
                + (steps < path.length ? "of the first " + Words.count(steps, "step") : "step");
        if (data.hasSymbols()) {
            return Chart.timeline(caption, model.states(), Arrays.copyOf(path, steps), null);
        }
        PreparationModel preparation = model.layout().preparation();
        double[] values = IntStream.range(0, steps)
                .mapToDouble(
                        step -> data.isMissing(step) ? Double.NaN : data.rows().get(step, 0))
                .toArray();
        return Chart.timeline(
                caption + ", behind "
                        + (preparation == null
                                ? "the first column"
                                : preparation.features().get(0)),
                model.states(),
                Arrays.copyOf(path, steps),
                values);
    }
}
