package io.latent.kmeans;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.distance.internal.Points;
import io.latent.distance.internal.UnitRows;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One fit of {@link KMeans}: settles k, finds a start, refines it, and keeps the best of the restarts. */
final class KMeansFit {
    // Under this many products an iteration, restarts cost no time that matters.
    private static final double SMALL_WORK = 2e6;
    private static final int SMALL_RESTARTS = 4;

    private final Options options;
    private final Context context;
    private final SplittableRandom random;
    private final boolean cosine;
    private final List<String> notes = new ArrayList<>();

    /**
     * What is settled before a fit.
     *
     * @param start the centres to start from, or null if any will do
     * @param curve the evidence behind k, or null if it was given
     */
    record Plan(
            int k, double @Nullable [][] start, @Nullable KCurve curve) {}

    KMeansFit(Options options, Context context) {
        this.options = options;
        this.context = context;
        random = options.random();
        cosine = options.get(KMeans.METRIC) == Metric.COSINE;
    }

    Fitted<KMeansModel> run(Matrix data, double[] weights) {
        Problem problem = new Problem(Points.of(cosine ? UnitRows.of(data, context) : data, context), weights, cosine);
        Plan plan = plan(data.rows(), data.columns(), () -> problem);
        Clustering best = bestOfRestarts(problem, plan.k, plan.start).withoutEmptyClusters();
        int[] labels = best.labels();
        int[] sizes = new int[best.centres().length];
        for (int label : labels) {
            sizes[label]++;
        }
        double inertia = problem.inertia(best.centres(), labels, context);
        KMeansModel model = model(plan, best.centres(), sizes, inertia, best.objective(), best.stop());
        return new Fitted<>(model, () -> model.labelTable(labels));
    }

    /** Settles k for data of this shape. It asks for rows only if it has to choose. */
    Plan plan(int rows, int columns, Supplier<Problem> evidence) {
        double[][] given = givenCentres(columns);
        Optional<Integer> asked = given == null ? options.find(KMeans.K) : Optional.of(given.length);
        // The choice draws from a generator of its own, so that the fit equals one that was asked for the same k.
        KChooser.Choice choice = asked.isPresent()
                ? null
                : new KChooser(options.get(KMeans.MAX_K), options.random(), context).choose(evidence.get(), notes);
        KCurve curve = choice == null ? null : choice.curve();
        double[][] start = choice == null ? given : choice.start();
        int k = curve == null ? asked.orElseThrow() : curve.chosen();
        if (k > rows) {
            throw InvalidInputException.of("k is %d, and the data has only %s", k, Words.count(rows, "row"));
        }
        Memory.require(64.0 * k * columns, k + " centres of " + Words.count(columns, "column"));
        return new Plan(k, start, curve);
    }

    Clustering bestOfRestarts(Problem problem, int k, double @Nullable [][] start) {

        Clustering best = fitOnce(problem, k, start);
        int restarts = options.find(KMeans.RESTARTS).orElse(isSmall(problem, k) ? SMALL_RESTARTS : 1);
        for (int restart = 1; start == null && restart < restarts; restart++) {
            Clustering other = fitOnce(problem, k, start);
            best = other.inertia() < best.inertia() ? other : best;
        }
        return best;
    }

    Stopping stopping() {
        return new Stopping(options.get(KMeans.MAX_ITERATIONS), options.get(KMeans.TOLERANCE));
    }

    private double @Nullable [][] givenCentres(int columns) {
        Optional<List<List<Double>>> given = options.find(KMeans.CENTRES);
        if (given.isEmpty()) {
            return null;
        }
        double[][] centres = new double[given.get().size()][];
        for (int i = 0; i < centres.length; i++) {
            double[] centre =
                    given.get().get(i).stream().mapToDouble(value -> value).toArray();
            if (centre.length != columns) {
                throw InvalidInputException.of(
                        "centres must have %d values each, and one has %d", columns, centre.length);
            }
            centres[i] = cosine ? Doubles.normalised(centre) : centre;
        }
        if (options.find(KMeans.K).orElse(centres.length) != centres.length) {
            throw InvalidInputException.of("k is %d, and %d centres are given", options.get(KMeans.K), centres.length);
        }
        if (options.find(KMeans.RESTARTS).orElse(1) > 1) {
            throw new InvalidInputException(
                    "restarts from the same given centres would all end alike: drop one of the two");
        }
        return centres;
    }

    private static boolean isSmall(Problem problem, int k) {
        return (double) problem.rows() * k * (problem.columns() + 16) < SMALL_WORK;
    }

    private Clustering fitOnce(Problem problem, int k, double @Nullable [][] given) {
        boolean relocate = options.find(KMeans.RELOCATE).orElse(given == null);
        Stopping stopping = stopping();
        Start start = new Start(options.get(KMeans.SEEDING), relocate, random, context);
        Optional<Integer> batchSize = options.find(KMeans.BATCH_SIZE);
        if (batchSize.isPresent()) {
            double[][] centres = given == null ? start.fromSmallSample(problem, k) : given;
            return new MiniBatch(problem, batchSize.get(), random, context).run(centres, stopping);
        }
        Clustering clustering =
                Lloyd.run(problem, given == null ? start.centres(problem, k) : given, stopping, context);
        if (!relocate) {
            return clustering;
        }
        double leastGain = Start.isOnAllRows(problem, k) ? Relocation.ANY_GAIN : Relocation.FAULTS_ONLY;
        return new Relocation(problem, leastGain, context).improve(clustering, stopping);
    }

    /** Returns the model of the clusters that have rows. Its inertias are given as squared distances. */
    KMeansModel model(
            Plan plan, double[][] centres, int[] sizes, double inertia, List<Double> history, FitReport.Stop stop) {
        int found = centres.length;
        if (found < plan.k) {
            String cause = stop == FitReport.Stop.ITERATION_LIMIT
                    ? "the others were still empty at the last iteration"
                    : "the data has no more distinct " + (cosine ? "directions" : "rows");
            notes.add("There " + (found == 1 ? "is" : "are") + " only " + Words.count(found, "cluster") + ", not "
                    + plan.k + ": " + cause + ".");
        }
        // On the unit sphere, a squared distance is twice 1 - cosine.
        double unit = cosine ? 0.5 : 1;
        List<Double> objective = new ArrayList<>();
        history.forEach(value -> objective.add(unit * value));
        FitReport report = new FitReport("inertia", objective, stop, notes);
        return new KMeansModel(options, report, centres, sizes, unit * inertia, plan.curve);
    }
}
