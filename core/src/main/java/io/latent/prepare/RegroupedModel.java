package io.latent.prepare;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A clustering whose clusters were afterwards joined, split or numbered anew. A first model labels each row, and its label
 * is looked up in a table of numbers. A cluster that was split has a model of its own, whose label is added to the
 * cluster's number. A row that either model leaves out gets -1. It costs one prediction for each level of splits.
 */
public final class RegroupedModel extends MatrixModel implements Predictor {
    /** The name under which it is saved. */
    public static final String NAME = "groups";

    private static final Options NO_OPTIONS = Options.of(NAME, List.of());

    private final MatrixModel first;
    private final int[] numbers;
    private final Map<Integer, MatrixModel> splits;
    private final int k;

    private RegroupedModel(MatrixModel first, int[] numbers, Map<Integer, MatrixModel> splits) {
        super(NO_OPTIONS, FitReport.solved(List.of()));
        this.first = first;
        this.numbers = numbers.clone();
        this.splits = new TreeMap<>(splits);
        k = IntStream.range(0, numbers.length)
                .map(label -> numbers[label] + (splits.containsKey(label) ? clusters(splits.get(label)) : 1))
                .max()
                .orElse(0);
    }

    /** Gives each of a model's clusters a new number from 0. Clusters that get the same number are joined. */
    public static RegroupedModel renumbering(MatrixModel model, int[] numbers) {
        if (numbers.length != clusters(model) || Arrays.stream(numbers).anyMatch(number -> number < 0)) {
            throw InvalidInputException.of("each of %s needs a number from 0", Words.count(clusters(model), "cluster"));
        }
        return new RegroupedModel(model, numbers, Map.of());
    }

    /** Splits some of a model's clusters, each by a model of the same columns, and numbers all the parts in order. */
    public static RegroupedModel splitting(MatrixModel model, Map<Integer, MatrixModel> splits) {
        int[] numbers = new int[clusters(model)];
        for (int label = 1; label < numbers.length; label++) {
            MatrixModel before = splits.get(label - 1);
            numbers[label] = numbers[label - 1] + (before == null ? 1 : clusters(before));
        }
        return new RegroupedModel(model, numbers, splits);
    }

    private static int clusters(Model model) {
        if (model instanceof Predictor && model.figures().get("k") instanceof Integer count) {
            return count;
        }
        throw InvalidInputException.of("a %s model has no clusters to regroup", model.algorithm());
    }

    public int k() {
        return k;
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        int[] coarse = ((Predictor) first).predict(data, context);
        int[] labels = Arrays.stream(coarse)
                .map(label -> label < 0 ? -1 : numbers[label])
                .toArray();
        splits.forEach((label, split) -> {
            int[] members = IntStream.range(0, coarse.length)
                    .filter(row -> coarse[row] == label)
                    .toArray();
            int[] parts = members.length == 0 ? members : ((Predictor) split).predict(data.select(members), context);
            for (int i = 0; i < members.length; i++) {
                labels[members[i]] = parts[i] < 0 ? -1 : labels[members[i]] + parts[i];
            }
        });
        return labels;
    }

    @Override
    public int columns() {
        return first.columns();
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    public Map<String, Object> figures() {
        return Map.of("k", k);
    }

    @Override
    protected void write(ModelState state) {
        state.put("first", first).put("numbers", numbers);
        splits.forEach((label, split) -> state.put("split-" + label, split));
    }

    /** Rebuilds a saved one, with a function that rebuilds a model of any algorithm. */
    public static RegroupedModel read(ModelState state, Function<ModelState, Model> open) {
        MatrixModel first = part(state, "first", open);
        int[] numbers = state.indices("numbers", clusters(first), 1 << 30);
        Map<Integer, MatrixModel> splits = new TreeMap<>();
        for (int label = 0; label < numbers.length; label++) {
            if (state.has("split-" + label)) {
                splits.put(label, part(state, "split-" + label, open));
            }
        }
        return new RegroupedModel(first, numbers, splits);
    }

    private static MatrixModel part(ModelState state, String name, Function<ModelState, Model> open) {
        Model part = open.apply(state.nested(name));
        state.require(part instanceof MatrixModel, "a part of its grouping does not take rows");
        return (MatrixModel) part;
    }
}
