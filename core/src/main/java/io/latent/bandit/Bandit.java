package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Sampling;
import io.latent.model.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses among arms and learns from their rewards. It is the one mutable kind of model, and is safe to use from any
 * number of threads. Rewards may come late, in any order, or never: see {@link Policy.Unrewarded}.
 *
 * <p>Each bandit that is started or loaded is a replica with a tally of its own. {@link #merge} takes the newest copy of
 * each replica's tally, so merging in any order, and any number of times, counts each reward once.
 */
public final class Bandit {
    private static final int PROPENSITY_DRAWS = 2_000;
    private static final int STATUS_DRAWS = 20_000;

    private final Policy policy;
    private final Ledger ledger;
    private final Scores scores;
    private final SplittableRandom random;
    private int[] everyArm;

    /**
     * One arm's record.
     *
     * @param mean its mean reward as the policy sees it: discounted, and with unrewarded choices as it counts them
     * @param chanceOfBest the posterior chance that its true mean is the highest
     */
    public record Status(String arm, long choices, long rewards, double mean, double chanceOfBest) {}

    Bandit(Policy policy, Ledger ledger, SplittableRandom random) {
        this.policy = policy;
        this.ledger = ledger;
        this.random = random;
        scores = new Scores(policy.options(), ledger);
        everyArm = Sampling.all(ledger.arms().size());
    }

    /** Opens a saved bandit, as a new replica that knows all that the saved one knew. */
    public static Bandit load(Path path) throws IOException {
        return BanditState.read(ModelFile.read(path)).asNewReplica();
    }

    public static Bandit load(InputStream in) throws IOException {
        return BanditState.read(ModelFile.read(in)).asNewReplica();
    }

    public Policy policy() {
        return policy;
    }

    public synchronized List<String> arms() {
        return List.copyOf(ledger.arms());
    }

    /** Adds an arm, if there is none of that name. Every rule soon tries an arm that it knows nothing of. */
    public synchronized void addArm(String arm) {
        ledger.addArm(arm);
        everyArm = Sampling.all(ledger.arms().size());
    }

    public synchronized Choice choose() {
        return choose(everyArm, Choice.NO_CONTEXT, false);
    }

    /** Chooses for a context, as LinUCB needs. */
    public synchronized Choice choose(double[] context) {
        return choose(everyArm, context, false);
    }

    /** Chooses among only the given arms. */
    public synchronized Choice choose(Collection<String> eligible) {
        return choose(places(eligible), Choice.NO_CONTEXT, false);
    }

    /**
     * Chooses among the given arms for a context, which may be empty.
     *
     * @param withPropensity whether Thompson sampling should estimate the propensity, from 2,000 more draws. The other
     *     rules always give it
     */
    public synchronized Choice choose(Collection<String> eligible, double[] context, boolean withPropensity) {
        return choose(places(eligible), context, withPropensity);
    }

    private Choice choose(int[] eligible, double[] context, boolean withPropensity) {
        double[] features = scores.features(context);
        int pick;
        double propensity = Double.NaN;
        if (scores.areDrawn()) {
            pick = scores.drawBest(eligible, random);
            // The draw that was made counts too, which keeps the inverse of the estimate unbiased.
            propensity = withPropensity
                    ? (scores.chances(eligible, features, PROPENSITY_DRAWS, random.split())[pick] * PROPENSITY_DRAWS
                                    + 1)
                            / (PROPENSITY_DRAWS + 1)
                    : propensity;
        } else {
            double[] chances = scores.chances(eligible, features, 0, random);
            pick = draw(chances, random);
            propensity = chances[pick];
        }
        ledger.addChoice(eligible[pick], scores.countsUnrewarded() ? features : Choice.NO_CONTEXT);
        return new Choice(
                ledger.arms().get(eligible[pick]), propensity, context.length == 0 ? context : context.clone());
    }

    static int draw(double[] chances, SplittableRandom random) {
        double left = random.nextDouble();
        int pick = 0;
        for (int i = 0; i < chances.length && left >= 0; i++) {
            pick = chances[i] > 0 ? i : pick;
            left -= chances[i];
        }
        return pick;
    }

    private int[] places(Collection<String> eligible) {
        if (eligible.isEmpty()) {
            throw new InvalidInputException("no arm is eligible");
        }
        return eligible.stream().mapToInt(ledger::place).distinct().sorted().toArray();
    }

    /** Returns each arm's chance of being chosen now, without choosing. Thompson's is estimated from so many draws. */
    public synchronized double[] chances(double[] context, int draws) {
        return scores.chances(everyArm, scores.features(context), draws, random.split());
    }

    /** Returns each arm's upper bound, for UCB1, KL-UCB and LinUCB, and otherwise its mean. */
    public synchronized double[] indices(double[] context) {
        return scores.indices(everyArm, scores.features(context));
    }

    /** Reports a reward for an arm, which need not have been chosen here. */
    public void reward(String arm, double reward) {
        reward(Choice.of(arm), reward);
    }

    /** Reports a choice's reward. EXP3 weighs it by the choice's propensity or, if that is unknown, the arm's present one. */
    public synchronized void reward(Choice choice, double reward) {
        int arm = ledger.place(choice.arm());
        double[] features = scores.features(choice.context());
        double gain = scores.gain(arm, reward, choice.propensity(), everyArm);
        ledger.addReward(arm, reward, gain, features, scores.countsUnrewarded());
    }

    /** Returns each arm's record. For LinUCB it is over all contexts together. */
    public synchronized List<Status> status() {
        double[] best =
                scores.winShares(everyArm, STATUS_DRAWS, policy.options().random());
        return Arrays.stream(everyArm)
                .mapToObj(arm -> new Status(
                        ledger.arms().get(arm),
                        ledger.total(arm).choices,
                        ledger.total(arm).rewards,
                        scores.mean(arm),
                        best[arm]))
                .toList();
    }

    /** Learns all that another replica knows, its arms included. The two must have the same policy, but for the seed. */
    public void merge(Bandit other) {
        BanditState theirs = other.snapshot();
        if (!other.policy
                .seed(0)
                .options()
                .texts()
                .equals(policy.seed(0).options().texts())) {
            throw InvalidInputException.of(
                    "the two bandits have different policies: %s and %s",
                    policy.options().texts(), other.policy.options().texts());
        }
        synchronized (this) {
            ledger.merge(theirs.ledger());
            everyArm = Sampling.all(ledger.arms().size());
        }
    }

    /** Writes a file, whole or not at all. {@link BanditFile} shares one between processes. */
    public void save(Path path) throws IOException {
        snapshot().save(path);
    }

    public void save(OutputStream out) throws IOException {
        snapshot().save(out);
    }

    synchronized BanditState snapshot() {
        return new BanditState(policy.options(), ledger.copyAs(ledger.replica()));
    }
}
