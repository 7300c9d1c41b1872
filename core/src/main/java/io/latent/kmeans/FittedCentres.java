package io.latent.kmeans;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Points;
import io.latent.parallel.Context;
import java.util.Arrays;

/** A model's centres, ready to meet new rows of any kind. Immutable. */
final class FittedCentres {
    private final double[][] centres;
    private final Centres packed;

    /** Rows and centres in one frame. */
    record Meeting(Points points, Centres centres) {
        int[] nearest(Context context) {
            return centres.nearest(points, context);
        }

        /** Returns each row's distance to its nearest centre. */
        double[] distances(Context context) {
            return Arrays.stream(centres.squaredDistances(points, nearest(context), context))
                    .map(Math::sqrt)
                    .toArray();
        }
    }

    FittedCentres(double[][] centres) {
        this.centres = centres;
        packed = new Centres(
                centres, Frame.central(Matrix.of(centres), Context.defaults().threads(1)));
    }

    Meeting meet(Matrix rows, Context context) {
        rows.requireUsable(centres[0].length, context);
        // Sparse rows must stay at zero, and many float32 rows near zero are spared a copy by their own frame.
        boolean ownFrame =
                rows instanceof SparseMatrix || (rows instanceof FloatMatrix && rows.rows() > 16 * centres.length);
        Centres against = ownFrame ? new Centres(centres, frameFor(rows, context)) : packed;
        return new Meeting(Points.of(rows, against.frame(), context), against);
    }

    private Frame frameFor(Matrix rows, Context context) {
        double magnitude = Math.max(rows.largestMagnitude(context), Doubles.largestMagnitude(centres));
        return Frame.around(Frame.of(rows, context).origin(), magnitude);
    }
}
