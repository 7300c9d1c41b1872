package io.latent.sequence;

import io.latent.data.internal.Doubles;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A hidden Markov model's numbers. Immutable. */
final class Parameters implements Serializable {
    /** The least that an estimate gives to anything that is allowed. EM could never bring back a 0. */
    private static final double FLOOR = 1e-20;

    final double[] start;
    final double[][] transitions;
    final Emissions emissions;
    final double[] logStart;
    /** The states that lead to each state, with the log of each move's chance. */
    final Moves arrivals;

    Parameters(double[] start, double[][] transitions, Emissions emissions) {
        this.start = start;
        this.transitions = transitions;
        this.emissions = emissions;
        logStart = Chances.logs(start);
        arrivals = new Moves(new int[start.length][], new double[start.length][]);
        for (int state = 0; state < start.length; state++) {
            int to = state;
            arrivals.targets()[to] = IntStream.range(0, start.length)
                    .filter(from -> transitions[from][to] > 0)
                    .toArray();
            arrivals.weights()[to] = Arrays.stream(arrivals.targets()[to])
                    .mapToDouble(from -> Math.log(transitions[from][to]))
                    .toArray();
        }
    }

    static Parameters checked(double[] start, double[][] transitions, Emissions emissions) {
        int k = start.length;
        return new Parameters(
                Chances.checked(start, k, "the start"), Chances.checked(transitions, k, k, "transitions"), emissions);
    }

    int k() {
        return start.length;
    }

    /**
     * Returns whether every state can follow every other. Then a state that falls far behind can never matter again, so
     * that scaled probabilities are as exact as logarithms.
     */
    boolean mixes() {
        return Stream.concat(Stream.of(start), Arrays.stream(transitions))
                .flatMapToDouble(Arrays::stream)
                .allMatch(chance -> chance >= FLOOR);
    }

    /** Returns the log of the chance of arriving in a state, from the logs of being in each. */
    double logArrival(double[] logs, int from, int state, double[] scratch) {
        int[] sources = arrivals.targets()[state];
        for (int move = 0; move < sources.length; move++) {
            scratch[move] = logs[from + sources[move]] + arrivals.weights()[state][move];
        }
        return Chances.logSum(scratch, 0, sources.length);
    }

    /** Returns the number of free parameters. */
    long count() {
        long moves = Arrays.stream(arrivals.targets())
                .mapToLong(sources -> sources.length)
                .sum();
        return Arrays.stream(start).filter(chance -> chance > 0).count() - 1 + moves - k() + emissions.parameters();
    }

    /** Returns smoothed shares of some counts. What was impossible stays so, and no counts at all change nothing. */
    static double[] estimate(double[] counts, double smoothing, double[] before) {
        double[] allowed = new double[counts.length];
        Arrays.setAll(allowed, i -> before[i] > 0 ? counts[i] + smoothing : 0);
        double total = Doubles.sum(allowed);
        Arrays.setAll(allowed, i -> before[i] > 0 ? Math.max(FLOOR, allowed[i] / total) : 0);
        return total > 0 ? allowed : before;
    }
}
