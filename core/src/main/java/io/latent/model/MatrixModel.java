package io.latent.model;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;

/** A model of the rows of a matrix. The interfaces that it implements say what it can do with new rows. */
public abstract class MatrixModel extends Model {
    protected MatrixModel(Options options, FitReport report) {
        super(options, report);
    }

    /** Returns the number of columns that it was fitted on. */
    public abstract int columns();

    /** Returns what the fit's own result is. */
    public abstract Output defaultOutput();

    /** Returns what it can give. */
    public final List<Output> outputs() {
        return Arrays.stream(Output.values())
                .filter(output -> output.isGivenBy(this))
                .toList();
    }

    /** Returns one of its outputs as named columns, a row for each row of the data. */
    public final Table apply(Matrix data, Output output, Context context) {
        output.requireGivenBy(this);
        return switch (output) {
            case PREDICT -> labelTable(((Predictor) this).predict(data, context));
            case PROBABILITIES -> table(((Probabilistic) this).probabilities(data, context), output);
            case TRANSFORM -> table(((Transformer) this).transform(data, context), output);
            case RECONSTRUCT -> Table.of(((Reconstructor) this).reconstruct(data, context));
            case SCORE -> Table.of(NumberColumn.of(resultName(output), ((Scorer) this).score(data, context)));
        };
    }

    /** Returns predicted labels as the column that {@link #apply} gives. */
    public Table labelTable(int[] labels) {
        return Table.of(NumberColumn.of(resultName(Output.PREDICT), labels));
    }

    /** Returns probabilities or transformed rows as the columns that {@link #apply} gives. */
    public Table table(Matrix result, Output output) {
        // Probabilities are numbered as the labels are, from 0.
        int first = output == Output.PROBABILITIES ? 0 : 1;
        return Table.of(result, Table.numbered(resultName(output), first, result.columns()));
    }

    /** Returns the name of an output's column, or what its numbered columns start with. */
    protected String resultName(Output output) {
        return switch (output) {
            case PREDICT -> "cluster";
            case PROBABILITIES -> "probability";
            case SCORE -> "score";
            case TRANSFORM, RECONSTRUCT -> "component";
        };
    }
}
