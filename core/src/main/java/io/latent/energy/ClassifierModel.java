package io.latent.energy;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.GapTolerant;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Losses;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A fitted {@link Classifier}. It predicts a place in its list of classes, and its tables show the class's name. */
public final class ClassifierModel extends MatrixModel implements Predictor, Probabilistic, GapTolerant {
    private final Cells cells;
    private final Network network;
    private final List<String> classes;

    ClassifierModel(Options options, FitReport report, Cells cells, Network network, List<String> classes) {
        super(options, report);
        this.cells = cells;
        this.network = network;
        this.classes = classes;
    }

    public List<String> classes() {
        return classes;
    }

    @Override
    public int columns() {
        return cells.columns();
    }

    @Override
    public Matrix probabilities(Matrix data, Context context) {
        FloatMatrix result = Inference.outputs(cells, network, classes.size(), data, context);
        for (int row = 0; row < result.rows(); row++) {
            Losses.normalise(result.block(row), result.offset(row), classes.size());
        }
        return result;
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        Matrix probabilities = probabilities(data, context);
        return IntStream.range(0, data.rows())
                .map(row -> Doubles.argMax(probabilities.row(row)))
                .toArray();
    }

    /** Returns a column of the classes' names, as numbers if they all are plain whole numbers. */
    @Override
    public Table labelTable(int[] labels) {
        List<String> names = Arrays.stream(labels).mapToObj(classes::get).toList();
        return Table.of(
                classes.stream().allMatch(name -> name.matches("0|-?[1-9]\\d{0,8}"))
                        ? NumberColumn.of(
                                "class",
                                names.stream().mapToInt(Integer::parseInt).toArray())
                        : new TextColumn("class", names));
    }

    @Override
    public Table table(Matrix result, Output output) {
        return Table.of(
                result, classes.stream().map(name -> "probability_" + name).toList());
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", classes.size());
        figures.put("classes", classes);
        figures.put("training_loss", Training.lastLoss(report()));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        cells.write(state, "");
        network.write(state, "network");
        state.put("classes", classes);
    }

    static ClassifierModel read(Options options, ModelState state) {
        Cells cells = Cells.read(state, "");
        Network network = Network.read(state, "network", cells.columns(), false);
        return new ClassifierModel(
                options, state.report(), cells, network, state.strings("classes", network.outputs()));
    }
}
