package io.latent.energy;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.model.FitReport;
import io.latent.model.GapTolerant;
import io.latent.model.Invertible;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A fitted {@link Rbm}. A row's transform is its hidden units' probabilities, and its reconstruction is the visible means
 * that those give, or the likeliest categories, for its missing cells too. Its score is minus its free energy: the
 * log-likelihood plus a constant, which is taken off if the fit found the partition function. Rows with different gaps have
 * different constants, so their scores do not compare.
 */
public final class RbmModel extends MatrixModel implements Invertible, Scorer, Sampler, GapTolerant {
    private static final double MOST_EXACT_TERMS = 3e7;
    private static final int CHAINS = 96;
    private static final int TEMPERATURES = 5_000;

    private final Machine machine;
    private final Map<String, Double> assessment;

    RbmModel(Options options, FitReport report, Machine machine, Map<String, Double> assessment) {
        super(options, report);
        this.machine = machine;
        this.assessment = assessment;
    }

    /** Returns the number of hidden units. */
    public int k() {
        return machine.hidden();
    }

    public Rbm.Visible visible() {
        return machine.visible().kind();
    }

    /** Returns a copy of the weights, with a row for each visible unit and a column for each hidden one. */
    public Matrix weights() {
        return FloatMatrix.copyOf(machine.weights());
    }

    /** Returns b in the energy -b.v - c.h - v'Wh, where v is a row's units as the machine sees them. */
    public double[] visibleBias() {
        return Machine.widened(machine.visibleBias());
    }

    /** Returns c in that energy. */
    public double[] hiddenBias() {
        return machine.plainHiddenBias();
    }

    @Override
    public int columns() {
        return machine.visible().columns();
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return machine.infer(data, context);
    }

    @Override
    public Matrix inverseTransform(Matrix hidden, Context context) {
        hidden.requireUsable(k(), context);
        Cells plain = Cells.uniform(k(), 0, 1);
        return machine.generate(hidden.rows(), context, (chains, from, to) -> {
            for (int row = from; row < to; row++) {
                plain.load(hidden, row, chains.work, row - from);
            }
            chains.expectVisible(chains.work, 0, to - from);
        });
    }

    /** Returns each row's free energy: -ln of the sum of exp(-energy) over the hidden states, in the data's units. */
    public double[] freeEnergy(Matrix data, Context context) {
        double[] energies = new double[data.rows()];
        Chains.forEachBlock(machine, data, context, (chains, from, to) -> {
            chains.infer(0, to - from);
            for (int row = from; row < to; row++) {
                energies[row] = -chains.logWeight(row - from);
            }
        });
        return energies;
    }

    @Override
    public double[] score(Matrix data, Context context) {
        double constant = assessment.getOrDefault(RbmAssessment.LOG_PARTITION, 0.0);
        double[] scores = freeEnergy(data, context);
        Arrays.setAll(scores, row -> machine.visible().logTails(data, row) - scores[row] - constant);
        return scores;
    }

    /**
     * Returns each row's sum, over its observed cells, of ln p(cell | the others). Bernoulli cells are rounded first, and a
     * Gaussian cell's conditional is integrated numerically. A row costs about units x k exponentials.
     */
    public double[] pseudoLikelihood(Matrix data, Context context) {
        return PseudoLikelihood.of(machine, data, context);
    }

    /** Returns the partition function: exact if that takes a second or so, and otherwise by annealing. */
    public Partition partition(Context context) {
        return Partition.exactCost(machine) <= MOST_EXACT_TERMS
                ? exactPartition(context)
                : annealedPartition(CHAINS, TEMPERATURES, options().get(Options.SEED), context);
    }

    /** Enumerates the hidden states, or the Bernoulli visible ones, of which there may be 2^24. */
    public Partition exactPartition(Context context) {
        return Partition.exactly(machine, context);
    }

    /** Estimates it by annealed importance sampling. Too few temperatures give too low a value, not a wide error. */
    public Partition annealedPartition(int chains, int temperatures, long seed, Context context) {
        return Partition.annealed(machine, chains, temperatures, seed, context);
    }

    /** Runs a Gibbs chain for each sample, from independent units that match the data. */
    @Override
    public Matrix sample(int count, long seed, Context context) {
        return machine.sample(count, options().get(Rbm.BURN_IN), seed, context);
    }

    /** Returns the rows after so many steps of block Gibbs sampling. Their missing cells are drawn too. */
    public Matrix gibbs(Matrix start, int steps, long seed, Context context) {
        if (steps < 1) {
            throw InvalidInputException.of("steps must be 1 or more, not %d", steps);
        }
        machine.visible().requireUsable(start, context);
        return machine.generate(start.rows(), context, (chains, from, to) -> {
            for (int row = from; row < to; row++) {
                machine.visible().load(start, row, chains.visible, row - from);
            }
            chains.run(to - from, steps, Machine.randomFor(seed, from), context);
        });
    }

    /** Returns a categorical column's values, in rising order. */
    public double[] levels(int column) {
        return categories().levels(column);
    }

    /** Returns the hidden probabilities of a row whose stored entries are its only observed cells, in entries x k time. */
    public float[] hiddenOfObserved(SparseMatrix observed, int row) {
        if (observed.columns() != columns()) {
            throw InvalidInputException.of("the model takes %d columns, not %d", columns(), observed.columns());
        }
        float[] hidden = new float[k()];
        ObservedDivergence.infer(machine, categories(), observed, row, hidden, 0);
        return hidden;
    }

    /** Returns the probability of each of a column's {@link #levels}, given hidden probabilities. */
    public float[] levelProbabilities(float[] hidden, int column) {
        float[] probabilities =
                new float[categories().firstUnit(column + 1) - categories().firstUnit(column)];
        ObservedDivergence.predict(machine, column, hidden, 0, probabilities, 0);
        return probabilities;
    }

    private CategoricalUnits categories() {
        if (machine.visible() instanceof CategoricalUnits categories) {
            return categories;
        }
        throw InvalidInputException.of("this takes categorical units, not %s", OptionType.word(visible()));
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.TRANSFORM ? "hidden" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("visible", OptionType.word(visible()));
        figures.put("reconstruction_error", Training.lastLoss(report()));
        figures.putAll(assessment);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        machine.write(state, "");
        state.put("figure-names", List.copyOf(assessment.keySet()))
                .put(
                        "figures",
                        assessment.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray());
    }

    static RbmModel read(Options options, ModelState state) {
        List<String> names = state.strings("figure-names", ModelState.ANY);
        double[] values = state.doubles("figures", names.size());
        Map<String, Double> figures = new LinkedHashMap<>();
        IntStream.range(0, values.length).forEach(i -> figures.put(names.get(i), values[i]));
        return new RbmModel(options, state.report(), Machine.read(options, state, ""), figures);
    }
}
