package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Estimates, from a log of another policy's choices, the mean reward that a policy would have earned.
 *
 * <p>The policy goes through the log, and learns from an event only if it would have made the same choice (Li et al.,
 * 2011). Replay is the mean reward of those events, each weighted by the inverse of its propensity. The inverse propensity
 * estimate uses every event, weighted by the policy's chance of that arm over the log's. Both describe a policy that has
 * learnt from only the matching events: about one in as many as there are arms.
 *
 * @param logged the mean reward of the log itself
 */
public record Replay(int events, int matched, Estimate logged, Estimate replay, Estimate inversePropensity) {
    private static final int DRAWS = 50;
    private static final double Z = 1.959964;

    /** A mean reward, with its 95% interval. */
    public record Estimate(double value, double low, double high) {}

    /** One logged choice, and what it earned. A propensity of NaN means that all arms were equally likely. */
    public record Event(Choice choice, double reward) {}

    public static Replay of(Policy policy, List<Event> log, Context context) {
        List<String> arms = log.stream()
                .map(event -> event.choice.arm())
                .distinct()
                .sorted()
                .toList();
        Bandit bandit = policy.start(arms);
        SplittableRandom random = policy.options().random().split();
        double[] rewards = log.stream().mapToDouble(Event::reward).toArray();
        double[] inverses = log.stream()
                .mapToDouble(
                        event -> Double.isNaN(event.choice.propensity()) ? arms.size() : 1 / event.choice.propensity())
                .toArray();
        double[] ratios = new double[rewards.length];
        double[] matches = new double[rewards.length];
        for (int i = 0; i < rewards.length; i++) {
            Choice logged = log.get(i).choice;
            if (!(inverses[i] >= 1) || Double.isInfinite(inverses[i]) || !Double.isFinite(rewards[i])) {
                throw InvalidInputException.of("row %d needs a reward, and a propensity above 0 and at most 1", i + 1);
            }
            double chance = bandit.chances(logged.context(), DRAWS)[Collections.binarySearch(arms, logged.arm())];
            ratios[i] = chance * inverses[i];
            if (random.nextDouble() < chance) {
                matches[i] = inverses[i];
                bandit.reward(new Choice(logged.arm(), Math.min(1, chance), logged.context()), rewards[i]);
            }
            context.progress("replaying", i + 1, rewards.length);
        }
        int matched = (int) Arrays.stream(matches).filter(weight -> weight > 0).count();
        if (matched == 0) {
            throw new InvalidInputException(
                    "the policy matched none of the log's choices, so nothing can be said of it: use a longer log");
        }
        double[] equal = new double[rewards.length];
        Arrays.fill(equal, 1);
        return new Replay(
                rewards.length,
                matched,
                estimate(rewards, equal, rewards.length),
                estimate(rewards, matches, Doubles.sum(matches)),
                estimate(rewards, ratios, rewards.length));
    }

    private static Estimate estimate(double[] rewards, double[] weights, double total) {
        double value = Doubles.dot(rewards, weights) / total;
        double squares = 0;
        double deviations = 0;
        for (int i = 0; i < rewards.length; i++) {
            squares += Doubles.square(weights[i] * rewards[i] / total);
            deviations += Doubles.square(
                    weights[i] * rewards[i] / total - value * (total == rewards.length ? 1 : weights[i]) / total);
        }
        if (value > 0.2 || Arrays.stream(rewards).anyMatch(reward -> reward < 0 || reward > 1)) {
            return new Estimate(value, value - Z * Math.sqrt(deviations), value + Z * Math.sqrt(deviations));
        }
        // Rare rewards get the gamma interval of Fay and Feuer (1997), which allows for one more of the heaviest
        // weight.
        double heaviest = Doubles.largestMagnitude(weights) / total;
        return new Estimate(
                value,
                gammaQuantile(value, squares, -Z),
                Math.min(1, gammaQuantile(value + heaviest, squares + heaviest * heaviest, Z)));
    }

    /** By Wilson and Hilferty's approximation. */
    private static double gammaQuantile(double mean, double variance, double z) {
        double ninth = mean == 0 ? 1 : variance / (9 * mean * mean);
        return mean * Math.pow(Math.max(0, 1 - ninth + z * Math.sqrt(ninth)), 3);
    }
}
