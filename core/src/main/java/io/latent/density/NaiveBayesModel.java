package io.latent.density;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Scorer;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The classes that {@link NaiveBayes} learnt. A prediction is a place in {@link #classes}, and tables give it by name.
 * A row's score is its log-density, which is low for a row like none of the classes.
 */
public final class NaiveBayesModel extends MatrixModel implements Predictor, Probabilistic, Scorer {
    private final List<String> classes;
    private final GaussianMixtureModel mixture;
    private final double accuracy;

    NaiveBayesModel(
            Options options, FitReport report, List<String> classes, GaussianMixtureModel mixture, double accuracy) {
        super(options, report);
        this.classes = List.copyOf(classes);
        this.mixture = mixture;
        this.accuracy = accuracy;
    }

    public List<String> classes() {
        return classes;
    }

    /** Returns the classes as a mixture, with their priors, means and variances. */
    public GaussianMixtureModel mixture() {
        return mixture;
    }

    /** Returns the share of the fitted rows that it gets right, which flatters what it will do on new ones. */
    public double trainingAccuracy() {
        return accuracy;
    }

    @Override
    public int columns() {
        return mixture.columns();
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        return mixture.predict(data, context);
    }

    @Override
    public Matrix probabilities(Matrix data, Context context) {
        return mixture.probabilities(data, context);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return mixture.score(data, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    /** Gives names as text, unless all are plain whole numbers, which any format can hold. */
    @Override
    public Table labelTable(int[] labels) {
        if (classes.stream().allMatch(name -> name.matches("0|-?[1-9]\\d{0,8}"))) {
            int[] numbers = classes.stream().mapToInt(Integer::parseInt).toArray();
            return Table.of(NumberColumn.of(
                    "predicted",
                    Arrays.stream(labels).map(label -> numbers[label]).toArray()));
        }
        return Table.of(new TextColumn(
                "predicted", Arrays.stream(labels).mapToObj(classes::get).toList()));
    }

    @Override
    public Table table(Matrix result, Output output) {
        return Table.of(
                result, classes.stream().map(name -> "probability_" + name).toList());
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", classes.size());
        figures.put("classes", classes);
        figures.put("priors", Arrays.stream(mixture.weights()).boxed().toList());
        figures.put("training_accuracy", accuracy);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("classes", classes).put("mixture", mixture).put("training-accuracy", accuracy);
    }

    static NaiveBayesModel read(Options options, ModelState state) {
        GaussianMixtureModel mixture = GaussianMixture.ALGORITHM.open(state.nested("mixture"));
        return new NaiveBayesModel(
                options,
                state.report(),
                state.strings("classes", mixture.k()),
                mixture,
                state.number("training-accuracy"));
    }
}
