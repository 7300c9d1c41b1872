package io.latent.search;

import io.latent.data.Matrix;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One kind of search of an {@link IndexModel}: how many hits, how surely, and among which rows. Every query gets n hits if
 * n rows qualify, and otherwise all that do. A query's hits do not depend on the batch that it is in. Immutable, and safe
 * to use from any number of threads.
 */
public final class Searcher {
    private static final Context ALONE = Context.defaults().threads(1);

    private final IndexModel index;
    private final int n;
    private final Options settings;
    private final @Nullable BitSet allowed;
    private final Probe probe;
    private volatile @Nullable Effort effort;

    Searcher(IndexModel index, int n, Options settings, @Nullable BitSet allowed, Probe probe) {
        this.index = index;
        this.n = n;
        this.settings = settings;
        this.allowed = allowed;
        this.probe = probe;
    }

    /** Sets the share of the true neighbours to find. With 1 the search is exact. */
    public Searcher recall(double share) {
        return new Searcher(
                index, n, settings.with(Index.PROBES.name(), Option.AUTO).with(Index.RECALL, share), allowed, probe);
    }

    /** Scans this many lists, and more only if they hold too few rows. With all of them the search is exact. */
    public Searcher probes(int count) {
        return new Searcher(index, n, settings.with(Index.PROBES, count), allowed, probe);
    }

    /** Returns only rows whose ids pass a test, and any earlier one. It is put to every row once, now. */
    public Searcher where(Predicate<String> id) {
        BitSet passing = new BitSet(index.size());
        for (int row = 0; row < index.size(); row++) {
            passing.set(
                    row,
                    (allowed == null || allowed.get(row))
                            && id.test(index.names().id(row)));
        }
        return new Searcher(index, n, settings, passing, new Probe(index.file(), passing));
    }

    public List<Hits.Hit> search(float[] query) {
        return search(Matrix.of(query), ALONE).of(0);
    }

    public List<Hits.Hit> search(double[] query) {
        return search(Matrix.of(query), ALONE).of(0);
    }

    /** Searches on every processor. */
    public Hits search(Matrix queries) {
        return search(queries, Context.defaults());
    }

    public Hits search(Matrix queries, Context context) {
        SearchSpace space = index.file().space();
        space.requireUsable(queries, context);
        int hits = Math.min(n, probe.qualifying());
        SearchRequest request = SearchRequest.of(space, queries, null, hits);
        return new Hits(
                hits == 0 ? request.answers() : probe.answer(request, effort(hits, context), context), index.names());
    }

    private Effort effort(int hits, Context context) {
        Effort known = effort;
        if (known == null) {
            known = index.effort(hits, settings, context);
            effort = known;
        }
        return known;
    }
}
