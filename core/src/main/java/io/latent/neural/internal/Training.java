package io.latent.neural.internal;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.FitFailedException;
import io.latent.model.FitReport;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.neural.Optimiser;
import io.latent.neural.Units;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** The loop over epochs and shuffled mini-batches: for a set number of epochs, or until held-out rows stop improving. */
public final class Training {
    public static final Option<Integer> EPOCHS =
            Option.integer("epochs", 1, "Passes over the rows, run exactly; auto suits the data");
    public static final Option<Integer> BATCH_SIZE =
            Option.integer("batch-size", 1, "Rows in each step; auto is 128, or fewer for a small table");
    public static final Option<Double> LEARNING_RATE =
            Option.positive("learning-rate", "Size of the largest steps; auto suits the widest layer");
    public static final Option<Optimiser> OPTIMISER =
            Option.choice("optimiser", Optimiser.ADAM, "How a gradient becomes a step");
    public static final Option<Double> WEIGHT_DECAY =
            Option.nonNegative("weight-decay", "Penalty on squared weights").byDefault(0.0);
    public static final Option<Units> UNITS =
            Option.choice("units", Units.AUTO, "Whether columns are scaled together, as pixels should be, or apart");
    public static final Option<Double> VALIDATION = Option.of(
                    "validation", OptionType.REAL, "Share of the rows held out, up to 5,000, unless epochs is given")
            .where(share -> share > 0 && share <= 0.5, "above 0 and at most 0.5")
            .byDefault(0.1);
    public static final Option<Integer> PATIENCE = Option.integer(
                    "patience", 1, "Checks without progress before the learning rate is cut; the third cut stops")
            .byDefault(3);

    private static final int MOST_HELD_OUT = 5_000;
    private static final int STEPS_PER_CHECK = 64;
    private static final int MOST_CHECKS = 100;
    private static final int CUTS = 3;
    private static final double CUT = 0.3;
    private static final double TOLERANCE = 1e-3;
    private static final int WARM_UP_STEPS = 50;
    // A thread must get this many multiplications a step to repay its hand-offs.
    private static final double WORK_PER_THREAD = 400_000;

    private final Options options;
    private final int rows;
    private final int batchSize;
    private final SplittableRandom random;
    private final Context context;

    /** Prepares to train on the rows from 0 up to a count. */
    public Training(Options options, int rows, SplittableRandom random, Context context) {
        this.options = options;
        this.rows = rows;
        this.random = random;
        this.context = context;
        batchSize = Math.min(rows, options.find(BATCH_SIZE).orElse(Math.max(32, Math.min(128, rows / 32 & -4))));
    }

    /** Returns a model's own options, followed by those that all training has. */
    public static List<Option<?>> optionsAfter(Option<?>... own) {
        List<Option<?>> all = new ArrayList<>(List.of(own));
        all.addAll(List.of(UNITS, EPOCHS, BATCH_SIZE, LEARNING_RATE, OPTIMISER, WEIGHT_DECAY));
        return all;
    }

    /** Declares the widths of some layers. */
    public static Option<List<Integer>> layers(String help) {
        return Option.of("layers", OptionType.listOf(OptionType.INTEGER, ","), help)
                .where(widths -> widths.stream().allMatch(width -> width > 0), "whole numbers above 0, as in 256,32");
    }

    /** Returns the most rows that a batch will have. */
    public int batchSize() {
        return batchSize;
    }

    /** Returns the number of epochs that gives at least so many steps. */
    public int epochsFor(int steps) {
        int perEpoch = stepsIn(rows);
        return (steps + perEpoch - 1) / perEpoch;
    }

    private int stepsIn(int count) {
        return (count - 1) / batchSize + 1;
    }

    /** Runs the epochs that the options set, or else stops early. */
    public FitReport run(Learner learner, String objective) {
        Optional<Integer> epochs = options.find(EPOCHS);
        return epochs.isPresent() ? run(learner, objective, epochs.get(), 1) : stopEarly(learner, objective);
    }

    /** Runs so many epochs. The pace multiplies a learning rate that the options leave open. */
    public FitReport run(Learner learner, String objective, int epochs, double pace) {
        double steps = (double) epochs * stepsIn(rows);
        double peak = peakRate(learner, pace);
        double warmUp = Math.min(WARM_UP_STEPS, steps / 10);
        try (Run run = new Run(learner, Sampling.all(rows), epochs)) {
            for (int epoch = 0; epoch < epochs; epoch++) {
                run.epoch(step -> peak * Math.min(Math.min(1, (step + 1) / warmUp), 2 * (1 - step / steps)));
            }
            return run.finish(objective, FitReport.Stop.ITERATION_LIMIT, List.of());
        }
    }

