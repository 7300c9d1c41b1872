package io.latent.recommend;

import io.latent.data.Sampling;
import io.latent.data.SparseMatrix;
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
        double share = Math.max(ENOUGH_ENTRIES, (double) ENOUGH_PER_ITEM * all.columns()) / all.entries();
        return of(
                share >= 1
                        ? all
                        : all.select(Sampling.uniformly(all.rows(), (int) Math.ceil(share * all.rows()), random)),
                context);
    }
}
