package io.latent.data.internal;

import io.latent.data.InvalidInputException;
import java.util.Locale;

/** Refuses a job that cannot fit before it starts. */
public final class Memory {
    private Memory() {}

    /** Throws if the heap can never hold this many bytes. The job is named as in "a tree of 80,000 rows". */
    public static void require(double bytes, String job) {
        long limit = Runtime.getRuntime().maxMemory();
        if (bytes > limit) {
            throw InvalidInputException.of(
                    "%s needs %s of memory, and the heap's limit is %s: %s",
                    job, describe(bytes), describe((double) limit), remedy(bytes));
        }
    }

    /** Returns what to do about a need, with a setting that leaves half as much again for the rest of the job. */
    public static String remedy(double bytes) {
        return "raise it, as with -Xmx" + (long) Math.ceil(1.5 * bytes / (1 << 30))
                + "g (the command line takes that from JAVA_OPTS), or use less data";
    }

    /** Returns a size such as "1.5 GB". */
    public static String describe(double bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.0f MB", Math.ceil(bytes / 1e6))
                : String.format(Locale.ROOT, "%,.1f GB", bytes / 1e9);
    }
}
