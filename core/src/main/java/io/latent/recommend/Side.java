package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Parts;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.io.Serializable;

/**
 * The users or the items of a factorization, as one {@link Shard} in memory or as many on a cluster. A fit sends steps to
 * its shards, as it would to any {@link Parts}.
 */
interface Side {
    /** Changes a shard's values. */
    @FunctionalInterface
    interface Change extends Serializable {
        void on(Shard shard, Context context);
    }

    /** Changes a shard's values, given those of the other side's rows, numbered as its cells' columns are. */
    @FunctionalInterface
    interface Meeting<R> extends Serializable {
        R on(Shard shard, Shard.Values partners, Context context);
    }

    /** Returns a side in memory, with a row of cells for each of its members. */
    static Side of(SparseMatrix cells) {
        return new WholeSide(new Shard(new Shard.Place(0, 0, 1, cells.rows()), cells, null));
    }

    int rows();

    long entries();

    /** Returns the shards as they are now, to be read. */
    Parts<Shard> shards();

    /** Gives each shard its features, before it has any values. */
    void describe(Parts.Step<Shard, Tile> features, Context context);

    void change(Change change, Context context);

    /** Brings each shard the values that it needs of the other side, runs a half step on it, and merges the results. */
    <R> R meet(Side other, Meeting<R> step, Parts.Merge<R> merge, Context context);

    /** Brings the values of all rows to this machine. */
    Shard.Values gather(Context context);

    /** Brings the cells of some users, in rising order, to this machine. */
    SparseMatrix select(int[] users, Context context);

    /** Starts each row at zero. */
    default void start(int k, Context context) {
        change((shard, local) -> shard.values = Shard.Values.zeros(shard.cells.rows(), k), context);
    }

    /** Starts each row at its row of a table, which it may take over. */
    default void start(Tile table, Context context) {
        change((shard, local) -> shard.values = Shard.Values.of(shard.rowsOf(table)), context);
    }

    /** Replaces each row's factors x by M x. */
    default void transform(double[][] matrix, Context context) {
        change((shard, local) -> Factors.transform(shard.factors(), matrix, local), context);
    }
}
