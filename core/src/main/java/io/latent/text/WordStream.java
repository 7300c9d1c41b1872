package io.latent.text;

import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A corpus as chunks of word numbers. They are kept in memory if they fit a share of it, and otherwise read anew each time. */
final class WordStream {
    final Lexicon lexicon = new Lexicon();

    private final Corpus corpus;
    private final Word2Vec.Tokens rule;
    private final List<UnaryOperator<int[]>> rewrites = new ArrayList<>();
    private final long mostKept;
    private @Nullable List<int[]> kept;
    private long[] counts = new long[0];
    private long total;

    /** Reads the corpus once, to count its words. It is kept if it has no more than so many. */
    WordStream(Corpus corpus, Word2Vec.Tokens rule, long mostKept, Context context) {
        this.corpus = corpus;
        this.rule = rule;
        this.mostKept = mostKept;
        recount(context);
    }

    /** Passes every chunk through a rewrite from now on. */
    void rewrite(UnaryOperator<int[]> rewrite, Context context) {
        rewrites.add(rewrite);
        if (kept != null) {
            kept.replaceAll(rewrite);
        }
        recount(context);
    }

    private void recount(Context context) {
        List<int[]> seen = new ArrayList<>();
        counts = new long[0];
        total = 0;
        forEach(chunk -> {
            context.checkCancelled();
            count(chunk);
            if (total <= mostKept) {
                seen.add(chunk);
            } else {
                seen.clear();
            }
        });
        kept = total <= mostKept ? seen : null;
    }

    private void count(int[] chunk) {
        counts = counts.length < lexicon.size() ? Arrays.copyOf(counts, 2 * lexicon.size()) : counts;
        for (int word : chunk) {
            if (word != Tokeniser.LINE_END) {
                counts[word]++;
                total++;
            }
        }
    }

    long count(int word) {
        return word < counts.length ? counts[word] : 0;
    }

    long total() {
        return total;
    }

    void forEach(Consumer<int[]> action) {
        share(1, Context.defaults(), worker -> action);
    }

    /** Hands the chunks out in order to so many workers, each on a thread of its own. */
    void share(int workers, Context context, IntFunction<Consumer<int[]>> worker) {
        Iterator<int[]> memory = kept == null ? null : kept.iterator();
        try (Tokeniser tokeniser = memory == null ? new Tokeniser(corpus, rule, lexicon) : null) {
            Blocks.of(workers, 1).forEach(context, (number, next) -> {
                Consumer<int[]> action = worker.apply(number);
                for (int[] chunk = next(memory, tokeniser); chunk.length > 0; chunk = next(memory, tokeniser)) {
                    action.accept(chunk);
                }
            });
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private synchronized int[] next(@Nullable Iterator<int[]> memory, @Nullable Tokeniser tokeniser) {
        if (tokeniser == null) {
            return memory != null && memory.hasNext() ? memory.next() : new int[0];
        }
        try {
            int[] chunk = tokeniser.next();
            for (UnaryOperator<int[]> rewrite : rewrites) {
                chunk = rewrite.apply(chunk);
            }
            return chunk;
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
