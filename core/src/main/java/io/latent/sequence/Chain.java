package io.latent.sequence;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A first-order Markov chain, and where it goes in the long run (Kemeny and Snell, 1960). Arrays follow the order of
 * {@link #symbols}. Up to 1,000 states are solved by elimination, and more by iteration. Immutable.
 */
public final class Chain {
    private final Alphabet alphabet;
    private final double[] start;
    private final Walk endless;
    private final Walk ending;
    private final List<int[]> closed;

    /**
     * States that the chain never leaves once it is among them, and all of which it keeps visiting.
     *
     * @param period every return to a state takes a multiple of this many steps
     */
    public record RecurrentClass(List<String> symbols, int period) {}

    Chain(Alphabet alphabet, double[] start, Moves moves, double smoothing, double[] ends) {
        this.alphabet = alphabet;
        this.start = start;
        double[] totals = new double[start.length];
        double[] visits = new double[start.length];
        for (int state = 0; state < totals.length; state++) {
            totals[state] = Doubles.sum(moves.weights()[state]) + smoothing * totals.length;
            visits[state] = totals[state] + ends[state] > 0 ? totals[state] + ends[state] : 1;
        }
        ending = new Walk(moves, smoothing, visits);
        Moves looped = new Moves(moves.targets().clone(), moves.weights().clone());
        for (int state = 0; state < totals.length; state++) {
            if (totals[state] == 0) {
                looped.targets()[state] = new int[] {state};
                looped.weights()[state] = new double[] {1};
                totals[state] = 1;
            }
        }
        endless = new Walk(looped, smoothing, totals);
        closed = smoothing > 0 ? List.of(Sampling.all(totals.length)) : closedClasses(looped);
    }

    private static List<int[]> closedClasses(Moves moves) {
        int[] components = moves.components();
        Map<Integer, List<Integer>> members = new LinkedHashMap<>();
        for (int state = 0; state < components.length; state++) {
            members.computeIfAbsent(components[state], component -> new ArrayList<>())
                    .add(state);
        }
        for (int state = 0; state < components.length; state++) {
            for (int next : moves.targets()[state]) {
                if (components[next] != components[state]) {
                    members.remove(components[state]);
                }
            }
        }
        return members.values().stream()
                .map(states -> states.stream().mapToInt(state -> state).toArray())
                .toList();
    }

    public List<String> symbols() {
        return alphabet.symbols();
    }

    /** Returns the chance of each symbol after this one. */
    public double[] transitions(String from) {
        return endless.row(alphabet.require(from));
    }

    /** Returns how often each symbol occurred, with any smoothing. */
    public double[] occurrences() {
        return ending.totals().clone();
    }

    /** Returns the recurrent classes. Every other state is transient. */
    public List<RecurrentClass> recurrentClasses() {
        return closed.stream()
                .map(members -> new RecurrentClass(
                        Arrays.stream(members).mapToObj(symbols()::get).toList(),
                        endless.smoothing() > 0 ? 1 : endless.moves().period(members[0])))
                .toList();
    }

    /** Returns the share of an endless walk spent in each state. Each recurrent class weighs as the chance of entering it. */
    public double[] stationary() {
        double[] arrivals = endless.times(endless.solve(outside(closed), start, true), true);
        Doubles.addScaled(1, start, arrivals);
        double[] balance = endless.balance(closed);
        double[] shares = new double[start.length];
        for (int[] members : closed) {
            double weight =
                    Arrays.stream(members).mapToDouble(state -> arrivals[state]).sum()
                            / Arrays.stream(members)
                                    .mapToDouble(state -> balance[state])
                                    .sum();
            for (int state : members) {
                shares[state] = weight * balance[state];
            }
        }
        return shares;
    }

    /** Returns the chance, from each state, that an endless walk meets the target before any of its rivals. */
    public double[] absorption(String target, String... rivals) {
        return hitting(
                endless,
                alphabet.require(target),
                Arrays.stream(rivals).mapToInt(alphabet::require).toArray());
    }

    /** Returns the chance, from each state, of meeting the target before the sequence ends, as the fitted ones did. */
    public double[] reach(String target) {
        return hitting(ending, alphabet.require(target), new int[0]);
    }

    private double[] hitting(Walk walk, int target, int[] rivals) {
        int[] stops =
                IntStream.concat(IntStream.of(target), Arrays.stream(rivals)).toArray();
        // A closed class with no stop in it is a trap, from which the chance is 0.
        List<int[]> settled = new ArrayList<>(closed);
        settled.removeIf(members -> Arrays.stream(stops).anyMatch(stop -> Arrays.binarySearch(members, stop) >= 0));
        settled.add(stops);
        double[] there = new double[start.length];
        there[target] = 1;
        double[] chances = walk.solve(outside(settled), walk.times(there, false), false);
        chances[target] = 1;
        return chances;
    }

    private int[] outside(List<int[]> sets) {
        BitSet members = new BitSet();
        sets.stream().flatMapToInt(Arrays::stream).forEach(members::set);
        members.flip(0, start.length);
        return members.stream().toArray();
    }
}
