package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.ChainKernels;
import io.latent.model.ModelState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A distribution over symbols for each state. An unknown symbol is guessed from its spelling if there are suffixes, and
 * is otherwise a missing step.
 *
 * @param chances a row for each state
 */
record SymbolEmissions(
        Alphabet alphabet, double[][] chances, @Nullable Suffixes suffixes) implements Emissions {
    // Smaller shares change nothing, and their products would be subnormal, which is slow.
    private static final double LEAST_SHARE = Math.exp(ChainKernels.LEAST_LOG);

    @Override
    public Evidence on(Sequences data) {
        return new Lookup(data.symbols());
    }

    private double[] likelihoods(String symbol) {
        int number = alphabet.find(symbol);
        if (number < 0 && suffixes != null) {
            number = alphabet.find(symbol.toLowerCase(Locale.ROOT));
            if (number < 0) {
                return suffixes.likelihoods(symbol);
            }
        }
        double[] likelihoods = new double[chances.length];
        for (int state = 0; state < chances.length; state++) {
            likelihoods[state] = number < 0 ? 1 : chances[state][number];
        }
        return likelihoods;
    }

    @Override
    public long parameters() {
        return chances.length * (alphabet.size() - 1L);
    }

    @Override
    public Sequences sample(int[] states, SplittableRandom random) {
        return Sequences.of(new Categories(
                alphabet.symbols(),
                Arrays.stream(states)
                        .map(state -> Chances.draw(chances[state], random))
                        .toArray()));
    }

    @Override
    public void write(ModelState state) {
        state.put("symbols", alphabet.symbols()).put("emissions", Matrix.of(chances));
        if (suffixes != null) {
            suffixes.write(state);
        }
    }

    static SymbolEmissions read(ModelState state, int k) {
        Alphabet alphabet = new Alphabet(state.strings("symbols", ModelState.ANY));
        double[][] chances =
                Chances.checked(state.rows("emissions", k, alphabet.size()), k, alphabet.size(), "emissions");
        return new SymbolEmissions(alphabet, chances, state.has("suffixes") ? Suffixes.read(state, k) : null);
    }

    /** A row for each of the data's own symbols, after one for a missing step. */
    private final class Lookup implements Evidence {
        private final int k = chances.length;
        private final Categories steps;
        private final int[] codes;
        private final double[][] logs;
        private final double[] shares;
        private final double[] logPeaks;

        Lookup(Categories steps) {
            this.steps = steps;
            codes = steps.codes();
            logs = new double[steps.names().size() + 1][k];
            shares = new double[logs.length * k];
            logPeaks = new double[logs.length];
            Arrays.fill(shares, 0, k, 1);
            for (int row = 1; row < logs.length; row++) {
                double[] likelihoods = likelihoods(steps.names().get(row - 1));
                double peak = Doubles.largestMagnitude(likelihoods);
                logs[row] = Chances.logs(likelihoods);
                logPeaks[row] = Math.log(peak);
                for (int state = 0; state < k; state++) {
                    shares[row * k + state] =
                            peak == 0 ? 1 : likelihoods[state] < LEAST_SHARE * peak ? 0 : likelihoods[state] / peak;
                }
            }
        }

        @Override
        public void logs(int from, int to, double[] into) {
            for (int step = from; step < to; step++) {
                System.arraycopy(logs[codes[step] + 1], 0, into, (step - from) * k, k);
            }
        }

        @Override
        public void shares(
                SequencePiece[] lanes, int from, int to, ChainKernels.Rows into, double[] scratch, double[] plain) {
            int[] starts = new int[lanes.length];
            for (int row = from; row < to; row++) {
                for (int lane = 0; lane < ChainKernels.LANES; lane++) {
                    int step = lanes[lane].first() + row;
                    int symbol = step < lanes[lane].end() ? codes[step] + 1 : 0;
                    starts[lane] = symbol * k;
                    into.peaks()[row * ChainKernels.LANES + lane] = logPeaks[symbol];
                }
                ChainKernels.interleave(shares, starts, k, into.evidence(), row * k * ChainKernels.LANES);
            }
        }

        @Override
        public Sums sums() {
            return new Tallies(steps, new double[logs.length * k]);
        }
    }

    private final class Tallies implements Sums {
        private final List<String> names;
        private final transient int[] codes;
        private final double[] counts;

        Tallies(Categories steps, double[] counts) {
            names = steps.names();
            codes = steps.codes();
            this.counts = counts;
        }

        @Override
        public void add(int from, int to, double[] posteriors) {
            ChainKernels.CHAINS.tally(posteriors, chances.length, codes, from, to, counts);
        }

        @Override
        public void merge(Sums other) {
            Doubles.addScaled(1, ((Tallies) other).counts, counts);
        }

        @Override
        public Emissions update(double smoothing, double[] ridge) {
            int k = chances.length;
            double[][] updated = new double[k][alphabet.size()];
            for (int code = 0; code < names.size(); code++) {
                int number = alphabet.require(names.get(code));
                for (int state = 0; state < k; state++) {
                    updated[state][number] = counts[(code + 1) * k + state];
                }
            }
            Arrays.setAll(updated, state -> Parameters.estimate(updated[state], smoothing, chances[state]));
            return new SymbolEmissions(alphabet, updated, null);
        }
    }
}
