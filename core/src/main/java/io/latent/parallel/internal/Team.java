package io.latent.parallel.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Threads that stay together for thousands of short rounds, such as the steps of training a network, where handing each
 * round to a pool would cost as much as the work. A member spins for a moment between rounds and then sleeps, and the
 * caller takes any job that nobody else has started, so a busy machine slows a team no more than its share.
 *
 * <p>Only the thread that made a team may use it, and it must close it.
 */
public final class Team implements AutoCloseable {
    private static final long SPIN_NANOS = 150_000;

    private final int size;
    private final Thread caller = Thread.currentThread();
    private final Queue<Thread> sleepers = new ConcurrentLinkedQueue<>();
    // How many are left of each member's own jobs.
    private final AtomicIntegerArray unclaimed;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean callerAsleep;
    private volatile boolean closed;
    // These two are published by the write to unclaimed, and stay put until every job is finished.
    private Job job = (member, index) -> {};
    private int jobs;

    /** One of a round's numbered jobs. The member's number, from 0, picks scratch space that no other thread is using. */
    @FunctionalInterface
    public interface Job {
        void run(int member, int index);
    }

    private Team(int size) {
        this.size = size;
        unclaimed = new AtomicIntegerArray(size);
    }

    /** Returns a team of so many threads, of which the caller is one. */
    public static Team of(int size) {
        Team team = new Team(size);
        for (int helper = 1; helper < size; helper++) {
            int member = helper;
            Crew.startHelper(() -> team.serve(member));
        }
        return team;
    }

    public int size() {
        return size;
    }

    /**
     * Runs the jobs from 0 up to the count, and throws the first failure. They are dealt out in turn, and a member does its
     * own before anyone else's, so a job that comes every round finds its data in the same core's cache.
     */
    public void run(int count, Job work) {
        job = work;
        jobs = count;
        unfinished.set(count);
        for (int owner = 0; owner < size; owner++) {
            unclaimed.set(owner, share(owner));
        }
        wakeSleepers();
        work(0);
        long deadline = System.nanoTime() + SPIN_NANOS;
        while (unfinished.get() > 0 && System.nanoTime() - deadline < 0) {
            Thread.onSpinWait();
        }
        callerAsleep = true;
        while (unfinished.get() > 0) {
            LockSupport.park(this);
        }
        callerAsleep = false;
        Crew.rethrow(failure.getAndSet(null));
    }

    private int share(int owner) {
        return (jobs - owner + size - 1) / size;
    }

    private void work(int member) {
        for (int offset = 0; offset < size; offset++) {
            work(member, (member + offset) % size);
        }
    }

    private void work(int member, int owner) {
        for (int left = unclaimed.get(owner); left > 0; left = unclaimed.get(owner)) {
            if (unclaimed.compareAndSet(owner, left, left - 1)) {
                try {
                    job.run(member, owner + size * (share(owner) - left));
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                }
                if (unfinished.decrementAndGet() == 0 && callerAsleep) {
                    LockSupport.unpark(caller);
                }
            }
        }
    }

    private void serve(int member) {
        while (!closed) {
            work(member);
            long deadline = System.nanoTime() + SPIN_NANOS;
            while (isIdle(member) && System.nanoTime() - deadline < 0) {
                Thread.onSpinWait();
            }
            if (isIdle(member)) {
                sleep(member);
            }
        }
    }

    private void sleep(int member) {
        sleepers.add(Thread.currentThread());
        // A round that began just before this thread was listed will not wake it.
        if (isIdle(member)) {
            LockSupport.park(this);
        }
        sleepers.remove(Thread.currentThread());
    }

    private boolean isIdle(int member) {
        return unclaimed.get(member) == 0 && !closed;
    }

    private void wakeSleepers() {
        if (!sleepers.isEmpty()) {
            sleepers.forEach(LockSupport::unpark);
        }
    }

    @Override
    public void close() {
        closed = true;
        wakeSleepers();
    }
}
