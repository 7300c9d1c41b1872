package io.latent.recommend;

import io.latent.data.Ids;
import io.latent.distance.internal.Shortlist;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Keeps the best of the items that it is offered, among those that are eligible. */
final class Picker {
    private final Shortlist best;
    private final IntPredicate eligible;

    Picker(int count, IntPredicate eligible) {
        best = new Shortlist(count);
        this.eligible = eligible;
    }

    /** Returns whether an item with this score could still be kept. */
    boolean wants(float score) {
        return -score <= best.bound();
    }

    void offer(int item, float score) {
        if (wants(score) && eligible.test(item)) {
            best.offer(-score, item);
        }
    }

    void offerAll(float[] scores) {
        for (int item = 0; item < scores.length; item++) {
            offer(item, scores[item]);
        }
    }

    /** Returns the items that were kept, best first. */
    int[] items() {
        return IntStream.range(0, best.sort()).map(best::id).toArray();
    }

    List<Recommendation> list(Ids ids, Map<String, String> titles) {
        return IntStream.range(0, best.sort())
                .mapToObj(rank -> {
                    String item = ids.name(best.id(rank));
                    return new Recommendation(item, titles.getOrDefault(item, item), 0.0 - best.score(rank));
                })
                .toList();
    }
}
