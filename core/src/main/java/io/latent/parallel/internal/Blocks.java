package io.latent.parallel.internal;

import io.latent.parallel.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A range cut into equal blocks, to be worked on in parallel. The cuts and the order of merging depend on the range
 * alone, so a result has the same bits on any number of threads.
 */
public final class Blocks {
    // Enough runs to keep a large machine busy, and few enough that merging them costs little.
    private static final int MOST_RUNS = 64;

    private final int size;
    private final int blockSize;
    private final int shortestRun;

    /** Work on one block. */
    @FunctionalInterface
    public interface Task {
        void run(int from, int to);
    }

    /** Work on one block, with a scratch object or an accumulator that no other thread is using. */
    @FunctionalInterface
    public interface StatefulTask<S> {
        void run(S state, int from, int to);
    }

    private Blocks(int size, int blockSize, int shortestRun) {
        this.size = size;
        this.blockSize = blockSize;
        this.shortestRun = shortestRun;
    }

    /** Cuts the range from 0 to the size. Every block starts at a multiple of the block size. */
    public static Blocks of(int size, int blockSize) {
        return new Blocks(size, blockSize, blockSize);
    }

    /** Makes {@link #reduce} give each accumulator at least this much of the range: for large accumulators. */
    public Blocks inRunsOf(int length) {
        return new Blocks(size, blockSize, length);
    }

    public void forEach(Context context, Task task) {
        forEach(context, () -> task, Task::run);
    }

    /** Runs the task on each block, with one scratch object for each thread. */
    public <S> void forEach(Context context, Supplier<S> scratch, StatefulTask<S> task) {
        Crew.run(context, divideUp(size, blockSize), () -> {
            S state = scratch.get();
            return block -> task.run(state, block * blockSize, end(block));
        });
    }

    /** Accumulates each run of blocks apart, and merges the runs from first to last into the first. */
    public <A> A reduce(Context context, Supplier<A> empty, StatefulTask<A> accumulate, BiConsumer<A, A> merge) {
        int blocks = divideUp(size, blockSize);
        int blocksPerRun = Math.max(divideUp(blocks, MOST_RUNS), divideUp(shortestRun, blockSize));
        int runs = Math.max(1, divideUp(blocks, blocksPerRun));
        OrderedMerge<A> total = new OrderedMerge<>(merge);
        Crew.run(context, runs, () -> run -> {
            A part = empty.get();
            for (int block = run * blocksPerRun; block < Math.min(blocks, (run + 1) * blocksPerRun); block++) {
                context.checkCancelled();
                accumulate.run(part, block * blockSize, end(block));
            }
            total.add(run, part);
        });
        return total.result();
    }

    private int end(int block) {
        return (int) Math.min(size, (block + 1L) * blockSize);
    }

    private static int divideUp(int dividend, int divisor) {
        return (int) ((dividend + (divisor - 1L)) / divisor);
    }

    /** Merges each part as soon as all before it are in, so that few are held at once. */
    private static final class OrderedMerge<A> {
        private final BiConsumer<A, A> merge;
        private final Map<Integer, A> waiting = new HashMap<>();
        private @Nullable A total;
        private int next;

        OrderedMerge(BiConsumer<A, A> merge) {
            this.merge = merge;
        }

        synchronized void add(int index, A part) {
            waiting.put(index, part);
            for (A ready = waiting.remove(next); ready != null; ready = waiting.remove(++next)) {
                if (total == null) {
                    total = ready;
                } else {
                    merge.accept(total, ready);
                }
            }
        }

        synchronized A result() {
            return Objects.requireNonNull(total);
        }
    }
}
