package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.density.Covariance;
import io.latent.density.GaussianSums;
import io.latent.density.Gaussians;
import io.latent.density.internal.Ridge;
import io.latent.kmeans.KMeans;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Where Baum-Welch begins. Restarts differ in kind as well as by chance, since each kind suits other data. */
final class Starts {
    private static final int SAMPLE = 10_000;
    private static final int WINDOW = 5;

    private final Options options;
    private final Sequences data;
    private final Context context;
    private final boolean ordered;
    private final int[] observed;
    private final double[] ridge;

    Starts(Options options, Sequences data, Context context) {
        this.options = options;
        this.data = data;
        this.context = context;
        ordered = options.get(Hmm.TOPOLOGY) == Hmm.Topology.LEFT_TO_RIGHT;
        observed = data.observed() == data.steps()
                ? Sampling.all(data.steps())
                : IntStream.range(0, data.steps())
                        .filter(step -> !data.isMissing(step))
                        .toArray();
        ridge = data.hasSymbols()
                ? new double[0]
                : ridge(data.rows().select(sample(SAMPLE, options.random())), options.get(Hmm.RIDGE));
    }

    static double[] ridge(Matrix rows, double share) {
        return Ridge.of(rows, ones(rows.rows()), share);
    }

    double[] ridge() {
        return ridge;
    }

    double cellsPerState() {
        return (double) options.get(Hmm.COMPONENTS)
                * (double) options.get(Hmm.COVARIANCE).parameters(1, ridge.length);
    }

    private int[] sample(int size, SplittableRandom random) {
        return Arrays.stream(Sampling.uniformly(observed.length, size, random))
                .map(pick -> observed[pick])
                .toArray();
    }

    Parameters draw(int k, int restart, SplittableRandom random) {
        double[] start = ordered ? new double[k] : ones(k);
        start[0] = 1;
        // Symbols often take turns, as vowels and consonants do; regimes persist.
        boolean sticky = !data.hasSymbols() || restart % 2 == 1;
        double[][] transitions = new double[k][k];
        for (int from = 0; from < k; from++) {
            for (int to = 0; to < k; to++) {
                double weight =
                        (data.hasSymbols() ? 0.01 + random.nextExponential() : 1) + (sticky && to == from ? 4 * k : 0);
                transitions[from][to] = ordered ? (to == from ? 4 : to == from + 1 ? 1 : 0) : weight;
            }
            transitions[from] = Chances.of(transitions[from], 0);
        }
        return new Parameters(
                Chances.of(start, 0),
                transitions,
                data.hasSymbols() ? symbols(k, random) : gaussians(k, restart, random));
    }

    /** Returns the state of a step if its sequence were cut into k equal parts. */
    private int part(int step, int k) {
        int sequence = data.sequenceOf(step);
        return (int) ((long) (step - data.start(sequence)) * k / data.length(sequence));
    }

    private Emissions symbols(int k, SplittableRandom random) {
        Categories symbols = data.symbols();
        double[][] counts = new double[ordered ? k : 1][symbols.names().size()];
        for (int step : observed) {
            counts[ordered ? part(step, k) : 0][symbols.codes()[step]]++;
        }
        double[][] chances = new double[k][];
        for (int state = 0; state < k; state++) {
            chances[state] = Chances.of(
                    Arrays.stream(counts[ordered ? state : 0])
                            .map(count -> (count + 0.1)
                                    * (ordered ? 1 + random.nextDouble() : 0.01 + random.nextExponential()))
                            .toArray(),
                    0);
        }
        return new SymbolEmissions(new Alphabet(symbols.names()), chances, null);
    }

