package io.latent.bandit;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * The evidence on every arm: a tally for each replica, and their total. A replica writes only to its own tally, so of two
 * copies of a tally the one with more events is the newer. Not thread-safe.
 */
final class Ledger {
    private static final int MOST_FEATURES = 1_000;

    private final double discount;
    private final String replica;
    private final List<String> arms = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Tally> tallies = new TreeMap<>();
    private Tally own = new Tally();
    private Tally total = new Tally();
    private int features;

    private static final class Tally {
        final List<ArmRecord> arms = new ArrayList<>();
        long events;
        // The step up to which its evidence has faded.
        long clock;

        ArmRecord arm(int place) {
            while (arms.size() <= place) {
                arms.add(new ArmRecord());
            }
            return arms.get(place);
        }

        void fadeTo(long step, double discount) {
            if (discount < 1) {
                double factor = Math.pow(discount, (double) (step - clock));
                arms.forEach(known -> known.fade(factor));
            }
            clock = step;
        }
    }

    Ledger(double discount, String replica) {
        this.discount = discount;
        this.replica = replica;
        tallies.put(replica, own);
    }

    static String newReplica() {
        return UUID.randomUUID().toString();
    }

    String replica() {
        return replica;
    }

    List<String> arms() {
        return arms;
    }

    int place(String arm) {
        Integer place = places.get(arm);
        if (place == null) {
            throw InvalidInputException.of("there is no arm '%s'. The arms are %s", arm, Words.list(arms));
        }
        return place;
    }

    ArmRecord total(int arm) {
        return total.arm(arm);
    }

    long events() {
        return total.events;
    }

    void addArm(String arm) {
        if (enrol(arm)) {
            // EXP3's gains only grow, so a newcomer that started from none would never catch up.
            double lead =
                    total.arms.stream().mapToDouble(known -> known.gain).max().orElse(0);
            own.fadeTo(total.clock, discount);
            own.arm(place(arm)).gain = lead;
            total(place(arm)).gain = lead;
            countEvent();
        }
    }

    private boolean enrol(String arm) {
        if (arm.isEmpty()) {
            throw new InvalidInputException("an arm needs a name");
        }
        return places.putIfAbsent(arm, arms.size()) == null && arms.add(arm);
    }

    /** Fixes the length of a context with its constant term, or throws if another was fixed before. */
    void requireFeatures(int count) {
        if (count > MOST_FEATURES || (features != 0 && count != features)) {
            throw InvalidInputException.of(
                    "the context has %s, and must have %s",
                    Words.count(count - 1, "number"), features == 0 ? "under 1,000" : features - 1);
        }
        features = count;
    }

    void addChoice(int arm, double[] x) {
        step();
        addChoice(own.arm(arm), x);
        addChoice(total(arm), x);
        countEvent();
    }

    private static void addChoice(ArmRecord known, double[] x) {
        known.choices++;
        known.choiceWeight++;
        known.addFeatures(x, 1, 0);
    }

    /** Adds a reward. If no choice of the arm awaits one, it was chosen elsewhere, and that choice is added first. */
    void addReward(int arm, double reward, double gain, double[] x, boolean choicesCount) {
        if (total(arm).choices <= total(arm).rewards) {
            addChoice(arm, choicesCount ? x : Choice.NO_CONTEXT);
        }
        own.fadeTo(total.clock, discount);
        for (ArmRecord known : List.of(own.arm(arm), total(arm))) {
            known.addReward(reward);
            known.gain += gain;
            known.addFeatures(x, choicesCount ? 0 : 1, reward);
        }
        countEvent();
    }

    private void step() {
        total.fadeTo(total.clock + 1, discount);
        own.fadeTo(total.clock, discount);
    }

    private void countEvent() {
        own.events++;
        total.events++;
    }

    void merge(Ledger other) {
        if (other.features != 0) {
            requireFeatures(other.features);
        }
        other.arms.forEach(this::enrol);
        other.tallies.forEach((name, theirs) -> {
            Tally mine = tallies.get(name);
            if (theirs.events > (mine == null ? 0 : mine.events)) {
                Tally copy = new Tally();
                copy.events = theirs.events;
                copy.clock = theirs.clock;
                for (int arm = 0; arm < theirs.arms.size(); arm++) {
                    copy.arm(place(other.arms.get(arm))).add(theirs.arm(arm), 1);
                }
                tallies.put(name, copy);
            }
        });
        recount();
    }

    private void recount() {
        own = Objects.requireNonNull(tallies.get(replica));
        total = new Tally();
        total.clock =
                tallies.values().stream().mapToLong(tally -> tally.clock).max().orElseThrow();
        for (Tally tally : tallies.values()) {
            total.events += tally.events;
            for (int arm = 0; arm < arms.size(); arm++) {
                total.arm(arm).add(tally.arm(arm), Math.pow(discount, (double) (total.clock - tally.clock)));
            }
        }
    }

    /** Returns a copy that writes to the named replica's tally. */
    Ledger copyAs(String name) {
        Ledger copy = new Ledger(discount, name);
        copy.merge(this);
        return copy;
    }

    void write(ModelState state) {
        List<String> replicas = new ArrayList<>();
        List<double[]> rows = new ArrayList<>();
        tallies.forEach((name, tally) -> {
            if (tally.events > 0) {
                replicas.add(name);
                IntStream.range(0, arms.size())
                        .forEach(arm -> rows.add(tally.arm(arm).toRow(features * features + features)));
            }
        });
        List<Tally> kept =
                tallies.values().stream().filter(tally -> tally.events > 0).toList();
        state.put("arms", arms)
                .put("replicas", replicas)
                .put("features", new int[] {features})
                .put("events", kept.stream().mapToLong(tally -> tally.events).toArray())
                .put("clocks", kept.stream().mapToLong(tally -> tally.clock).toArray())
                .put("evidence", Matrix.of(rows.toArray(new double[0][])));
    }

    static Ledger read(ModelState state, double discount) {
        List<String> replicas = state.strings("replicas", ModelState.ANY);
        long[] events = state.longs("events", replicas.size());
        long[] clocks = state.longs("clocks", replicas.size());
        Ledger ledger = new Ledger(discount, "");
        state.strings("arms", ModelState.ANY).forEach(ledger::enrol);
        int features = state.indices("features", 1, MOST_FEATURES + 1)[0];
        ledger.features = features;
        double[][] rows = state.rows(
                "evidence",
                replicas.size() * ledger.arms.size(),
                ArmRecord.FIXED_CELLS + features * features + features);
        for (int i = 0; i < replicas.size(); i++) {
            Tally tally = new Tally();
            tally.events = events[i];
            tally.clock = clocks[i];
            Arrays.stream(rows, i * ledger.arms.size(), (i + 1) * ledger.arms.size())
                    .map(ArmRecord::fromRow)
                    .forEach(tally.arms::add);
            ledger.tallies.put(replicas.get(i), tally);
        }
        ledger.recount();
        return ledger;
    }
}
