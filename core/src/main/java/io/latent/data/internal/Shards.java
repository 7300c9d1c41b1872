package io.latent.data.internal;

import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.List;

/**
 * A fixed number of {@link Parts}, numbered from 0, that can send letters to each other. It is for a fit whose parameters
 * are too many for one machine. Closing frees what this one keeps, and what was made from it stays sound.
 */
public interface Shards<P> extends Parts<P>, AutoCloseable {
    /**
     * A message to one shard.
     *
     * @param rank its place among the letters that the shard gets; no two of those may share one
     */
    record Letter<M>(int to, int rank, M content) implements Serializable {}

    /** Makes a new shard from an old one and its letters, which come by rank and are its own to change. */
    @FunctionalInterface
    interface Receiver<P, M, Q> extends Serializable {
        Q on(int number, P shard, List<M> letters, Context context);
    }

    /** Makes a new shard from an old one. */
    @FunctionalInterface
    interface NumberedStep<P, Q> extends Serializable {
        Q on(int number, P shard, Context context);
    }

    int count();

    /** Returns new shards, which are worked out once and kept. */
    <Q> Shards<Q> keep(NumberedStep<P, Q> step);

    /** Delivers the letters of some parts, and returns the new shards that those lead to, which are kept. */
    <M, Q> Shards<Q> receive(List<Parts<List<Letter<M>>>> outboxes, Receiver<P, M, Q> receiver);

    @Override
    void close();
}