    private Emissions gaussians(int k, int restart, SplittableRandom random) {
        int each = options.get(Hmm.COMPONENTS);
        int[] steps = sample((int) Math.min(observed.length, Math.max(SAMPLE, 100L * k * each)), random);
        Matrix rows = data.rows().select(steps);
        int[] states = ordered
                ? Arrays.stream(steps)
                        .map(step -> part(restart == 0 ? step : nudged(step, k, random), k))
                        .toArray()
                : clusters(
                        restart % 2 == 0 ? standardised(rows) : standardised(surroundings(steps, restart % 4 == 1)),
                        k,
                        random);
        int[] labels = states.clone();
        for (int state = 0; state < k && each > 1; state++) {
            int own = state;
            int[] members = IntStream.range(0, steps.length)
                    .filter(row -> states[row] == own)
                    .toArray();
            int[] parts = members.length == 0 ? members : clusters(standardised(rows.select(members)), each, random);
            for (int member = 0; member < members.length; member++) {
                labels[members[member]] = state * each + parts[member];
            }
        }
        double[][] weights = new double[k][];
        Arrays.fill(weights, Chances.of(ones(each), 0));
        return new GaussianEmissions(
                ofLabels(options.get(Hmm.COVARIANCE), rows, labels, k * each, ridge, context), weights);
    }

    private int nudged(int step, int k, SplittableRandom random) {
        int sequence = data.sequenceOf(step);
        int reach = data.length(sequence) / k + 1;
        return Math.max(
                data.start(sequence), Math.min(data.end(sequence) - 1, step + random.nextInt(-reach, reach + 1)));
    }

    /** Returns how much each column varies around each step, or its level there. A lone value shows neither. */
    private Matrix surroundings(int[] steps, boolean spread) {
        DoubleMatrix features = DoubleMatrix.zeros(steps.length, ridge.length);
        for (int row = 0; row < steps.length; row++) {
            int sequence = data.sequenceOf(steps[row]);
            Matrix window = data.rows()
                    .select(IntStream.range(
                                    Math.max(data.start(sequence), steps[row] - WINDOW),
                                    Math.min(data.end(sequence), steps[row] + WINDOW + 1))
                            .filter(step -> !data.isMissing(step))
                            .toArray());
            double[] means = means(window);
            features.setRow(row, spread ? deviations(window, means) : means);
        }
        return features;
    }

    private static double[] means(Matrix rows) {
        double[] means = new double[rows.columns()];
        for (int row = 0; row < rows.rows(); row++) {
            Doubles.addScaled(1.0 / rows.rows(), rows.row(row), means);
        }
        return means;
    }

    private static double[] deviations(Matrix rows, double[] means) {
        double[] deviations = new double[means.length];
        for (int row = 0; row < rows.rows(); row++) {
            for (int column = 0; column < means.length; column++) {
                deviations[column] += Math.abs(rows.get(row, column) - means[column]) / rows.rows();
            }
        }
        return deviations;
    }

    private static Matrix standardised(Matrix rows) {
        double[] means = means(rows);
        double[] deviations = deviations(rows, means);
        FloatMatrix scaled = FloatMatrix.zeros(rows.rows(), rows.columns());
        for (int row = 0; row < rows.rows(); row++) {
            for (int column = 0; column < means.length; column++) {
                scaled.set(
                        row,
                        column,
                        deviations[column] > 0 ? (rows.get(row, column) - means[column]) / deviations[column] : 0);
            }
        }
        return scaled;
    }

    private int[] clusters(Matrix rows, int k, SplittableRandom random) {
        return KMeans.of(Math.min(k, rows.rows()))
                .restarts(1)
                .tolerance(1e-3)
                .seed(random.nextLong())
                .fit(rows, context)
                .predict(rows, context);
    }

    /** Returns the Gaussian of each label's rows. A label with none sits on the first row. */
    static Gaussians ofLabels(Covariance shape, Matrix rows, int[] labels, int count, double[] ridge, Context context) {
        int[] members = new int[count];
        for (int row = 0; row < labels.length; row++) {
            members[labels[row]] = row;
        }
        return GaussianSums.ofLabels(
                shape, rows, ones(labels.length), labels, rows.select(members).toArray(), ridge, context);
    }

    static double[] ones(int count) {
        double[] ones = new double[count];
        Arrays.fill(ones, 1);
        return ones;
    }
}
