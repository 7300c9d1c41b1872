package io.latent.parallel;

/** Hears how far a job has come. It may be called from any thread, and often. */
@FunctionalInterface
public interface Progress {
    /** Reports that {@code done} of at most {@code total} steps of a stage are finished. */
    void update(String stage, long done, long total);
}
