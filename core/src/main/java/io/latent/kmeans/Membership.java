package io.latent.kmeans;

import io.latent.parallel.Context;

/** Which rows belong to which centre, as {@link Lloyd}'s iteration sees it. */
interface Membership {
    /** Gives each row to its nearest centre, and returns the sums of all rows. The caller may recentre those. */
    ClusterSums assign(double[][] centres, Context context);

    /** Returns whether the last assignment moved a row. */
    boolean changed();

    /** Returns, of the rows that each cluster was last given, the one that is farthest from its new centre. */
    EmptyClusters.Farthest farthest(double[][] centres, Context context);
}
