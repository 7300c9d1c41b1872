package io.latent.prepare;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@link Preparation}, any number of reductions and a last model, fitted on a table and then saved and applied as one.
 * Each step keeps its own seed.
 */
public final class Pipeline extends Estimator<Table, PipelineModel, Pipeline> {
    /** The name under which a pipeline is saved. */
    public static final String NAME = "pipeline";

    /** The column of row weights, for a last step that is {@link Weighted}. */
    public static final Option<String> WEIGHTS =
            Option.of("weights", OptionType.TEXT, "Column of row weights").byDefault("");

    static final Options DEFAULTS = Options.of(NAME, List.of(WEIGHTS));

    private final Preparation preparation;
    private final List<Estimator<Matrix, ?, ?>> steps;

    private Pipeline(Options options, Preparation preparation, List<Estimator<Matrix, ?, ?>> steps) {
        super(options);
        this.preparation = preparation;
        this.steps = List.copyOf(steps);
    }

    public static Pipeline of(Preparation preparation, Estimator<Matrix, ?, ?> step) {
        return new Pipeline(DEFAULTS, preparation, List.of(step));
    }

    /** Returns a pipeline that feeds this one's last step, which must transform rows, into another. */
    public Pipeline then(Estimator<Matrix, ?, ?> step) {
        List<Estimator<Matrix, ?, ?>> longer = new ArrayList<>(steps);
        longer.add(step);
        return new Pipeline(options(), preparation, longer);
    }

    /** Takes the last step's row weights from a column, which is then not used otherwise. */
    public Pipeline weights(String column) {
        return with(WEIGHTS, column);
    }

    @Override
    public Fitted<PipelineModel> fitted(Table table, Context context) {
        String weights = options().get(WEIGHTS);
        Prepared prepared = (weights.isEmpty() ? preparation : preparation.ignore(weights)).prepare(table, context);
        if (prepared.matrix().rows() == 0) {
            throw new InvalidInputException("no row is left to fit on. " + String.join(" ", prepared.notes()));
        }
        List<MatrixModel> models = new ArrayList<>();
        Matrix data = prepared.matrix();
        for (Estimator<Matrix, ?, ?> step : steps.subList(0, steps.size() - 1)) {
            MatrixModel model = (MatrixModel) step.fit(data, context);
            data = model.apply(data, Output.TRANSFORM, context).toMatrix();
            models.add(model);
        }
        Fitted<?> last = fitLast(data, table, prepared, context);
        models.add((MatrixModel) last.model());
        return new Fitted<>(
                new PipelineModel(options(), prepared.model(), models), () -> prepared.spread(last.result()));
    }

    private Fitted<?> fitLast(Matrix data, Table table, Prepared prepared, Context context) {
        Estimator<Matrix, ?, ?> last = steps.get(steps.size() - 1);
        String column = options().get(WEIGHTS);
        if (column.isEmpty()) {
            return last.fitted(data, context);
        }
        if (!(last instanceof Weighted<?> weighted)) {
            throw InvalidInputException.of(
                    "%s takes no row weights", last.options().algorithm());
        }
        return weighted.fitted(data, ((NumberColumn) prepared.keptOf(table.numbers(column))).toArray(), context);
    }

    @Override
    protected Pipeline copy(Options options) {
        return new Pipeline(options, preparation, steps);
    }
}
