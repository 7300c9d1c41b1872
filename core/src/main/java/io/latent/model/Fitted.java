package io.latent.model;

import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.parallel.Context;
import java.util.function.Supplier;

/** A model, with its result for the rows that it was fitted on. */
public final class Fitted<M extends Model> {
    private final M model;
    private final Supplier<Table> result;

    /** Takes a result that is worked out only if it is asked for. */
    public Fitted(M model, Supplier<Table> result) {
        this.model = model;
        this.result = result;
    }

    /** Returns a fit whose result is the model's own, applied to the data. */
    public static <M extends MatrixModel> Fitted<M> applying(M model, Matrix data, Context context) {
        return new Fitted<>(model, () -> model.apply(data, model.defaultOutput(), context));
    }

    public M model() {
        return model;
    }

    /** Returns the result, such as a column of clusters. Each call may work it out again. */
    public Table result() {
        return result.get();
    }
}
