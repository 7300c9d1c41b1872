package io.latent.parallel;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * How a job runs: on how many threads, who hears of its progress, and what cancels it. None of these changes a result.
 * Immutable.
 */
public final class Context {
    private static final Progress SILENT = (stage, done, total) -> {};
    private static final Context DEFAULTS =
            new Context(Runtime.getRuntime().availableProcessors(), SILENT, () -> false);

    private final int threads;
    private final Progress listener;
    private final BooleanSupplier cancelled;

    private Context(int threads, Progress listener, BooleanSupplier cancelled) {
        this.threads = threads;
        this.listener = listener;
        this.cancelled = cancelled;
    }

    /** Returns a context that uses every processor and reports to nobody. */
    public static Context defaults() {
        return DEFAULTS;
    }

    public Context threads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + count);
        }
        return new Context(count, listener, cancelled);
    }

    public int threads() {
        return threads;
    }

    public Context onProgress(Progress newListener) {
        return new Context(threads, newListener, cancelled);
    }

    /** Returns a context whose jobs stop once the condition holds. Interrupting the calling thread also stops them. */
    public Context cancelWhen(BooleanSupplier condition) {
        return new Context(threads, listener, condition);
    }

    /** Returns a context for an inner job, whose progress is not worth reporting. */
    public Context silent() {
        return onProgress(SILENT);
    }

    /** Reports progress, and stops if the job is cancelled. */
    public void progress(String stage, long done, long total) {
        listener.update(stage, done, total);
        checkCancelled();
    }

    /** Throws {@link CancellationException} if the job is cancelled. */
    public void checkCancelled() {
        if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("cancelled");
        }
    }
}
