package io.latent.neural.internal;

import io.latent.parallel.internal.Blocks;
import io.latent.parallel.internal.Team;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The rows of one step, each in a slot. Every slot has its own random numbers, so they do not depend on which thread takes
 * it.
 */
public final class Batch {
    // Products work on four rows at a time.
    private static final int SHARD_MULTIPLE = 4;
    private static final int SHORTEST_SHARD = 8;

    private final Team team;
    private final boolean learning;
    private final int[] rows;
    private final double[] losses;
    private final SplittableRandom[] randoms;
    private int size;

    public Batch(int capacity, boolean learning, Team team, SplittableRandom random) {
        this.team = team;
        this.learning = learning;
        rows = new int[capacity];
        losses = new double[capacity];
        randoms = new SplittableRandom[capacity];
        Arrays.setAll(randoms, slot -> random.split());
    }

    /** Takes as many rows as fit, from a place in a list on. */
    public Batch fill(int[] order, int from) {
        size = Math.min(rows.length, order.length - from);
        System.arraycopy(order, from, rows, 0, size);
        return this;
    }

    public int size() {
        return size;
    }

    /** Returns whether a step will follow, or only the losses are wanted. */
    public boolean learning() {
        return learning;
    }

    /** Returns the data's row that is in a slot. */
    public int row(int slot) {
        return rows[slot];
    }

    public SplittableRandom random(int slot) {
        return randoms[slot];
    }

    public void setLoss(int slot, double loss) {
        losses[slot] = loss;
    }

    public void addLoss(int slot, double loss) {
        losses[slot] += loss;
    }

    double totalLoss() {
        double total = 0;
        for (int slot = 0; slot < size; slot++) {
            total += losses[slot];
        }
        return total;
    }

    Team team() {
        return team;
    }

    /** Runs a task on each thread's range of the slots. */
    public void forEachShard(Blocks.Task task) {
        int share = Math.max(SHORTEST_SHARD, (size + team.size() - 1) / team.size());
        int length = (share + SHARD_MULTIPLE - 1) & -SHARD_MULTIPLE;
        team.run(
                (size + length - 1) / length,
                (member, shard) -> task.run(shard * length, Math.min(size, (shard + 1) * length)));
    }
}
