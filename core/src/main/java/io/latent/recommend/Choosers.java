package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Sampling;
import io.latent.parallel.Context;
import java.util.SplittableRandom;

/** The users from whom patterns of choice are learnt beside a model of ratings. Of much data, a sample is enough. */
record Choosers(SparseMatrix byUser, SparseMatrix byItem) {
    private static final int ENOUGH_ENTRIES = 500_000;
    private static final int ENOUGH_PER_ITEM = 50;

    static Choosers of(SparseMatrix byUser, Context context) {
        return new Choosers(byUser, byUser.transpose(context));
    }

    static Choosers sample(SparseMatrix all, SplittableRandom random, Context context) {
        return sample(Side.of(all), all.columns(), random, context);
    }

    static Choosers sample(Side users, int items, SplittableRandom random, Context context) {
        double share = Math.max(ENOUGH_ENTRIES, (double) ENOUGH_PER_ITEM * items) / (double) users.entries();
        int count = (int) Math.ceil(Math.min(1, share) * users.rows());
        return of(users.select(Sampling.uniformly(users.rows(), count, random), context), context);
    }
}
