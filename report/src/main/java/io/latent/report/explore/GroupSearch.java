package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.evaluate.Agreement;
import io.latent.kmeans.KCurve;
import io.latent.kmeans.KMeans;
import io.latent.model.Predictor;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries each method on a sample, and keeps the real division that best joins many groups with stability. It then looks
 * inside each group in the same way, since wide gaps hide narrow ones.
 */
final class GroupSearch {
    private static final int SAMPLE_ROWS = 4_000;
    private static final int ALWAYS_TRIED = 10;
    private static final int ROWS_PER_GROUP = 20;
    private static final int RESAMPLES = 5;
    private static final double RESAMPLED_SHARE = 0.7;
    private static final double STABLE = 0.7;
    private static final double WORTH_A_TRY = 0.02;
    private static final double USUAL_CUT = 0.03;
    private static final double LEAST_TOLD = 1.5;

    private static final int[] SUBGROUP_COUNTS = {2, 3, 4};
    private static final int SUBGROUP_SAMPLE_ROWS = 3_000;
    private static final int LEVELS_OF_SUBGROUPS = 2;
    // Each look inside a group is one more chance of an accident, so a subgroup is held to more.
    private static final double STABLE_SUBGROUPS = 0.8;
    private static final double SMALLEST_SUBGROUP_SHARE = 0.02;

    private final Survey survey;
    private final Sample ordinary;
    private final long seed;
    private final Context context;

    GroupSearch(Survey survey, Sample ordinary, long seed, Context context) {
        this.survey = survey;
        this.ordinary = ordinary;
        this.seed = seed;
        this.context = context;
    }

    Grouping run(Optional<Integer> asked) {
        Sample sample = ordinary.atMost(SAMPLE_ROWS, seed);
        if (asked.orElse(1) > sample.rows()) {
            throw InvalidInputException.of(
                    "k is %d, and there are only %s to divide", asked.orElseThrow(), Words.count(sample.rows(), "row"));
        }
        int most = Math.max(2, Math.min(64, sample.rows() / (ROWS_PER_GROUP / 2)));
        KCurve curve = KMeans.defaults()
                .maxK(most)
                .seed(seed)
                .fit(sample.points(), context)
                .curve()
                .orElseThrow();
        IntStream usual = IntStream.rangeClosed(2, Math.max(2, Math.min(ALWAYS_TRIED, sample.rows() / ROWS_PER_GROUP)));
        int[] counts = asked.map(IntStream::of)
                .orElseGet(() -> IntStream.concat(usual, IntStream.of(curve.chosen(), curve.elbow()))
                        .distinct())
                .toArray();
        Methods methods = new Methods(sample, seed, context).kMeans(counts);
        if (asked.isEmpty()) {
            methods.kMeansUpTo(Arrays.stream(counts).max().orElseThrow() + 1);
        }
        Predicate<int[]> isTelling = survey.byCategories() ? categoriesTest(sample) : labels -> true;
        List<Trial> trials = methods.mixtures(counts).hdbscan().ward(counts).linkedPieces(counts).run().stream()
                .map(trial -> !trial.verdict().real() || isTelling.test(trial.labels()) ? trial : trial.unreal())
                .toList();

        Division best =
                best(trials.stream().filter(trial -> trial.groups() == asked.orElse(trial.groups())), sample, STABLE);
        if (best != null) {
            // Any category would part a group again.
            int levels = asked.isPresent() || survey.byCategories() ? 0 : LEVELS_OF_SUBGROUPS;
            return new Grouping(refine(best, ordinary, levels), Grouping.Kind.GROUPS, trials, curve, sample.rows());
        }
        Trial plain = methods.kMeans(asked.orElse(1)).run().get(0);
        boolean cut = plain.groups() > 1;
        return new Grouping(
                new Division(plain, cut ? stability(plain, sample) : 1, Map.of()),
                cut ? Grouping.Kind.SEGMENTS : Grouping.Kind.NONE,
                trials,
                curve,
                sample.rows());
    }

