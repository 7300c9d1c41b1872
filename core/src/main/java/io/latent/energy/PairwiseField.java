package io.latent.energy;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * A Markov random field of spins, each -1 or +1, on any graph: p(s) is proportional to
 * exp(sum of h_i s_i + sum over edges of J_ij s_i s_j). Every positive pairwise field of binary variables has this form.
 * A sweep of any of its methods costs nodes + edges. Immutable.
 */
public final class PairwiseField {
    /** The most that |h| and the |J| of a node's edges may add up to, which keeps its odds within double. */
    public static final double STRONGEST = 150;

    private final double[] fields;
    // Each edge appears once from each end. Node i's run from starts[i] up to starts[i + 1].
    private final int[] starts;
    private final int[] neighbors;
    private final int[] opposites;
    private final double[] couplings;

    /**
     * What a method found.
     *
     * @param probabilities each node's probability of +1: 0 or 1, from a method that finds one state
     * @param changes the mean change of a probability in each sweep
     * @param converged whether it stopped by itself
     */
    public record Beliefs(double[] probabilities, List<Double> changes, boolean converged) {}

    private PairwiseField(double[] fields, int[] first, int[] second, IntToDoubleFunction strengths) {
        this.fields = fields;
        starts = new int[fields.length + 1];
        for (int edge = 0; edge < first.length; edge++) {
            starts[first[edge] + 1]++;
            starts[second[edge] + 1]++;
        }
        for (int node = 0; node < fields.length; node++) {
            starts[node + 1] += starts[node];
        }
        neighbors = new int[2 * first.length];
        opposites = new int[neighbors.length];
        couplings = new double[neighbors.length];
        int[] next = starts.clone();
        for (int edge = 0; edge < first.length; edge++) {
            int there = next[first[edge]]++;
            int back = next[second[edge]]++;
            link(there, second[edge], back, strengths.applyAsDouble(edge));
            link(back, first[edge], there, strengths.applyAsDouble(edge));
        }
    }

    private void link(int end, int neighbor, int opposite, double coupling) {
        neighbors[end] = neighbor;
        opposites[end] = opposite;
        couplings[end] = coupling;
    }

    /** Takes each node's h, and for each edge its two nodes and its J. */
    public static PairwiseField of(double[] fields, int[] first, int[] second, double[] couplings) {
        if (first.length != second.length || first.length != couplings.length) {
            throw new InvalidInputException("each edge needs two nodes and one coupling");
        }
        double[] strengths = Arrays.stream(fields).map(Math::abs).toArray();
        for (int edge = 0; edge < first.length; edge++) {
            int low = Math.min(first[edge], second[edge]);
            int high = Math.max(first[edge], second[edge]);
            if (low < 0 || high >= fields.length || low == high) {
                throw InvalidInputException.of("edge %d does not join two of the %d nodes", edge, fields.length);
            }
            strengths[low] += Math.abs(couplings[edge]);
            strengths[high] += Math.abs(couplings[edge]);
        }
        requireModerate(Doubles.largestMagnitude(strengths));
        return new PairwiseField(fields.clone(), first, second, edge -> couplings[edge]);
    }

    private static void requireModerate(double strength) {
        if (!(strength <= STRONGEST)) {
            throw InvalidInputException.of(
                    "the sizes of a node's field and couplings must add up to at most %.0f", STRONGEST);
        }
    }

    /** Returns a grid, row after row, in which each node is coupled to its four neighbours. */
    public static PairwiseField grid(double[] fields, int width, double coupling) {
        if (width < 1 || fields.length % width != 0) {
            throw InvalidInputException.of("%d nodes do not make rows of %d", fields.length, width);
        }
        requireModerate(Doubles.largestMagnitude(fields) + 4 * Math.abs(coupling));
        int edges = Math.max(0, 2 * fields.length - width - fields.length / width);
        int[] first = new int[edges];
        int[] second = new int[edges];
        int edge = 0;
        for (int node = 0; node < fields.length; node++) {
            if ((node + 1) % width != 0) {
                first[edge] = node;
                second[edge++] = node + 1;
            }
            if (node + width < fields.length) {
                first[edge] = node;
                second[edge++] = node + width;
            }
        }
        return new PairwiseField(fields.clone(), first, second, each -> coupling);
    }

    public int nodes() {
        return fields.length;
    }

