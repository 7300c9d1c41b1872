package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.model.OptionType;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays policies against arms whose true means are known, and measures their regret: the expected reward that they lose
 * beside always playing the best arm.
 *
 * @param noise the standard deviation of Gaussian rewards, or 0 for rewards of 0 and 1
 * @param drift whether the means reverse their order halfway
 */
public record Simulation(double[] means, double noise, boolean drift, int steps, int runs) {
    private static final int CHECKPOINTS = 50;

    /**
     * One policy's regret, averaged over the runs.
     *
     * @param curve the regret so far at each of {@link #checkpoints}
     * @param error the standard error of the last
     */
    public record Regret(double[] curve, double error) {
        public double total() {
            return curve[curve.length - 1];
        }
    }

    public Simulation {
        if (means.length < 2 || steps < 1 || runs < 1 || !(noise >= 0)) {
            throw new InvalidInputException(
                    "a simulation needs at least 2 arms, 1 step and 1 run, and noise of 0 or more");
        }
        if (noise == 0 && Arrays.stream(means).anyMatch(mean -> !(mean >= 0 && mean <= 1))) {
            throw new InvalidInputException(
                    "rewards of 0 and 1 need means from 0 to 1. For other means, give the noise");
        }
        means = means.clone();
    }

    /** Returns the rules that can play here: those that need no context, nor a range if the rewards have none. */
    public List<Policy.Rule> rules() {
        return Stream.of(Policy.Rule.values())
                .filter(rule -> rule != Policy.Rule.LINUCB && (noise == 0 || !rule.needsRange()))
                .toList();
    }

    /** Returns the steps after which regret is recorded. */
    public int[] checkpoints() {
        int count = Math.min(CHECKPOINTS, steps);
        return IntStream.rangeClosed(1, count)
                .map(i -> (int) ((long) i * steps / count))
                .toArray();
    }

    public Regret run(Policy policy, Context context) {
        double[][] curves = new double[runs][];
        AtomicInteger finished = new AtomicInteger();
        Blocks.of(runs, 1).forEach(context, (run, next) -> {
            SplittableRandom random =
                    new SplittableRandom(policy.options().random().nextLong() + run);
            curves[run] = play(policy.seed(random.nextLong()), random);
            context.progress(OptionType.word(policy.rule()), finished.incrementAndGet(), runs);
        });
        double[] mean = new double[curves[0].length];
        Arrays.stream(curves).forEach(curve -> Doubles.addScaled(1.0 / runs, curve, mean));
        int last = mean.length - 1;
        double squares = Arrays.stream(curves)
                .mapToDouble(curve -> Doubles.square(curve[last] - mean[last]))
                .sum();
        return new Regret(mean, Math.sqrt(squares / Math.max(1, runs - 1) / runs));
    }

    private double[] play(Policy policy, SplittableRandom random) {
        Bandit bandit = policy.start(Table.numbered("", 0, means.length));
        int[] checkpoints = checkpoints();
        double[] curve = new double[checkpoints.length];
        double best = means[Doubles.argMax(means)];
        double regret = 0;
        for (int step = 1, recorded = 0; step <= steps; step++) {
            Choice choice = bandit.choose();
            int arm = Integer.parseInt(choice.arm());
            double mean = means[drift && step > steps / 2 ? means.length - 1 - arm : arm];
            bandit.reward(
                    choice, noise > 0 ? mean + noise * random.nextGaussian() : random.nextDouble() < mean ? 1 : 0);
            regret += best - mean;
            if (step == checkpoints[recorded]) {
                curve[recorded++] = regret;
            }
        }
        return curve;
    }
}
