package io.latent.prepare;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.UnknownLabels;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.GapTolerant;
import io.latent.model.MatrixModel;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Preparation}, any number of reductions and a last model, fitted on a table and then saved and applied as one.
 * Each step keeps its own seed.
 */
public final class Pipeline extends Estimator<Table, PipelineModel, Pipeline> {
    /** The name under which a pipeline is saved. */
    public static final String NAME = "pipeline";

    /** The column of row weights, for a last step that is {@link Weighted}. */
    public static final Option<String> WEIGHTS =
            Option.of("weights", OptionType.COLUMN, "Column of row weights").byDefault("");

    /** The column of known classes, for a last step that learns from {@link Labelled} rows. */
    public static final Option<String> TARGET = Option.of("target", OptionType.COLUMN, "Column of the classes to learn")
            .byDefault("");

    static final Options DEFAULTS = Options.of(NAME, List.of(WEIGHTS, TARGET));

    private final Preparation preparation;
    private final List<Estimator<Matrix, ?, ?>> steps;
    private final @Nullable Estimator<Labelled, ?, ?> classifier;

    private Pipeline(
            Options options,
            Preparation preparation,
            List<Estimator<Matrix, ?, ?>> steps,
            @Nullable Estimator<Labelled, ?, ?> classifier) {
        super(options);
        this.preparation = preparation;
        this.steps = List.copyOf(steps);
        this.classifier = classifier;
    }

    /** Starts a pipeline, which needs a step before it can be fitted. */
    public static Pipeline of(Preparation preparation) {
        return new Pipeline(DEFAULTS, preparation, List.of(), null);
    }

    public static Pipeline of(Preparation preparation, Estimator<Matrix, ?, ?> step) {
        return of(preparation).then(step);
    }

    /** Returns a pipeline that feeds this one's last step, which must transform rows, into another. */
    public Pipeline then(Estimator<Matrix, ?, ?> step) {
        requireOpenEnd();
        List<Estimator<Matrix, ?, ?>> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Pipeline(options(), preparation, longer, null);
    }

    /** Returns a pipeline that ends in a classifier. It learns the classes in a column, which no other step sees. */
    public Pipeline then(Estimator<Labelled, ?, ?> last, String target) {
        requireOpenEnd();
        if (target.isEmpty()) {
            throw InvalidInputException.of(
                    "%s needs a target: the column of the classes to learn",
                    last.options().algorithm());
        }
        return new Pipeline(options().with(TARGET, target), preparation, steps, last);
    }

    private void requireOpenEnd() {
        if (classifier != null) {
            throw new InvalidInputException("a classifier ends a pipeline, and no step can follow it");
        }
    }

    /** Takes the last step's row weights from a column, which is then not used otherwise. */
    public Pipeline weights(String column) {
        return with(WEIGHTS, column);
    }

    @Override
    public Fitted<PipelineModel> fitted(Table table, Context context) {
        return fitted(table, prepare(table, context), context);
    }

    /** Fits only the preparation, and returns the table as the first step takes it. */
    public Prepared prepare(Table table, Context context) {
        requireLastStep();
        String[] reserved = Stream.of(WEIGHTS, TARGET)
                .map(options()::get)
                .filter(name -> !name.isEmpty())
                .toArray(String[]::new);
        boolean toleratesGaps = (steps.isEmpty() ? classifier : steps.get(0)) instanceof GapTolerant;
        return preparation.ignore(reserved).prepare(table, toleratesGaps, context);
    }

    /** Fits the steps on what {@link #prepare} made of the table, for a caller that needs the prepared rows too. */
    public Fitted<PipelineModel> fitted(Table table, Prepared prepared, Context context) {
        if (prepared.matrix().rows() == 0) {
            throw new InvalidInputException("no row is left to fit on. " + String.join(" ", prepared.notes()));
        }
        List<MatrixModel> models = new ArrayList<>();
        Matrix data = prepared.matrix();
        for (Estimator<Matrix, ?, ?> step : classifier == null ? steps.subList(0, steps.size() - 1) : steps) {
            Fitted<?> fitted = step.fitted(data, context);
            MatrixModel model = (MatrixModel) fitted.model();
            data = (model.defaultOutput() == Output.TRANSFORM
                            ? fitted.result()
                            : model.apply(data, Output.TRANSFORM, context))
                    .toMatrix();
            models.add(model);
        }
        Fitted<?> last = fitLast(data, table, prepared, context);
        models.add((MatrixModel) last.model());
        return new Fitted<>(
                new PipelineModel(options(), prepared.model(), models), () -> prepared.spread(last.result()));
    }

    private void requireLastStep() {
        if (classifier == null && steps.isEmpty()) {
            throw new InvalidInputException("the pipeline has no step to fit");
        }
        Estimator<?, ?, ?> last = classifier == null ? steps.get(steps.size() - 1) : classifier;
        if (!options().get(WEIGHTS).isEmpty() && !(last instanceof Weighted)) {
            throw InvalidInputException.of(
                    "%s takes no row weights", last.options().algorithm());
        }
    }

    private Fitted<?> fitLast(Matrix data, Table table, Prepared prepared, Context context) {
        if (classifier != null) {
            Categories classes = Categories.of(
                    prepared.keptOf(UnknownLabels.emptied(table.column(options().get(TARGET)))));
            return classifier.fitted(new Labelled(data, classes), context);
        }
        Estimator<Matrix, ?, ?> last = steps.get(steps.size() - 1);
        String column = options().get(WEIGHTS);
        return !column.isEmpty() && last instanceof Weighted<?> weighted
                ? weighted.fitted(data, ((NumberColumn) prepared.keptOf(table.numbers(column))).toArray(), context)
                : last.fitted(data, context);
    }

    @Override
    protected Pipeline copy(Options options) {
        return new Pipeline(options, preparation, steps, classifier);
    }
}
