package io.latent.testing;

import io.latent.data.Ratings;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Simulated ratings with a known structure. */
public final class Tastes {
    /** The deviation of the noise in {@link #stars}, before rounding. */
    public static final double NOISE = 0.4;

    private Tastes() {}

    /** Returns whole stars from two tastes and two biases, times a unit and plus an origin. Users choose what they like. */
    public static Ratings stars(int users, int items, double unit, double origin) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] traits = new double[items][];
        Arrays.setAll(traits, item -> draw(random));
        Ratings.Builder ratings = Ratings.builder();
        for (int user = 0; user < users; user++) {
            double[] taste = draw(random);
            for (int item = 0; item < items; item++) {
                double match = taste[0] * traits[item][0] + taste[1] * traits[item][1];
                if (random.nextDouble() < 0.25 * Math.exp(0.8 * match - 0.01 * item)) {
                    double stars = 3 + 0.6 * match + 0.3 * (taste[2] + traits[item][2]) + NOISE * random.nextGaussian();
                    ratings.add(
                            "u" + user,
                            "i" + item,
                            origin + unit * (double) Math.round(Math.min(5, Math.max(1, stars))),
                            random.nextInt(10_000_000));
                }
            }
        }
        return ratings.build();
    }

    private static double[] draw(SplittableRandom random) {
        return new double[] {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
    }

    /** Reads rows such as "ann film 4", which lie apart by commas. */
    public static Ratings parse(String rows) {
        Ratings.Builder ratings = Ratings.builder();
        for (String row : rows.split(", ", -1)) {
            String[] words = row.split(" ", -1);
            ratings.add(words[0], words[1], Double.parseDouble(words[2]));
        }
        return ratings.build();
    }
}
