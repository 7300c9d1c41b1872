package io.latent.recommend;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Sampling;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Chooses how much popularity to add to a personal score. Where histories are short, popularity knows more than any
 * model, and where they are long it only gets in the way. So a fifth of some users' items is hidden, and the weight that
 * puts them highest wins.
 */
final class Blend {
    // The least is above 0, so that popularity orders what the model knows nothing of.
    private static final float[] WEIGHTS = {0.01f, 0.1f, 0.25f, 0.5f, 1, 2, 4, 8, 16, 64};
    private static final int MOST_JUDGES = 1000;
    private static final int ENOUGH_ENTRIES = 25_000;
    private static final int CANDIDATES = 40;
    private static final int LIST = 20;
    private static final int HIDE_EVERY = 5;

    private Blend() {}

    /** Draws up to so many of the rows that have something to hide, and fewer if they are long. */
    static int[] judges(Side users, int most, SplittableRandom random, Context context) {
        List<Integer> counts = users.shards().collect((shard, local) -> able(shard).length, context);
        int[] before = new int[counts.size() + 1];
        for (int shard = 0; shard < counts.size(); shard++) {
            before[shard + 1] = before[shard] + counts.get(shard);
        }
        long enough = Math.max(MOST_JUDGES / 10, (long) ENOUGH_ENTRIES * users.rows() / users.entries());
        int[] picks =
                Sampling.uniformly(before[counts.size()], (int) Math.min(Math.min(most, MOST_JUDGES), enough), random);
        Parts.Step<Shard, int[]> own = (shard, local) -> {
            int[] able = able(shard);
            return Arrays.stream(picks)
                    .map(pick -> pick - before[shard.place.number()])
                    .filter(place -> place >= 0 && place < able.length)
                    .map(place -> shard.place.first() + able[place])
                    .toArray();
        };
        return users.shards().collect(own, context).stream()
                .flatMapToInt(Arrays::stream)
                .toArray();
    }

    private static int[] able(Shard users) {
        return IntStream.range(0, users.cells.rows())
                .filter(row -> Together.count(users.cells, row) > 1)
                .toArray();
    }

    static float choose(
            Feedback feedback,
            List<History> judges,
            Function<History, Appeal> model,
            SplittableRandom random,
            Context context) {
        Picker popular = new Picker(CANDIDATES, item -> true);
        popular.offerAll(feedback.popularity());
        int[] favourites = popular.items();
        long seed = random.nextLong();
        double[] gains = Blocks.of(judges.size(), 16)
                .reduce(
                        context,
                        () -> new double[WEIGHTS.length],
                        (sums, from, to) -> {
                            SplittableRandom hiding = new SplittableRandom(seed + from);
                            for (History whole : judges.subList(from, to)) {
                                int sure = hiding.nextInt(whole.size());
                                History shown =
                                        whole.without(place -> place == sure || hiding.nextInt(HIDE_EVERY) == 0);
                                addGains(feedback, whole, shown, model.apply(shown), favourites, sums);
                            }
                        },
                        (sums, other) -> Doubles.addScaled(1, other, sums));
        return WEIGHTS[Doubles.argMax(gains)];
    }

    /** Adds each weight's discounted gain. Only the most appealing and the most popular items can make a list. */
    private static void addGains(
            Feedback feedback, History whole, History shown, Appeal appeal, int[] favourites, double[] gains) {
        Picker appealing = new Picker(CANDIDATES, item -> shown.find(item) < 0 && !contains(favourites, item));
        appeal.offerTo(appealing);
        int[] items = IntStream.concat(
                        Arrays.stream(appealing.items()),
                        Arrays.stream(favourites).filter(item -> shown.find(item) < 0))
                .toArray();
        float[] personal = new float[items.length];
        float[] shares = new float[items.length];
        for (int place = 0; place < items.length; place++) {
            personal[place] = appeal.of(items[place]);
            shares[place] = feedback.popularity()[items[place]];
        }
        for (int place = 0; place < items.length; place++) {
            int hidden = whole.find(items[place]);
            for (int trial = 0; hidden >= 0 && trial < WEIGHTS.length; trial++) {
                int rank = rank(personal, shares, WEIGHTS[trial], place);
                double worth = feedback.scale.liking(whole.cell(hidden)) / Math.sqrt(whole.size() - shown.size());
                gains[trial] += rank < LIST ? worth / Math.log(rank + 2.0) : 0;
            }
        }
    }

    private static boolean contains(int[] items, int wanted) {
        for (int item : items) {
            if (item == wanted) {
                return true;
            }
        }
        return false;
    }

    private static int rank(float[] personal, float[] shares, float weight, int place) {
        int ahead = 0;
        for (int other = 0; other < personal.length; other++) {
            ahead += personal[other] + weight * shares[other] > personal[place] + weight * shares[place] ? 1 : 0;
        }
        return ahead;
    }
}
