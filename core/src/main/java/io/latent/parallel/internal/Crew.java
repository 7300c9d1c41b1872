package io.latent.parallel.internal;

import io.latent.parallel.Context;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands numbered jobs to the calling thread and to helpers. The caller never waits for a helper to start. */
final class Crew {
    // A short wait is cheaper spent spinning than asleep.
    private static final int SPINS = 2_000;

    private final Context context;
    private final int jobs;
    private final Supplier<IntConsumer> workers;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** Started on first use, so that a small job starts no thread. */
    private static final class Helpers {
        static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "latent-worker");
            thread.setDaemon(true);
            return thread;
        });

        private Helpers() {}
    }

    private Crew(Context context, int jobs, Supplier<IntConsumer> workers) {
        this.context = context;
        this.jobs = jobs;
        this.workers = workers;
    }

    /** Runs every job, and throws the first failure. Each thread that takes part gets a worker of its own. */
    static void run(Context context, int jobs, Supplier<IntConsumer> workers) {
        Crew crew = new Crew(context, jobs, workers);
        for (int helper = 1; helper < Math.min(context.threads(), jobs); helper++) {
            startHelper(crew::work);
        }
        crew.work();
        crew.await();
    }

    static void startHelper(Runnable work) {
        Helpers.POOL.execute(work);
    }

    private void work() {
        IntConsumer worker = null;
        for (int job = next.getAndIncrement(); job < jobs; job = next.getAndIncrement()) {
            try {
                if (failure.get() == null) {
                    context.checkCancelled();
                    worker = worker == null ? workers.get() : worker;
                    worker.accept(job);
                }
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
            }
            if (finished.incrementAndGet() == jobs && !caller.equals(Thread.currentThread())) {
                LockSupport.unpark(caller);
            }
        }
    }

    private void await() {
        for (long spin = 0; finished.get() < jobs; spin++) {
            if (spin < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        rethrow(failure.get());
    }

    static void rethrow(@Nullable Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw (RuntimeException) thrown;
        }
    }
}
