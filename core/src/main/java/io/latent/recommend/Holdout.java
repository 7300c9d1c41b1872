package io.latent.recommend;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Ratings cut in two: some to learn from, and the rest to judge by. No user and item is in both parts. */
public record Holdout(Ratings training, Ratings test) {
    /** Returns random folds of the distinct pairs, each of which is tested once. A fold is made when it is asked for. */
    public static List<Supplier<Holdout>> folds(Ratings ratings, boolean implicit, int count, long seed) {
        Ratings pairs = distinct(ratings, implicit);
        if (count < 2 || count > pairs.size()) {
            throw InvalidInputException.of(
                    "cannot cut %s into %s", Words.count(pairs.size(), "pair"), Words.count(count, "fold"));
        }
        int[] places = Sampling.all(pairs.size());
        Sampling.shuffle(places, new SplittableRandom(seed));
        return IntStream.range(0, count)
                .<Supplier<Holdout>>mapToObj(fold -> () -> of(pairs, row -> places[row] % count == fold))
                .toList();
    }

    /** Tests on about the newest share of the rows. A pair that also comes earlier is only learnt from, as it was then. */
    public static Holdout byTime(Ratings ratings, boolean implicit, double share) {
        if (!ratings.hasTimes()) {
            throw new InvalidInputException("a split in time needs a column of times");
        }
        double[] times = IntStream.range(0, ratings.size())
                .mapToDouble(ratings::time)
                .sorted()
                .toArray();
        double cut = Doubles.quantile(times, 1 - share);
        IntToLongFunction pair =
                row -> (long) ratings.user(row) * ratings.items().size() + ratings.item(row);
        int[] early = IntStream.range(0, ratings.size())
                .filter(row -> ratings.time(row) <= cut)
                .toArray();
        long[] known = Arrays.stream(early).mapToLong(pair).sorted().toArray();
        int[] late = IntStream.range(0, ratings.size())
                .filter(row -> Arrays.binarySearch(known, pair.applyAsLong(row)) < 0)
                .toArray();
        if (late.length == 0) {
            throw new InvalidInputException("no new pair comes after the split in time: test on a larger share");
        }
        return new Holdout(ratings.select(early), distinct(ratings.select(late), implicit));
    }

    private static Ratings distinct(Ratings ratings, boolean implicit) {
        return Feedback.distinct(ratings, Feedback.kindOf(ratings, implicit), new ArrayList<>());
    }

    private static Holdout of(Ratings pairs, IntPredicate tested) {
        return new Holdout(
                pairs.select(
                        IntStream.range(0, pairs.size()).filter(tested.negate()).toArray()),
                pairs.select(IntStream.range(0, pairs.size()).filter(tested).toArray()));
    }
}
