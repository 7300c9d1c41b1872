package io.latent.report.explore;

import io.latent.data.Ratings;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.recommend.Votes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The sums for each item and each owner, over one row for each pair. */
final class Tallies {
    // As many ratings at the mean of all as an item is taken to start with, so that a few raves do not top a list.
    private static final double PRIOR_RATINGS = 20;
    private static final int FEWEST_RATINGS = 5;

    final Ratings pairs;
    final double[] itemCounts;
    final double[] ownerCounts;
    /** The items, the commonest first. */
    final int[] commonest;

    private final double[] sums;
    private final double[] squares;

    Tallies(Ratings ratings) {
        pairs = ratings.distinct(Ratings.Repeats.LATEST);
        itemCounts = new double[pairs.items().size()];
        ownerCounts = new double[pairs.users().size()];
        sums = new double[itemCounts.length];
        squares = new double[itemCounts.length];
        for (int row = 0; row < pairs.size(); row++) {
            itemCounts[pairs.item(row)]++;
            ownerCounts[pairs.user(row)]++;
            sums[pairs.item(row)] += pairs.value(row);
            squares[pairs.item(row)] += Doubles.square(pairs.value(row));
        }
        commonest = Doubles.order(Doubles.scaled(-1, itemCounts));
    }

    double mean() {
        return Doubles.sum(sums) / pairs.size();
    }

    double mean(int item) {
        return sums[item] / itemCounts[item];
    }

    double deviation(int item) {
        return Math.sqrt(Math.max(0, squares[item] / itemCounts[item] - Doubles.square(mean(item))));
    }

    /** Returns the items with enough ratings by their smoothed mean: the best first if the sign is 1, the worst if -1. */
    int[] byMean(int sign) {
        double prior = mean();
        return byFalling(
                item -> sign * Votes.smoothedMean(sums[item], itemCounts[item], prior, PRIOR_RATINGS), FEWEST_RATINGS);
    }

    /** Returns the items with many ratings, those on which users differ most first. */
    int[] byDisagreement() {
        return byFalling(this::deviation, PRIOR_RATINGS);
    }

    private int[] byFalling(IntToDoubleFunction score, double fewest) {
        int[] known = Arrays.stream(commonest)
                .filter(item -> itemCounts[item] >= fewest)
                .toArray();
        double[] scores = Arrays.stream(known)
                .mapToDouble(item -> -score.applyAsDouble(item))
                .toArray();
        return Arrays.stream(Doubles.order(scores)).map(i -> known[i]).toArray();
    }

    /** Returns how few items make up half of all the rows. */
    int itemsInHalf() {
        int items = 0;
        for (double rows = 0; 2 * rows < pairs.size(); items++) {
            rows += itemCounts[commonest[items]];
        }
        return items;
    }

    /** Returns the pairs of random owners, as many as keep the sum of their squared sizes within a limit. */
    Ratings sampled(double mostSquares, long seed) {
        int[] owners = Sampling.all(ownerCounts.length);
        Sampling.shuffle(owners, new SplittableRandom(seed));
        BitSet kept = new BitSet();
        double cost = 0;
        for (int i = 0; i < owners.length && cost < mostSquares; i++) {
            // A factor costs as much as some fifty pairs of items.
            cost += ownerCounts[owners[i]] * (ownerCounts[owners[i]] + 50);
            kept.set(owners[i]);
        }
        return pairs.select(IntStream.range(0, pairs.size())
                        .filter(row -> kept.get(pairs.user(row)))
                        .toArray())
                .withoutValues();
    }
}
