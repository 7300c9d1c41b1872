package io.latent.prepare;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.model.FitReport;
import io.latent.model.Invertible;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A fitted {@link Pipeline}. It takes tables, and gives a row of results for each row, empty where one was left out. */
public final class PipelineModel extends Model {
    private final PreparationModel preparation;
    private final List<MatrixModel> steps;

    PipelineModel(Options options, PreparationModel preparation, List<MatrixModel> steps) {
        super(options, report(preparation, steps));
        this.preparation = preparation;
        this.steps = List.copyOf(steps);
    }

    /** Joins models that were fitted one after another: each but the last must transform rows for the next. */
    public static PipelineModel of(PreparationModel preparation, List<MatrixModel> steps) {
        steps.subList(0, steps.size() - 1).forEach(Output.TRANSFORM::requireGivenBy);
        return new PipelineModel(Pipeline.DEFAULTS, preparation, steps);
    }

    /** Returns the last step's report, with the notes of every step. */
    private static FitReport report(PreparationModel preparation, List<MatrixModel> steps) {
        List<String> notes = new ArrayList<>(preparation.report().notes());
        for (int i = 0; i < steps.size(); i++) {
            if (i > 0) {
                notes.add("Reduced to " + Words.count(steps.get(i).columns(), "column") + " by "
                        + steps.get(i - 1).algorithm() + ".");
            }
            notes.addAll(steps.get(i).report().notes());
        }
        FitReport last = steps.get(steps.size() - 1).report();
        return new FitReport(last.objectiveName(), last.objective(), last.stop(), notes);
    }

    public PreparationModel preparation() {
        return preparation;
    }

    public List<MatrixModel> steps() {
        return steps;
    }

    /** Returns the last step's model, which takes prepared and reduced rows. */
    public MatrixModel last() {
        return steps.get(steps.size() - 1);
    }

    /** Returns whether the last step takes the used columns as they are, with no scaling, encoding or reduction. */
    public boolean isBare() {
        return steps.size() == 1 && preparation.changesNothing();
    }

    /** Returns the fit's own kind of result, such as clusters. */
    public Table apply(Table table) {
        return apply(table, last().defaultOutput(), Context.defaults());
    }

    /** Returns an output of the last step. A reconstruction comes in the table's own columns and units. */
    public Table apply(Table table, Output output, Context context) {
        return apply(preparation.prepare(table, context), output, context);
    }

    /** Does the same for a table that this model's {@link #preparation} has prepared. */
    public Table apply(Prepared prepared, Output output, Context context) {
        Table result = last().apply(reduce(prepared.matrix(), context), output, context);
        return prepared.spread(output == Output.RECONSTRUCT ? restore(result.toMatrix(), context) : result);
    }

    /** Returns prepared rows as the last step takes them. */
    public Matrix reduce(Matrix prepared, Context context) {
        Matrix data = prepared;
        for (MatrixModel step : steps.subList(0, steps.size() - 1)) {
            data = step.apply(data, Output.TRANSFORM, context).toMatrix();
        }
        return data;
    }

    /** Returns rows such as the last step takes, its centres or samples for instance, in the table's own terms. */
    public Table restore(Matrix reduced, Context context) {
        Matrix data = reduced;
        for (int i = steps.size() - 2; i >= 0; i--) {
            if (!(steps.get(i) instanceof Invertible invertible)) {
                throw InvalidInputException.of(
                        "%s cannot be undone, so rows cannot be rebuilt through it",
                        steps.get(i).algorithm());
            }
            data = invertible.inverseTransform(data, context);
        }
        return preparation.restore(data, context);
    }

    @Override
    public Map<String, Object> figures() {
        return last().figures();
    }

    @Override
    protected void write(ModelState state) {
        state.put("preparation", preparation);
        for (int i = 0; i < steps.size(); i++) {
            state.put("step-" + (i + 1), steps.get(i));
        }
    }

    /** Rebuilds a saved pipeline, with a function that rebuilds a model of any algorithm. */
    public static PipelineModel read(ModelState state, Function<ModelState, Model> open) {
        List<MatrixModel> steps = new ArrayList<>();
        do {
            Model step = open.apply(state.nested("step-" + (steps.size() + 1)));
            state.require(step instanceof MatrixModel, "a step of its pipeline does not take rows");
            steps.add((MatrixModel) step);
        } while (state.has("step-" + (steps.size() + 1)));
        PreparationModel preparation = Preparation.ALGORITHM.open(state.nested("preparation"));
        return new PipelineModel(Pipeline.DEFAULTS.with(state.options()), preparation, steps);
    }
}
