package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/** The rules themselves: from the evidence to each eligible arm's index or chance. Results follow the eligible arms' order. */
final class Scores {
    private static final double DECAY_STEPS_PER_ARM = 100;
    private static final int BISECTIONS = 20;

    private final Policy.Rule rule;
    private final Ledger ledger;
    private final boolean countsUnrewarded;
    private final double epsilon;
    private final Optional<Double> temperature;
    private final double alpha;
    private final double lowest;
    private final double range;

    Scores(Options options, Ledger ledger) {
        this.ledger = ledger;
        rule = options.get(Policy.RULE);
        countsUnrewarded = options.get(Policy.UNREWARDED) == Policy.Unrewarded.ZERO;
        epsilon = options.get(Policy.EPSILON);
        temperature = options.find(Policy.TEMPERATURE);
        alpha = options.get(Policy.ALPHA);
        lowest = options.get(Policy.MIN_REWARD);
        range = options.get(Policy.MAX_REWARD) - lowest;
    }

    boolean countsUnrewarded() {
        return countsUnrewarded;
    }

    /** Returns whether the rule picks by drawing from posteriors, so that its chances can only be estimated. */
    boolean areDrawn() {
        return rule == Policy.Rule.THOMPSON || rule == Policy.Rule.THOMPSON_GAUSSIAN;
    }

    /** Checks a context, and returns it with a constant term if the rule uses one. */
    double[] features(double[] context) {
        if ((rule == Policy.Rule.LINUCB) == (context.length == 0)) {
            throw new InvalidInputException(
                    context.length == 0 ? "linucb needs a context" : "only linucb uses a context");
        }
        if (context.length == 0) {
            return context;
        }
        Matrix.of(context).requireFinite(Context.defaults());
        ledger.requireFeatures(context.length + 1);
        double[] features = Arrays.copyOf(context, context.length + 1);
        features[context.length] = 1;
        return features;
    }

    /** Checks a reward, and returns what it adds to EXP3's estimate of the arm's gain. */
    double gain(int arm, double reward, double propensity, int[] everyArm) {
        if (!(Math.abs(reward) <= 1e100) || propensity <= 0 || propensity > 1) {
            throw InvalidInputException.of(
                    "a reward must be a finite number, and a propensity above 0 and at most 1, not %s and %s",
                    reward, propensity);
        }
        if (rule.needsRange() && (reward < lowest || reward > lowest + range)) {
            throw InvalidInputException.of(
                    "%s takes rewards from %s to %s, not %s: set min-reward and max-reward, or use thompson",
                    OptionType.word(rule), lowest, lowest + range, reward);
        }
        return rule == Policy.Rule.EXP3
                ? (reward - lowest) / range / (Double.isNaN(propensity) ? exp3(everyArm)[arm] : propensity)
                : 0;
    }

    private double count(int arm) {
        ArmRecord known = ledger.total(arm);
        return countsUnrewarded && known.choiceWeight > known.rewardWeight ? known.choiceWeight : known.rewardWeight;
    }

    double mean(int arm) {
        double count = count(arm);
        return count == 0 ? 0 : ledger.total(arm).mean * (ledger.total(arm).rewardWeight / count);
    }

    /** Returns the mean as a share of the range. */
    private double share(int arm) {
        double share = (mean(arm) - lowest) / range;
        return share < 0 ? 0 : share > 1 ? 1 : share;
    }

    private double steps() {
        double steps = 0;
        for (int arm = 0; arm < ledger.arms().size(); arm++) {
            steps += count(arm);
        }
        return steps;
    }

    double[] chances(int[] eligible, double[] features, int draws, SplittableRandom random) {
        return switch (rule) {
            case THOMPSON, THOMPSON_GAUSSIAN -> winShares(eligible, draws, random);
            case UCB1, KL_UCB, LINUCB -> greedy(indices(eligible, features), 0);
            case EPSILON_GREEDY -> greedy(indices(eligible, features), epsilon);
            case EPSILON_DECAYING ->
                greedy(
                        indices(eligible, features),
                        epsilon * Math.min(1, DECAY_STEPS_PER_ARM * eligible.length / steps()));
            case SOFTMAX -> softmax(indices(eligible, features), 1 / temperature.orElseGet(() -> spread() / 10));
            case EXP3 -> exp3(eligible);
        };
    }

    /** Every bound is worked out afresh, since a step changes those of the arms that were not played too. */
    double[] indices(int[] eligible, double[] features) {
        double logSteps = Math.log(Math.max(1, steps()));
        double[] indices = new double[eligible.length];
        for (int i = 0; i < indices.length; i++) {
            int arm = eligible[i];
            double count = count(arm);
            if (rule == Policy.Rule.LINUCB) {
                indices[i] = RidgeRegression.upperBound(ledger.total(arm).regression, features, alpha * range);
            } else if (count == 0) {
                indices[i] = Double.POSITIVE_INFINITY;
            } else if (rule == Policy.Rule.UCB1) {
                indices[i] = mean(arm) + range * Math.sqrt(2 * logSteps / count);
            } else {
                indices[i] =
                        rule == Policy.Rule.KL_UCB ? lowest + range * klBound(share(arm), logSteps / count) : mean(arm);
            }
        }
        return indices;
    }

