package io.latent.bench;

import io.latent.catalogue.Models;
import io.latent.io.internal.Json;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times work in a warm JVM, and prints the result as bench/run reads it. */
public final class Timing {
    private static final long WARM_UP_NANOS = 1_500_000_000L;
    private static final long MEASURE_NANOS = 500_000_000L;

    @SuppressWarnings("unused") // a result that is stored cannot be optimised away
    private static volatile @Nullable Object sink;

    private Timing() {}

    /** Returns the median seconds of a call, after at least one to warm up. */
    public static double seconds(Supplier<?> work) {
        repeat(work, WARM_UP_NANOS);
        List<Double> times = repeat(work, MEASURE_NANOS);
        Collections.sort(times);
        return times.get(times.size() / 2);
    }

    /** Returns the seconds of a call that is too quick to time alone. It gets the number of the call. */
    static double secondsEach(int calls, IntFunction<?> work) {
        return seconds(() -> {
                    for (int call = 0; call < calls; call++) {
                        sink = work.apply(call);
                    }
                    return calls;
                })
                / calls;
    }

    private static List<Double> repeat(Supplier<?> work, long nanos) {
        List<Double> times = new ArrayList<>();
        long end = System.nanoTime() + nanos;
        do {
            long start = System.nanoTime();
            sink = work.get();
            times.add((System.nanoTime() - start) / 1e9);
        } while (System.nanoTime() < end);
        return times;
    }

    /** Adds the seconds that it takes to save a model to a file, and to load it again. */
    static void addStorage(Model model, Map<String, Double> seconds) throws IOException {
        Path file = Files.createTempFile("latent-bench", ".latent");
        try {
            long start = System.nanoTime();
            model.save(file);
            long saved = System.nanoTime();
            sink = Models.load(file, Model.class);
            seconds.put("first save", (saved - start) / 1e9);
            seconds.put("first load", (System.nanoTime() - saved) / 1e9);
        } finally {
            Files.delete(file);
        }
    }

    /** Prints seconds by name. The one named "fit" is compared with the peer's. */
    static void print(Map<String, Double> seconds) {
        System.out.println(Json.of(seconds));
    }

    /** Returns an algorithm's options from words such as -k 8 --whiten true. */
    static Options options(Algorithm<?, ?> algorithm, List<String> words) {
        Options options = algorithm.defaults();
        for (int i = 0; i < words.size(); i += 2) {
            options = options.with(words.get(i).replaceFirst("^-+", ""), words.get(i + 1));
        }
        return options;
    }
}
