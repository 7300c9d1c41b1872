package io.latent.sequence;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.model.Em;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One fit of an {@link Hmm}: its restarts, and its choice of k. */
final class HmmFit {
    private static final int PATIENCE = 2;
    private static final double SMALL_WORK = 4e6;
    private static final int SMALL_RESTARTS = 4;

    private final Options options;
    private final Census data;
    private final Context context;
    private final Starts starts;
    private final Em em;
    private final List<String> notes = new ArrayList<>();

    HmmFit(Options options, Census data, Context context) {
        this.options = options;
        this.data = data;
        this.context = context;
        starts = new Starts(options, data.sample(options.get(Options.SEED), context), context.silent());
        em = new Em("log-likelihood per step", options.get(Hmm.MAX_ITERATIONS), options.get(Hmm.TOLERANCE));
    }

    HmmModel run() {
        return model(options.find(Hmm.K).map(this::bestOfRestarts).orElseGet(this::chooseK));
    }

    HmmModel from(Parameters given) {
        return model(em.run(steps(given.k()), given, context));
    }

    private HmmModel model(Em.Result<Parameters, BaumWelch.Expectation> result) {
        if (isStarved(result)) {
            notes.add("A state has too few steps to fix its covariance: try a smaller k or a simpler covariance.");
        }
        return new HmmModel(options, result.report(notes), data.layout(), result.parameters(), List.of(), new double[] {
            result.statistics().logLikelihood, bic(result)
        });
    }

    private double bic(Em.Result<Parameters, BaumWelch.Expectation> result) {
        return -2 * result.statistics().logLikelihood
                + (double) result.parameters().count() * Math.log((double) data.observed());
    }

    /** A Gaussian on a few steps has a likelihood that only the ridge bounds. */
    private boolean isStarved(Em.Result<Parameters, BaumWelch.Expectation> result) {
        if (!(result.parameters().emissions instanceof GaussianEmissions emissions)) {
            return false;
        }
        double needed = switch (emissions.gaussians().shape()) {
            case FULL -> emissions.gaussians().columns() + 0.5;
            case DIAGONAL, SPHERICAL -> 1.5;
            case TIED -> 0;
        };
        Counts expected = result.statistics().counts;
        double[] visits = expected.starts.clone();
        Arrays.stream(expected.moves).forEach(moves -> Doubles.addScaled(1, moves, visits));
        return IntStream.range(0, visits.length)
                .anyMatch(state ->
                        Arrays.stream(emissions.weights()[state]).anyMatch(weight -> weight * visits[state] < needed));
    }

    private Em.Result<Parameters, BaumWelch.Expectation> better(
            Em.Result<Parameters, BaumWelch.Expectation> best, Em.Result<Parameters, BaumWelch.Expectation> other) {
        boolean wins = isStarved(best) == isStarved(other) ? bic(other) < bic(best) : isStarved(best);
        return wins ? other : best;
    }

    private Em.Result<Parameters, BaumWelch.Expectation> chooseK() {
        long most = Math.min(options.get(Hmm.MAX_K), data.observed());
        Em.Result<Parameters, BaumWelch.Expectation> best = bestOfRestarts(1);
        int tried = 1;
        while (tried < Math.min(most, best.parameters().k() + PATIENCE)) {
            Em.Result<Parameters, BaumWelch.Expectation> other = bestOfRestarts(++tried);
            best = isStarved(other) ? best : better(best, other);
        }
        int chosen = best.parameters().k();
        notes.add("Chose k = " + chosen + " by BIC, of 1 to " + tried
                + (chosen == options.get(Hmm.MAX_K) ? ": raise max-k to try more." : "."));
        return best;
    }

    private Em.Result<Parameters, BaumWelch.Expectation> bestOfRestarts(int k) {
        if (k > data.observed()) {
            throw InvalidInputException.of(
                    "k is %d, and the data has only %s", k, Words.count(data.observed(), "step"));
        }
        double each = data.symbols().isEmpty()
                ? starts.cellsPerState()
                : data.symbols().size();
        Memory.require(96.0 * k * (k + each), "a hidden Markov model of " + Words.count(k, "state"));
        // Each k draws from a generator of its own, so that a chosen fit equals one that was asked for.
        SplittableRandom random = options.random();
        boolean small = (double) data.steps() * k * k < SMALL_WORK;
        int restarts = options.find(Hmm.RESTARTS).orElse(small && k > 1 ? SMALL_RESTARTS : 1);
        BaumWelch steps = steps(k);
        Em.Result<Parameters, BaumWelch.Expectation> best = em.run(steps, starts.draw(k, 0, random), context);
        for (int restart = 1; restart < restarts; restart++) {
            best = better(best, em.run(steps, starts.draw(k, restart, random), context));
        }
        return best;
    }

    private BaumWelch steps(int k) {
        return new BaumWelch(data, k, options.get(Hmm.SMOOTHING), starts.ridge(), context);
    }
}