    private static double klBound(double mean, double budget) {
        double low = mean;
        // Pinsker's inequality bounds it from above.
        double high = Math.min(1, mean + Math.sqrt(budget / 2));
        for (int step = 0; step < BISECTIONS; step++) {
            double q = (low + high) / 2;
            double divergence = (mean > 0 ? mean * Math.log(mean / q) : 0)
                    + (mean < 1 ? (1 - mean) * Math.log((1 - mean) / (1 - q)) : 0);
            if (divergence > budget) {
                high = q;
            } else {
                low = q;
            }
        }
        return low;
    }

    /** Turns indices into chances, in place: the exploring share goes to all, and the rest to those that tie for best. */
    private static double[] greedy(double[] indices, double exploring) {
        double best = indices[Doubles.argMax(indices)];
        int ties = 0;
        for (double index : indices) {
            ties += index == best ? 1 : 0;
        }
        for (int i = 0; i < indices.length; i++) {
            indices[i] = exploring / indices.length + (indices[i] == best ? (1 - exploring) / ties : 0);
        }
        return indices;
    }

    private static double[] softmax(double[] values, double sharpness) {
        double best = values[Doubles.argMax(values)];
        // Measured from the best, no power can overflow. Untried arms, which are infinite, share everything.
        Arrays.setAll(values, i -> values[i] == best ? 1 : Math.exp((values[i] - best) * sharpness));
        return Doubles.scaled(1 / Doubles.sum(values), values);
    }

    private double[] exp3(int[] eligible) {
        int arms = eligible.length;
        double exploring = Math.min(1, Math.sqrt(arms * Math.log(arms + 1.0) / ((Math.E - 1) * Math.max(1, steps()))));
        double[] chances = softmax(
                Arrays.stream(eligible)
                        .mapToDouble(arm -> ledger.total(arm).gain)
                        .toArray(),
                exploring / arms);
        Arrays.setAll(chances, i -> (1 - exploring) * chances[i] + exploring / arms);
        return chances;
    }

    /** Returns how far apart the lowest and the highest reward so far lie, or failing that their size, or 1. */
    private double spread() {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int arm = 0; arm < ledger.arms().size(); arm++) {
            low = Math.min(low, ledger.total(arm).lowest);
            high = Math.max(high, ledger.total(arm).highest);
        }
        return high > low ? high - low : high == low && high != 0 ? Math.abs(high) : 1;
    }

    /** Returns the share of posterior draws that each arm wins. */
    double[] winShares(int[] eligible, int draws, SplittableRandom random) {
        double[] shares = new double[eligible.length];
        for (int draw = 0; draw < draws; draw++) {
            shares[drawBest(eligible, random)]++;
        }
        return Doubles.scaled(1.0 / draws, shares);
    }

    int drawBest(int[] eligible, SplittableRandom random) {
        double spread = isBeta() ? 0 : spread();
        int best = 0;
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < eligible.length; i++) {
            double draw = spread == 0 ? drawBeta(eligible[i], random) : drawGaussian(eligible[i], spread, random);
            if (draw > highest) {
                highest = draw;
                best = i;
            }
        }
        return best;
    }

    private boolean isBeta() {
        boolean inRange = rule != Policy.Rule.THOMPSON_GAUSSIAN;
        for (int arm = 0; inRange && arm < ledger.arms().size(); arm++) {
            inRange = ledger.total(arm).lowest >= lowest && ledger.total(arm).highest <= lowest + range;
        }
        return inRange;
    }

    /** Returns the odds of a draw from Beta(1 + wins, 1 + losses), which rank the arms as the draw itself does. */
    private double drawBeta(int arm, SplittableRandom random) {
        double count = count(arm);
        double wins = count * share(arm);
        return gamma(1 + wins, random) / gamma(1 + count - wins, random);
    }

    /** Marsaglia and Tsang's method (2000), for a shape of 1 or more. */
    private static double gamma(double shape, SplittableRandom random) {
        double d = shape - 1.0 / 3;
        double c = 1 / Math.sqrt(9 * d);
        while (true) {
            double x = random.nextGaussian();
            double root = 1 + c * x;
            double v = root * root * root;
            double u = random.nextDouble();
            if (v > 0 && (u < 1 - 0.0331 * x * x * x * x || Math.log(u) < x * x / 2 + d * (1 - v + Math.log(v)))) {
                return d * v;
            }
        }
    }

    /** The variance starts from the rewards' whole spread, so that a few unlucky rewards cannot bury an arm. */
    private double drawGaussian(int arm, double spread, SplittableRandom random) {
        double count = count(arm);
        if (count < 1e-9) {
            return Double.MAX_VALUE * random.nextDouble();
        }
        ArmRecord known = ledger.total(arm);
        double unrewarded = known.mean * known.mean * known.rewardWeight * (count - known.rewardWeight) / count;
        double variance = (spread * spread / 2 + known.squaredDeviations + unrewarded) / (count + 1);
        return mean(arm) + Math.sqrt(variance / count) * random.nextGaussian();
    }
}
