package io.latent.report.models;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.decompose.Pca;
import io.latent.distance.internal.UnitRows;
import io.latent.manifold.Tsne;
import io.latent.parallel.Context;
import io.latent.report.page.Chart;
import io.latent.report.page.RowMap;
import java.util.List;

/** A map of named vectors, such as words or items, by their directions. */
final class NameMap {
    private static final int MOST = 1_500;
    private static final int FEWEST_FOR_TSNE = 20;

    private NameMap() {}

    /** Maps the first of the vectors, of which there must be at least two. */
    static Chart of(String what, List<String> names, Matrix vectors, Context context) {
        Matrix shown = UnitRows.of(vectors.select(Sampling.all(Math.min(MOST, names.size()))), context);
        Matrix places = shown.rows() < FEWEST_FOR_TSNE
                ? Pca.of(Math.min(2, shown.columns())).fit(shown, context).transform(shown, context)
                : Tsne.defaults().fit(shown, context).coordinates();
        String caption =
                "The " + Words.number(shown.rows(), 1) + " " + what + ", with alike ones close. Zoom in to read more.";
        return new RowMap(
                        caption,
                        new NumberColumn("x", places, 0, false),
                        new NumberColumn("y", places, places.columns() - 1, false))
                .labelled(names)
                .chart();
    }
}
