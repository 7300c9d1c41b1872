package io.latent.report.explore;

import io.latent.data.Matrix;
import io.latent.kmeans.KCurve;
import io.latent.model.Estimator;
import io.latent.model.MatrixModel;
import java.util.List;
import java.util.function.Supplier;

/**
 * The division of the rows that was kept, and the evidence for it.
 *
 * @param stability the mean adjusted Rand index between it and refits on resampled rows
 * @param trials the best that each method did
 * @param curve the k-means fits that set the range of the search
 * @param rows how many rows the search used
 */
record Grouping(Trial chosen, Kind kind, double stability, List<Trial> trials, KCurve curve, int rows) {
    enum Kind {
        /** With gaps between them, and stable. */
        GROUPS,
        /** Slices that were asked for, of data with no such gaps. */
        SEGMENTS,
        NONE
    }

    /** One method's division of the sample. */
    record Trial(
            String method,
            Estimator<Matrix, ?, ?> estimator,
            Supplier<MatrixModel> model,
            int[] labels,
            Judge.Verdict verdict) {
        Trial unreal() {
            return new Trial(
                    method, estimator, model, labels, new Judge.Verdict(verdict.groups(), false, verdict.cut(), 0));
        }
    }

    MatrixModel model() {
        return chosen.model.get();
    }

    /** Returns what one of its parts is called. */
    String noun() {
        return kind == Kind.SEGMENTS ? "Segment" : "Group";
    }

    boolean hasTooFewRows() {
        return rows < 30;
    }

    boolean isClear() {
        return kind == Kind.GROUPS && chosen.verdict.depth() >= 0.5 && stability >= 0.85;
    }
}