    /**
     * Any one category parts the rows cleanly. So groups in categories count only if they tell more of the columns than it
     * takes to name the group, which they cannot where the columns are independent (Ver Steeg and Galstyan, 2014).
     */
    private Predicate<int[]> categoriesTest(Sample sample) {
        List<Categories> columns = survey.formingCategories().stream()
                .map(column -> Categories.of(column.select(sample.tableRows())))
                .toList();
        return labels -> {
            int groups = Arrays.stream(labels).max().orElseThrow() + 1;
            double told = columns.stream()
                    .mapToDouble(column -> Agreement.of(labels, column.codes()).mutualInformation()
                            - (groups - 1.0) * (column.names().size() - 1) / sample.rows())
                    .sum();
            return told > LEAST_TOLD * Agreement.of(labels, labels).mutualInformation();
        };
    }

    private @Nullable Division best(Stream<Trial> trials, Sample sample, double leastStability) {
        // Refits are costly, so the likeliest winners go first, and a trial that could hardly beat them gets none.
        List<Trial> real = trials.filter(trial -> trial.verdict().real())
                .sorted(Comparator.comparingInt((Trial trial) -> -trial.groups())
                        .thenComparingDouble(Trial::loss))
                .toList();
        Division best = null;
        double toBeat = Double.NEGATIVE_INFINITY;
        for (Trial trial : real) {
            if (merit(trial, 1) > toBeat + WORTH_A_TRY) {
                double stability = stability(trial, sample);
                if (stability >= leastStability && merit(trial, stability) > toBeat) {
                    best = new Division(trial, stability, Map.of());
                    toBeat = merit(trial, stability);
                }
            }
        }
        return best;
    }

    /**
     * More groups say more, so twice as many are worth a loss of about 0.14 in stability. A division that parts many near
     * neighbours runs through some group, however stable it is.
     */
    private static double merit(Trial trial, double stability) {
        return stability
                + 0.2 * Math.log(trial.groups())
                - 4 * Math.max(0, trial.verdict().cut() - USUAL_CUT);
    }

    /** Returns a division of some rows, with whatever divisions its groups have of their own. */
    private Division refine(Division division, Sample rows, int levels) {
        if (levels == 0) {
            return division;
        }
        int[] labels = ((Predictor) division.model()).predict(rows.points(), context);
        double smallest = Math.max(ROWS_PER_GROUP, SMALLEST_SUBGROUP_SHARE * ordinary.rows());
        Map<Integer, Division> within = new TreeMap<>();
        for (int group = 0; group < division.groups(); group++) {
            int[] members = Statistics.rowsOf(labels, group);
            if (members.length >= 3 * smallest) {
                Sample inside = rows.select(members);
                Division part = divide(inside.atMost(SUBGROUP_SAMPLE_ROWS, seed), smallest / members.length);
                if (part != null) {
                    within.put(group, refine(part, inside, levels - 1));
                }
            }
        }
        return new Division(division.trial(), division.stability(), within);
    }

    private @Nullable Division divide(Sample group, double smallestShare) {
        List<Trial> trials = new Methods(group, seed, context.silent())
                .kMeans(SUBGROUP_COUNTS)
                .mixtures(SUBGROUP_COUNTS)
                .linkedPieces(SUBGROUP_COUNTS)
                .run();
        return best(
                trials.stream()
                        .filter(trial -> IntStream.range(0, trial.groups())
                                .allMatch(part -> Statistics.rowsOf(trial.labels(), part).length
                                        >= smallestShare * group.rows())),
                group,
                STABLE_SUBGROUPS);
    }

    /** Refits on part of the sample, labels all of it, and compares. */
    private double stability(Trial trial, Sample sample) {
        double[] agreements = new double[RESAMPLES];
        Context alone = context.threads(1).silent();
        int size = Math.max(trial.groups(), (int) Math.ceil(RESAMPLED_SHARE * sample.rows()));
        Blocks.of(RESAMPLES, 1).forEach(context, (resample, next) -> {
            Predictor refitted = (Predictor) trial.refit().apply(sample.atMost(size, seed + next), alone);
            agreements[resample] = Agreement.of(trial.labels(), refitted.predict(sample.points(), alone))
                    .adjustedRandIndex();
        });
        return Doubles.sum(agreements) / RESAMPLES;
    }
}
