package io.latent.report.explore;

import io.latent.model.MatrixModel;
import io.latent.parallel.Context;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * One method's division of a sample.
 *
 * @param refit fits the same method, with the same settings, on other rows
 */
record Trial(
        String method,
        BiFunction<Sample, Context, MatrixModel> refit,
        Supplier<MatrixModel> model,
        int[] labels,
        Judge.Verdict verdict) {
    int groups() {
        return verdict.groups();
    }

    /** Returns the share of near neighbours that it parts, plus that of the rows which it leaves out. */
    double loss() {
        return verdict.cut() + (double) Statistics.rowsOf(labels, -1).length / labels.length;
    }

    Trial unreal() {
        return new Trial(method, refit, model, labels, new Judge.Verdict(groups(), false, verdict.cut(), 0));
    }
}
