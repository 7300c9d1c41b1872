package io.latent.sequence;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.TextColumn;
import io.latent.model.Em;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A fitted {@link SequenceClassifier}: P(class | sequence) is in proportion to P(class) P(sequence | class). */
public final class SequenceClassifierModel extends SequenceModel {
    private final List<String> classes;
    private final double[] priors;
    private final List<SequenceModel> models;

    SequenceClassifierModel(
            Options options,
            FitReport report,
            TableLayout layout,
            List<String> classes,
            double[] priors,
            List<SequenceModel> models) {
        super(options, report, layout);
        this.classes = classes;
        this.priors = priors;
        this.models = List.copyOf(models);
    }

    public List<String> classes() {
        return classes;
    }

    public double[] priors() {
        return priors.clone();
    }

    /** Returns the model of each class. */
    public List<SequenceModel> models() {
        return models;
    }

    @Override
    public List<String> symbols() {
        return models.get(0).symbols();
    }

    private double[][] logJoint(Sequences data, Context context) {
        double[][] joint = new double[data.count()][priors.length];
        for (int c = 0; c < priors.length; c++) {
            double[] scores = models.get(c).score(data, context);
            for (int sequence = 0; sequence < scores.length; sequence++) {
                joint[sequence][c] = Math.log(priors[c]) + scores[sequence];
            }
        }
        return joint;
    }

    @Override
    public double[] score(Sequences data, Context context) {
        return Arrays.stream(logJoint(data, context))
                .mapToDouble(logs -> Chances.logSum(logs, 0, logs.length))
                .toArray();
    }

    /** Returns the chance of each class, for each sequence. */
    @Override
    public Matrix probabilities(Sequences data, Context context) {
        double[][] joint = logJoint(data, context);
        DoubleMatrix chances = DoubleMatrix.zeros(joint.length, priors.length);
        for (int sequence = 0; sequence < joint.length; sequence++) {
            if (Em.normalise(joint[sequence], 0, priors.length) == Double.NEGATIVE_INFINITY) {
                throw impossible(sequence);
            }
            chances.setRow(sequence, joint[sequence]);
        }
        return chances;
    }

    /** Returns the likeliest class of each sequence. */
    public List<String> predict(Sequences data) {
        return likeliest(probabilities(data, Context.defaults()));
    }

    @Override
    List<String> outcomes() {
        return classes;
    }

    @Override
    Column predictions(Sequences data, Context context) {
        return new TextColumn("class", likeliest(probabilities(data, context)));
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("classes", classes);
        figures.put("model", models.get(0).algorithm());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("classes", classes).put("priors", priors);
        for (int c = 0; c < priors.length; c++) {
            state.put("class-" + c, models.get(c));
        }
        layout().write(state);
    }

    static SequenceClassifierModel read(Options options, ModelState state) {
        List<String> classes = state.strings("classes", ModelState.ANY);
        List<SequenceModel> models = new ArrayList<>();
        for (int c = 0; c < classes.size(); c++) {
            ModelState nested = state.nested("class-" + c);
            models.add(
                    nested.algorithm().equals(Markov.ALGORITHM.name())
                            ? Markov.ALGORITHM.open(nested)
                            : Hmm.ALGORITHM.open(nested));
        }
        double[] priors = Chances.checked(state.doubles("priors", classes.size()), classes.size(), "the priors");
        return new SequenceClassifierModel(options, state.report(), TableLayout.read(state), classes, priors, models);
    }
}