    private double peakRate(Learner learner, double pace) {
        int widest = learner.weights().stream()
                .mapToInt(weights ->
                        Math.max(weights.values().rows(), weights.values().columns()))
                .max()
                .orElseThrow();
        return options.find(LEARNING_RATE).orElse(pace * Math.min(0.01, 0.06 / Math.sqrt(widest)));
    }

    private FitReport stopEarly(Learner learner, String objective) {
        int[] order = Sampling.all(rows);
        Sampling.shuffle(order, random);
        int held = Math.min(MOST_HELD_OUT, (int) (rows * options.get(VALIDATION)));
        int[] heldOut = Arrays.copyOf(order, held == 0 ? rows : held);
        int epochsPerCheck = epochsFor(STEPS_PER_CHECK);
        Plateau plateau = new Plateau(learner.weights(), options.get(PATIENCE), TOLERANCE);
        long seed = random.nextLong();
        try (Run run = new Run(learner, Arrays.copyOfRange(order, held, rows), epochsPerCheck * MOST_CHECKS)) {
            for (int check = 0; check < MOST_CHECKS && plateau.stalls() < CUTS; check++) {
                double rate = peakRate(learner, 1) * Math.pow(CUT, plateau.stalls());
                for (int epoch = 0; epoch < epochsPerCheck; epoch++) {
                    run.epoch(step -> rate * Math.min(1, (step + 1) / WARM_UP_STEPS));
                }
                plateau.observe(run.judge(heldOut, seed), run.losses.size());
            }
            plateau.restoreBest();
            String note = "Kept epoch " + plateau.bestEpoch() + ", whose " + objective + " was "
                    + Words.number(plateau.best(), 5) + " on "
                    + (held == 0 ? "the rows themselves: too few to hold any out" : Words.count(held, "held-out row"))
                    + ".";
            FitReport.Stop stop = plateau.stalls() < CUTS ? FitReport.Stop.ITERATION_LIMIT : FitReport.Stop.CONVERGED;
            return run.finish(objective, stop, List.of(note));
        }
    }

    /** Returns a report with some notes before its own. */
    public static FitReport noting(List<String> notes, FitReport report) {
        List<String> all =
                Stream.concat(notes.stream(), report.notes().stream()).toList();
        return new FitReport(report.objectiveName(), report.objective(), report.stop(), all);
    }

    /** Returns the mean loss of a row in the last epoch. */
    public static double lastLoss(FitReport report) {
        return report.objective().stream().reduce(0.0, (earlier, later) -> later);
    }

    /** Throws if any of some options, which a fit on observed entries cannot honour, is set. */
    public static void requireDefaults(Options options, Option<?>... unused) {
        for (Option<?> option : unused) {
            if (!options.text(option).equals(option.defaultText())) {
                throw InvalidInputException.of("%s does not apply to a fit on observed entries", option.name());
            }
        }
    }

    static FitFailedException diverged() {
        return new FitFailedException("the fit diverged: lower the learning rate");
    }

    /** One learner's team of threads, and its losses so far. */
    private final class Run implements AutoCloseable {
        private final Learner learner;
        private final int[] order;
        private final long mostSteps;
        private final Team team;
        private final Batch batch;
        private final List<Double> losses = new ArrayList<>();
        private long steps;

        Run(Learner learner, int[] order, int mostEpochs) {
            this.learner = learner;
            this.order = order;
            mostSteps = (long) mostEpochs * stepsIn(order.length);
            double work = (double) batchSize
                    * learner.weights().stream()
                            .mapToLong(weights -> weights.cells().length)
                            .sum();
            team = Team.of((int) Math.max(1, Math.min(context.threads(), work / WORK_PER_THREAD)));
            batch = new Batch(batchSize, true, team, random);
        }

        void epoch(DoubleUnaryOperator rateAtStep) {
            Sampling.shuffle(order, random);
            double total = 0;
            for (int from = 0; from < order.length; from += batchSize) {
                context.progress("training", steps, mostSteps);
                total += learner.learn(batch.fill(order, from), rateAtStep.applyAsDouble((double) steps++));
                if (!Double.isFinite(total)) {
                    throw diverged();
                }
            }
            losses.add(total / order.length);
        }

        /** Returns the mean loss of some rows, under the same noise each time. */
        double judge(int[] picks, long seed) {
            Batch judged = new Batch(batchSize, false, team, new SplittableRandom(seed));
            double total = 0;
            for (int from = 0; from < picks.length; from += batchSize) {
                total += learner.judge(judged.fill(picks, from));
            }
            return total / picks.length;
        }

        FitReport finish(String objective, FitReport.Stop stop, List<String> notes) {
            learner.weights().forEach(Weights::requireFinite);
            return new FitReport(objective, losses, stop, notes);
        }

        @Override
        public void close() {
            team.close();
        }
    }
}
