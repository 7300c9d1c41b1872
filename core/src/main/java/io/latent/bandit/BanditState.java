package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A bandit at one moment, as a model file holds it. */
public final class BanditState extends Model {
    private final Ledger ledger;

    BanditState(Options options, Ledger ledger) {
        super(options, FitReport.solved(List.of()));
        this.ledger = ledger;
    }

    /** Rebuilds what a file held. */
    public static BanditState read(ModelState state) {
        if (!state.algorithm().equals(Policy.OPTIONS.algorithm())) {
            throw new InvalidInputException("this is a fitted model, not a bandit");
        }
        Options options = Policy.OPTIONS.with(state.options());
        return new BanditState(options, Ledger.read(state, options.get(Policy.DISCOUNT)));
    }

    Ledger ledger() {
        return ledger;
    }

    /** Replicas of one file draw different numbers, or they would all explore the same arms. */
    Bandit asNewReplica() {
        String replica = Ledger.newReplica();
        return resume(replica, replica.hashCode());
    }

    /** Carries on as the named replica, which nothing else may be writing as. */
    Bandit resume(String replica, long salt) {
        long seed = new SplittableRandom(options().get(Options.SEED) + salt).nextLong();
        return new Bandit(Policy.of(options()), ledger.copyAs(replica), new SplittableRandom(seed + ledger.events()));
    }

    @Override
    public Map<String, Object> figures() {
        return Map.of("arms", List.copyOf(ledger.arms()));
    }

    @Override
    protected void write(ModelState state) {
        ledger.write(state);
    }
}
