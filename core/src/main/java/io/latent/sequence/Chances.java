package io.latent.sequence;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Discrete distributions, as arrays. */
final class Chances {
    private Chances() {}

    /** Returns (count + smoothing) / (total + smoothing x outcomes), or an even spread if that is 0 / 0. */
    static double[] of(double[] counts, double smoothing) {
        double total = Doubles.sum(counts) + smoothing * counts.length;
        double[] chances = new double[counts.length];
        Arrays.setAll(chances, i -> total > 0 ? (counts[i] + smoothing) / total : 1.0 / counts.length);
        return chances;
    }

    static double[] logs(double[] chances) {
        return Arrays.stream(chances).map(Math::log).toArray();
    }

    /** Returns the log of the sum of the exponentials of a run of values. */
    static double logSum(double[] logs, int from, int count) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = from; i < from + count; i++) {
            largest = logs[i] > largest ? logs[i] : largest;
        }
        double sum = 0;
        for (int i = from; i < from + count; i++) {
            sum += logs[i] - largest > -40 ? Math.exp(logs[i] - largest) : 0;
        }
        return largest + Math.log(sum);
    }

    static int draw(double[] chances, SplittableRandom random) {
        double left = random.nextDouble();
        for (int i = 0; i < chances.length; i++) {
            left -= chances[i];
            if (left < 0) {
                return i;
            }
        }
        return Doubles.argMax(chances);
    }

    /** Returns a copy of a distribution, or throws if it is not one over so many outcomes. */
    static double[] checked(double[] chances, int outcomes, String name) {
        if (chances.length != outcomes
                || !Arrays.stream(chances).allMatch(chance -> chance >= 0)
                || Math.abs(Doubles.sum(chances) - 1) > 1e-6) {
            throw InvalidInputException.of("%s must be %d probabilities that sum to 1", name, outcomes);
        }
        return chances.clone();
    }

    static double[][] checked(double[][] rows, int count, int outcomes, String name) {
        if (rows.length != count) {
            throw InvalidInputException.of("the %s need a row for each of %s", name, Words.count(count, "state"));
        }
        return Arrays.stream(rows)
                .map(row -> checked(row, outcomes, "each row of the " + name))
                .toArray(double[][]::new);
    }
}
