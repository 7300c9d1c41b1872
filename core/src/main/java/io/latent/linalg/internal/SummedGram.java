package io.latent.linalg.internal;

import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;

/** A'A for rows in parts: the sum of each part's {@link MatrixGram}. One product is one pass. */
record SummedGram(SlicedMatrix data, Frame frame, Context context) implements SymmetricOperator {
    @Override
    public int size() {
        return data.columns();
    }

    @Override
    public double cost() {
        // A pass over a cluster costs far more than any check.
        return Math.max(1e9, 2.0 * data.rows() * data.columns());
    }

    @Override
    public void apply(Tile vectors, Tile images) {
        // A window would take its whole array with it.
        Tile sent = Tile.zeros(vectors.rows(), size());
        vectors.copyTo(sent);
        Frame shared = frame;
        Parts.Step<Slice, Tile> product = (slice, local) -> {
            Tile image = Tile.zeros(sent.rows(), sent.columns());
            new MatrixGram(slice.matrix(), shared, local).apply(sent, image);
            return image;
        };
        data.slices()
                .reduce(product, (total, next) -> Tiles.addScaled(1, next, total), context)
                .copyTo(images);
    }
}