    /** Returns the field on a node, from its own h and its neighbours' spins. */
    private double localField(int node, byte[] spins) {
        double sum = fields[node];
        for (int end = starts[node]; end < starts[node + 1]; end++) {
            sum += couplings[end] * spins[neighbors[end]];
        }
        return sum;
    }

    /** Returns the spins that the nodes would take with no edges. */
    private byte[] independentSpins() {
        byte[] spins = new byte[nodes()];
        for (int node = 0; node < spins.length; node++) {
            spins[node] = (byte) (fields[node] > 0 ? 1 : -1);
        }
        return spins;
    }

    /** Iterated conditional modes (Besag, 1986): finds a state that no single flip makes likelier. */
    public Beliefs conditionalModes(int mostSweeps, Context context) {
        byte[] spins = independentSpins();
        List<Double> changes = new ArrayList<>();
        int flips = -1;
        while (flips != 0 && changes.size() < mostSweeps) {
            context.progress("sweeps", changes.size(), mostSweeps);
            flips = 0;
            for (int node = 0; node < spins.length; node++) {
                if (spins[node] * localField(node, spins) < 0) {
                    spins[node] = (byte) -spins[node];
                    flips++;
                }
            }
            changes.add((double) flips / nodes());
        }
        double[] state = new double[nodes()];
        Arrays.setAll(state, node -> (spins[node] + 1) / 2.0);
        return new Beliefs(state, changes, flips == 0);
    }

    /** Gibbs sampling (Geman and Geman, 1984): averages each node's conditional over all but the first fifth of the sweeps. */
    public Beliefs gibbs(int sweeps, long seed, Context context) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] spins = independentSpins();
        double[] means = new double[nodes()];
        List<Double> changes = new ArrayList<>();
        for (int sweep = 0; sweep < sweeps; sweep++) {
            context.progress("sweeps", sweep, sweeps);
            double weight = 1.0 / Math.max(1, sweep - sweeps / 5 + 1);
            double change = 0;
            for (int node = 0; node < spins.length; node++) {
                double probability = 1 / (1 + Math.exp(-2 * localField(node, spins)));
                spins[node] = (byte) (random.nextDouble() < probability ? 1 : -1);
                change += weight * Math.abs(probability - means[node]);
                means[node] += weight * (probability - means[node]);
            }
            changes.add(change / nodes());
        }
        return new Beliefs(means, changes, false);
    }

    /**
     * Sum-product belief propagation (Pearl, 1988), which is exact on a tree. It stops when a sweep changes the mean
     * probability by less than the tolerance. Messages are odds, so a sweep needs no logarithm.
     */
    public Beliefs propagate(int mostSweeps, double tolerance, Context context) {
        double[] ownOdds =
                Arrays.stream(fields).map(field -> Math.exp(2 * field)).toArray();
        double[] ties =
                Arrays.stream(couplings).map(coupling -> Math.exp(2 * coupling)).toArray();
        double[] received = new double[neighbors.length];
        Arrays.fill(received, 1);
        double[] beliefs = new double[nodes()];
        List<Double> changes = new ArrayList<>();
        boolean converged = false;
        while (!converged && changes.size() < mostSweeps) {
            context.progress("sweeps", changes.size(), mostSweeps);
            // Sweeps go to and fro, so that evidence crosses the graph both ways.
            boolean forwards = changes.size() % 2 == 0;
            double change = 0;
            for (int i = 0; i < beliefs.length; i++) {
                int node = forwards ? i : beliefs.length - 1 - i;
                double belief = send(node, ownOdds[node], ties, received);
                change += Math.abs(belief - beliefs[node]) / nodes();
                beliefs[node] = belief;
            }
            converged = !changes.isEmpty() && change < tolerance;
            changes.add(change);
        }
        return new Beliefs(beliefs, changes, converged);
    }

    /** Sends a node's messages, and returns its belief. */
    private double send(int node, double ownOdds, double[] ties, double[] received) {
        double odds = ownOdds;
        for (int end = starts[node]; end < starts[node + 1]; end++) {
            odds *= received[end];
        }
        for (int end = starts[node]; end < starts[node + 1]; end++) {
            received[opposites[end]] = (ties[end] * odds + received[end]) / (odds + ties[end] * received[end]);
        }
        return odds / (1 + odds);
    }
}
