package io.latent.energy;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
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
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A fitted {@link Dbn}. A row's transform is the top layer's probabilities, and its score is the squared error of its
 * reconstruction, in scaled units. Fine-tuning changes those. Samples always come from the RBMs as they were trained.
 */
public final class DbnModel extends MatrixModel implements Invertible, Scorer, Sampler, GapTolerant {
    private final List<Machine> machines;
    private final Codec codec;

    DbnModel(Options options, FitReport report, List<Machine> machines, Codec codec) {
        super(options, report);
        this.machines = List.copyOf(machines);
        this.codec = codec;
    }

    /** Returns the number of hidden units in each layer, from the data up. */
    public List<Integer> layers() {
        return codec.encoder().widths();
    }

    /** Returns a copy of the weights of one layer's RBM, from 0, with a row for each unit below. */
    public Matrix weights(int layer) {
        return FloatMatrix.copyOf(machines.get(layer).weights());
    }

    Codec codec() {
        return codec;
    }

    /** Returns the rows as the first layer takes them: themselves, unless their cells are binarised. */
    static Matrix asSeen(Options options, VisibleUnits visible, Matrix data, Context context) {
        if (!options.get(Rbm.BINARISE)) {
            return data;
        }
        visible.requireUsable(data, context);
        DenseMatrix rounded = visible.newMatrix(data.rows(), context);
        Tile cells = Tile.zeros(1, visible.units());
        for (int row = 0; row < data.rows(); row++) {
            visible.load(data, row, cells, 0);
            visible.restore(cells, 0, rounded, row);
        }
        return rounded;
    }

    @Override
    public int columns() {
        return codec.cells().columns();
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return codec.encode(asSeen(options(), machines.get(0).visible(), data, context), context);
    }

    @Override
    public Matrix inverseTransform(Matrix probabilities, Context context) {
        return codec.decode(probabilities, context);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return codec.errors(asSeen(options(), machines.get(0).visible(), data, context), context);
    }

    /** Runs Gibbs chains in the top RBM, and draws each layer below from the one above it. */
    @Override
    public Matrix sample(int count, long seed, Context context) {
        Matrix states =
                machines.get(machines.size() - 1).sample(count, options().get(Rbm.BURN_IN), seed, context);
        SplittableRandom seeds = new SplittableRandom(seed);
        for (int layer = machines.size() - 2; layer >= 0; layer--) {
            Machine machine = machines.get(layer);
            FloatMatrix above = (FloatMatrix) states;
            long layerSeed = seeds.nextLong();
            states = machine.generate(count, context, (chains, from, to) -> {
                chains.expectVisible(above.tile(from, to), 0, to - from);
                chains.drawVisible(to - from, Machine.randomFor(layerSeed, from));
            });
        }
        return states;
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
        figures.put("k", codec.codeWidth());
        figures.put("layers", layers());
        figures.put("visible", OptionType.word(machines.get(0).visible().kind()));
        figures.put(isFineTuned() ? "training_loss" : "top_reconstruction_error", Training.lastLoss(report()));
        return figures;
    }

    private boolean isFineTuned() {
        return options().get(Dbn.FINE_TUNE) > 0;
    }

    @Override
    protected void write(ModelState state) {
        for (int layer = 0; layer < machines.size(); layer++) {
            machines.get(layer).write(state, prefix(layer));
        }
        if (isFineTuned()) {
            codec.write(state);
        }
    }

    private static String prefix(int layer) {
        return "rbm-" + (layer + 1) + "-";
    }

    static DbnModel read(Options options, ModelState state) {
        List<Machine> machines = new ArrayList<>(List.of(Machine.read(options, state, prefix(0))));
        state.require(machines.get(0).visible() instanceof CellUnits, "its first layer is categorical");
        while (state.has(prefix(machines.size()) + "weights")) {
            Machine machine = Machine.read(options, state, prefix(machines.size()));
            state.require(
                    machine.visible() instanceof BernoulliUnits
                            && machine.visible().units()
                                    == machines.get(machines.size() - 1).hidden(),
                    "its layers do not fit each other");
            machines.add(machine);
        }
        Codec codec = options.get(Dbn.FINE_TUNE) > 0 ? Codec.read(state, 1) : Dbn.unroll(machines);
        return new DbnModel(options, state.report(), machines, codec);
    }
}
