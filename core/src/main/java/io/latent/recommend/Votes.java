package io.latent.recommend;

import io.latent.data.InvalidInputException;

/** Formulas that rank things by their votes or ratings, the same for everybody. */
public final class Votes {
    /** The normal quantile of a two-sided 95% interval. */
    public static final double Z_95 = 1.959963984540054;

    private static final double REDDIT_EPOCH = 1_134_028_003;

    private Votes() {}

    /**
     * Returns {@code penalty (ups - downs - 1)^0.8 / (hours + 2)^1.8}. A base that is not positive is not raised to the
     * power.
     */
    public static double hackerNews(double ups, double downs, double hours, double penalty) {
        requireCounts(ups, downs);
        require(hours >= 0, "the age must not be negative", hours);
        require(penalty >= 0, "the penalty must not be negative", penalty);
        double base = ups - downs - 1;
        return penalty * (base > 0 ? Math.pow(base, 0.8) : base) / Math.pow(hours + 2, 1.8);
    }

    /** Returns {@code sign(s) log10(max(|s|, 1)) + (posted - 1134028003) / 45000} for s = ups - downs. */
    public static double reddit(double ups, double downs, double postedUnixSeconds) {
        requireCounts(ups, downs);
        double net = ups - downs;
        return Math.signum(net) * Math.log10(Math.max(Math.abs(net), 1)) + (postedUnixSeconds - REDDIT_EPOCH) / 45_000;
    }

    /** Returns the lower end of Wilson's (1927) interval for the share of ups, and 0 if there are none. */
    public static double wilson(double ups, double downs, double z) {
        requireCounts(ups, downs);
        if (ups == 0) {
            return 0;
        }
        double votes = ups + downs;
        return (ups + z * z / 2 - z * Math.sqrt(ups * downs / votes + z * z / 4)) / (votes + z * z);
    }

    /** Returns {@code (sum + weight prior) / (count + weight)}, and the prior if there is nothing to divide by. */
    public static double smoothedMean(double sum, double count, double prior, double weight) {
        require(count >= 0, "the count must not be negative", count);
        require(weight >= 0, "the prior's weight must not be negative", weight);
        return count + weight == 0 ? prior : (sum + weight * prior) / (count + weight);
    }

    private static void requireCounts(double ups, double downs) {
        require(ups >= 0, "ups must not be negative", ups);
        require(downs >= 0, "downs must not be negative", downs);
    }

    private static void require(boolean condition, String rule, double value) {
        if (!condition) {
            throw InvalidInputException.of("%s, and is %s", rule, value);
        }
    }
}
