package io.latent.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Splits a command's time into reading, writing and all the rest, which is computing. */
final class Stopwatch {
    /** Work that may touch a file. */
    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    private final long start = System.nanoTime();
    private long read;
    private long write;

    <T> T reading(Work<T> work) throws IOException {
        long before = System.nanoTime();
        T result = work.run();
        read += System.nanoTime() - before;
        return result;
    }

    /** Takes work that is done in the midst of reading off that clock. */
    void computing(Runnable work) {
        long before = System.nanoTime();
        work.run();
        read -= System.nanoTime() - before;
    }

    void writing(Work<?> work) throws IOException {
        long before = System.nanoTime();
        work.run();
        write += System.nanoTime() - before;
    }

    Map<String, Double> seconds() {
        long compute = System.nanoTime() - start - read - write;
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put("read", toSeconds(read));
        seconds.put("compute", toSeconds(compute));
        seconds.put("write", toSeconds(write));
        return seconds;
    }

    private static double toSeconds(long nanoseconds) {
        return Math.rint(nanoseconds / 1e3) / 1e6;
    }
}
