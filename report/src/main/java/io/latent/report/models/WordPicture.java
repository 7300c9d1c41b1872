package io.latent.report.models;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Sampling;
import io.latent.data.Words;
import io.latent.decompose.Pca;
import io.latent.distance.UnitRows;
import io.latent.manifold.Tsne;
import io.latent.parallel.Context;
import io.latent.report.page.Chart;
import io.latent.report.page.RowMap;
import io.latent.text.WordVectors;

/** A map of the commonest words. */
final class WordPicture {
    private static final int WORDS = 1_500;
    private static final int FEWEST_FOR_TSNE = 20;

    private WordPicture() {}

    static Chart of(WordVectors vectors, Context context) {
        Matrix common = UnitRows.of(
                vectors.matrix()
                        .select(Sampling.all(Math.min(WORDS, vectors.words().size()))),
                context);
        Matrix places = common.rows() < FEWEST_FOR_TSNE
                ? Pca.of(Math.min(2, common.columns())).fit(common, context).transform(common, context)
                : Tsne.defaults().fit(common, context).coordinates();
        String caption = "The " + Words.count(common.rows(), "commonest word")
                + ", with alike ones close. Zoom in to read more.";
        return new RowMap(
                        caption,
                        new NumberColumn("x", places, 0, false),
                        new NumberColumn("y", places, places.columns() - 1, false))
                .labelled(vectors.words())
                .chart();
    }
}
