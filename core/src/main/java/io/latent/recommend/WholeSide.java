package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Parts;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;

/** A side in memory: one shard, which is changed in place. */
record WholeSide(Shard shard) implements Side {
    @Override
    public int rows() {
        return shard.cells.rows();
    }

    @Override
    public long entries() {
        return shard.cells.entries();
    }

    @Override
    public Parts<Shard> shards() {
        return Parts.of(shard);
    }

    @Override
    public void describe(Parts.Step<Shard, Tile> features, Context context) {
        shard.features = features.on(shard, context);
    }

    @Override
    public void change(Change change, Context context) {
        change.on(shard, context);
    }

    @Override
    public <R> R meet(Side other, Meeting<R> step, Parts.Merge<R> merge, Context context) {
        return step.on(shard, other.gather(context), context);
    }

    @Override
    public Shard.Values gather(Context context) {
        return shard.values;
    }

    @Override
    public SparseMatrix select(int[] users, Context context) {
        return users.length == rows() ? shard.cells : shard.cells.select(users);
    }
}
