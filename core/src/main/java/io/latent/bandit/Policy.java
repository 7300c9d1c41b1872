package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import java.util.List;
import java.util.Set;

/** How a {@link Bandit} chooses: an immutable, validated set of options. {@link #start} makes the bandit. */
public final class Policy {
    /** The rule that picks an arm. */
    public enum Rule {
        /**
         * Draws each arm's mean from its posterior, and plays the best (Thompson, 1933). The posterior is Beta while every
         * reward has been within the range, and Gaussian once one has not.
         */
        THOMPSON,
        /** The same, always with a Gaussian posterior whose variance is learnt from the rewards. */
        THOMPSON_GAUSSIAN,
        /** Plays the best mean, or with chance epsilon any arm. */
        EPSILON_GREEDY,
        /** The same, with epsilon times 100 K / t once that is smaller, for K arms at step t. */
        EPSILON_DECAYING,
        /** Plays each arm in proportion to exp(mean / temperature). */
        SOFTMAX,
        /** Plays the highest mean + sqrt(2 ln t / n) (Auer, Cesa-Bianchi and Fischer, 2002). */
        UCB1,
        /** Plays the highest q for which n KL(mean, q) is at most ln t (Garivier and Cappé, 2011). */
        KL_UCB,
        /** Exponential weights with forced exploration, which assumes nothing of the rewards (Auer et al., 2002). */
        EXP3,
        /** Fits a ridge regression on a context for each arm, and plays the highest upper bound (Li et al., 2010). */
        LINUCB;

        boolean needsRange() {
            return this == UCB1 || this == KL_UCB || this == EXP3;
        }
    }

    /** What a choice means until its reward comes. */
    public enum Unrewarded {
        /** It counts as a reward of 0, so that reporting only the clicks or the sales is right. */
        ZERO,
        /** It does not count. Every reward must then be reported, zeros too. */
        IGNORE
    }

    /** The name of the rule. */
    public static final Option<Rule> RULE = Option.choice("policy", Rule.THOMPSON, "How an arm is picked");

    static final Option<Double> EPSILON = Option.share("epsilon", "Chance of a random arm, for the epsilon policies")
            .byDefault(0.1);
    static final Option<Double> TEMPERATURE =
            Option.positive("temperature", "Softmax's temperature; auto is a tenth of the rewards' spread");
    static final Option<Double> ALPHA = Option.nonNegative("alpha", "Width of LinUCB's bounds, in standard errors")
            .byDefault(1.0);
    static final Option<Double> DISCOUNT = Option.share(
                    "discount", "Weight that the past keeps at each step: 0.999 remembers about 1,000")
            .byDefault(1.0);
    static final Option<Double> MIN_REWARD =
            Option.of("min-reward", OptionType.REAL, "Lowest possible reward").byDefault(0.0);
    static final Option<Double> MAX_REWARD =
            Option.of("max-reward", OptionType.REAL, "Highest possible reward").byDefault(1.0);
    static final Option<Unrewarded> UNREWARDED =
            Option.choice("unrewarded", Unrewarded.ZERO, "What a choice counts as until its reward comes");

    /** The options of a policy, with their defaults. */
    public static final Options OPTIONS = Options.of(
            "bandit",
            List.of(RULE, EPSILON, TEMPERATURE, ALPHA, DISCOUNT, MIN_REWARD, MAX_REWARD, UNREWARDED, Options.SEED));

    private final Options options;

    private Policy(Options options) {
        this.options = options;
    }

    /** Returns Thompson sampling. */
    public static Policy defaults() {
        return of(OPTIONS);
    }

    public static Policy of(Rule rule) {
        return of(OPTIONS.with(RULE, rule));
    }

    /** Takes values for {@link #OPTIONS}. */
    public static Policy of(Options options) {
        if (!(options.get(MIN_REWARD) < options.get(MAX_REWARD))) {
            throw new InvalidInputException("min-reward must be under max-reward");
        }
        return new Policy(options);
    }

    public Options options() {
        return options;
    }

    public Rule rule() {
        return options.get(RULE);
    }

    public Policy epsilon(double chance) {
        return of(options.with(EPSILON, chance));
    }

    public Policy temperature(double temperature) {
        return of(options.with(TEMPERATURE, temperature));
    }

    public Policy alpha(double width) {
        return of(options.with(ALPHA, width));
    }

    /** Makes the past fade, for rewards that drift: each step multiplies all the evidence so far by this. */
    public Policy discount(double weight) {
        return of(options.with(DISCOUNT, weight));
    }

    /** Sets the range of the rewards. UCB1, KL-UCB and EXP3 refuse a reward outside it. */
    public Policy rewardRange(double lowest, double highest) {
        return of(options.with(MIN_REWARD, lowest).with(MAX_REWARD, highest));
    }

    public Policy unrewarded(Unrewarded meaning) {
        return of(options.with(UNREWARDED, meaning));
    }

    public Policy seed(long seed) {
        return of(options.with(Options.SEED, seed));
    }

    public Bandit start(String... arms) {
        return start(List.of(arms));
    }

    /** Returns a bandit that knows nothing yet. */
    public Bandit start(List<String> arms) {
        if (arms.isEmpty() || Set.copyOf(arms).size() < arms.size()) {
            throw new InvalidInputException("a bandit needs at least one arm, and each name only once");
        }
        Bandit bandit = new Bandit(this, new Ledger(options.get(DISCOUNT), Ledger.newReplica()), options.random());
        arms.forEach(bandit::addArm);
        return bandit;
    }
}
