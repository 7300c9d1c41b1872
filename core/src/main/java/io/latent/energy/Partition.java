package io.latent.energy;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * The log of an RBM's partition function, Z: the sum of exp(-energy) over all states.
 *
 * @param standardError that of the log, from the spread of the chains; 0 if it is exact
 */
public record Partition(double log, double standardError, boolean exact) {
    /** The most units in a layer whose states are enumerated. */
    private static final int MOST_ENUMERATED = 24;

    private static final int STATES_PER_BLOCK = 1024;
    private static final int CHAINS_PER_BLOCK = 16;

    /** Returns how many terms the exact sum has, or infinity if neither layer can be enumerated. */
    static double exactCost(Machine machine) {
        int enumerated = enumeratesVisible(machine) ? machine.visible().units() : machine.hidden();
        double others = (double) machine.visible().units() + machine.hidden() - enumerated;
        return enumerated > MOST_ENUMERATED ? Double.POSITIVE_INFINITY : Math.scalb(others, enumerated);
    }

    private static boolean enumeratesVisible(Machine machine) {
        return machine.visible() instanceof BernoulliUnits && machine.visible().units() < machine.hidden();
    }

    /** Sums over the states of the smaller layer, with the other summed in closed form. */
    static Partition exactly(Machine machine, Context context) {
        if (Double.isInfinite(exactCost(machine))) {
            throw InvalidInputException.of(
                    "the exact partition function needs at most %d hidden units or Bernoulli columns: estimate it",
                    MOST_ENUMERATED);
        }
        double[][] weights = Tiles.toDoubles(machine.weights());
        double[] visibleBias = Machine.widened(machine.visibleBias());
        double[] hiddenBias = machine.plainHiddenBias();
        double log = enumeratesVisible(machine)
                ? enumerate(visibleBias, weights, hiddenBias, BernoulliUnits::softplusSum, context)
                : enumerate(
                        hiddenBias,
                        Tiles.toDoubles(Tiles.transposed(machine.weights())),
                        visibleBias,
                        machine.visible()::logNormaliser,
                        context);
        return new Partition(log, 0, true);
    }

    /** Visits the states in the order of a Gray code, so that each changes the other layer's sums by one unit's weights. */
    private static double enumerate(
            double[] bias, double[][] weights, double[] otherBias, ToDoubleFunction<double[]> other, Context context) {
        Blocks.StatefulTask<LogSum> task = (sum, from, to) -> {
            double[] parameters = otherBias.clone();
            double own = 0;
            int state = 0;
            for (int index = from; index < to; index++) {
                int next = index ^ (index >> 1);
                for (int changed = state ^ next; changed != 0; changed &= changed - 1) {
                    int unit = Integer.numberOfTrailingZeros(changed);
                    int sign = 2 * ((next >> unit) & 1) - 1;
                    own += sign * bias[unit];
                    Doubles.addScaled(sign, weights[unit], parameters);
                }
                state = next;
                sum.add(own + other.applyAsDouble(parameters));
            }
        };
        return Blocks.of(1 << bias.length, STATES_PER_BLOCK)
                .reduce(context, LogSum::new, task, LogSum::merge)
                .value();
    }

    /** Annealed importance sampling (Salakhutdinov and Murray, 2008), from independent units that match the data. */
    static Partition annealed(Machine machine, int chains, int temperatures, long seed, Context context) {
        if (chains < 2 || temperatures < 1) {
            throw new InvalidInputException("annealing needs at least 2 chains and 1 temperature");
        }
        double[] logWeights = new double[chains];
        Blocks.of(chains, CHAINS_PER_BLOCK).forEach(context, (from, to) -> {
            SplittableRandom random = Machine.randomFor(seed, from);
            System.arraycopy(anneal(machine, to - from, temperatures, random, context), 0, logWeights, from, to - from);
        });
        LogSum sum = new LogSum();
        Arrays.stream(logWeights).forEach(sum::add);
        double logMean = sum.value() - Math.log(chains);
        double squares = Arrays.stream(logWeights)
                .map(logWeight -> Doubles.square(Math.expm1(logWeight - logMean)))
                .sum();
        double start = machine.hidden() * Math.log(2)
                + machine.visible()
                        .logNormaliser(Machine.widened(machine.visible().baseline()));
        return new Partition(start + logMean, Math.sqrt(squares / chains / (chains - 1)), false);
    }

    private static double[] anneal(
            Machine machine, int count, int temperatures, SplittableRandom random, Context context) {
        Chains chains = new Chains(machine, count);
        float[] baseline = machine.visible().baseline();
        float[] gap = machine.visibleBias().clone();
        VECTORS.addScaled(-1, baseline, 0, gap, 0, gap.length);
        double[] logWeights = new double[count];
        float[] scratch = new float[machine.hidden()];
        Tile visible = chains.visible;
        chains.drawBaseline(count, random);
        for (int step = 1; step <= temperatures; step++) {
            context.checkCancelled();
            float before = (step - 1f) / temperatures;
            float beta = (float) step / temperatures;
            chains.infer(0, count);
            for (int slot = 0; slot < count; slot++) {
                logWeights[slot] +=
                        (beta - before) * VECTORS.dot(visible.data(), visible.start(slot), gap, 0, gap.length);
                logWeights[slot] -= temper(chains, slot, before, scratch);
                logWeights[slot] += temper(chains, slot, beta, scratch);
                chains.drawHidden(slot, random);
            }
            machine.down().sum(chains.work, visible, 0, count);
            for (int slot = 0; slot < count; slot++) {
                int at = visible.start(slot);
                VECTORS.shiftAndScale(visible.data(), at, baseline, beta, visible.data(), at, gap.length);
                VECTORS.addScaled(1, baseline, 0, visible.data(), at, gap.length);
                machine.visible().expect(visible, slot);
                machine.visible().draw(visible, slot, random);
            }
        }
        return logWeights;
    }

    /** Sets the hidden probabilities at an inverse temperature, and returns the log of the sum over hidden states. */
    private static double temper(Chains chains, int slot, float beta, float[] logits) {
        int at = chains.work.start(slot);
        Arrays.fill(logits, 0);
        VECTORS.addScaled(beta, chains.work.data(), at, logits, 0, logits.length);
        NEURAL.sigmoid(logits, 0, chains.hidden.data(), at, logits.length);
        return NEURAL.softplusSum(logits, 0, chains.hidden.data(), at, logits.length);
    }
}
