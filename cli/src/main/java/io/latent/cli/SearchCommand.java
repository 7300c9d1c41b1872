package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.io.TableReader;
import io.latent.io.TableWriter;
import io.latent.model.Option;
import io.latent.search.Hits;
import io.latent.search.Index;
import io.latent.search.Searcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** {@code latent search MODEL QUERIES -n N -o FILE}. */
final class SearchCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "Hits for each query").byDefault(10);
    private static final Option<Double> RECALL =
            Option.share("recall", "Share of the true neighbours to find; 1 is exact, and auto is the index's own");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved index")
                .argument("QUERIES", "Rows like those of the index, or - for standard input")
                .output("Write query, rank, id and distance for each hit; to .npy, each query's row numbers")
                .option(COUNT)
                .option(RECALL)
                .option(Index.PROBES)
                .text(IndexKind.ID, "COLUMN", "Column of the queries' own ids; without it they go by number, from 0")
                .text("--allow", "FILE", "Return only the rows whose ids are in this file, one a line")
                .text("--deny", "FILE", "Return none of the rows whose ids are in this file")
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        arguments.required("-o");
        int n = arguments.find(COUNT).orElseThrow();
        Optional<Double> recall = arguments.find(RECALL);
        Optional<Integer> probes = arguments.find(Index.PROBES);
        if (recall.isPresent() && probes.isPresent()) {
            throw new InvalidInputException("--recall and --probes each say how hard to search: give only one");
        }
        Path output = call.claimTable("-o").orElseThrow();
        SavedIndex saved = SavedIndex.open(call);
        Summary summary = Summary.of(saved.model());
        Searcher plain = saved.index().searcher(n);
        Searcher searcher = filtered(
                recall.map(plain::recall).or(() -> probes.map(plain::probes)).orElse(plain), saved, call, summary);
        String file = arguments.get(1);
        Table table = IndexKind.read(call, file);
        SavedIndex.Rows queries = call.about(file, () -> saved.prepare(table, call.context()));
        Optional<Column> ids =
                call.about(file, () -> arguments.text(IndexKind.ID).map(table::column));
        Hits hits = call.about(file, () -> searcher.search(queries.matrix(), call.context()));
        if (hits.n() == 0) {
            throw new InvalidInputException("no row of the index passes --allow and --deny");
        }
        call.writeTable(
                output,
                TableWriter.holdsNumbersAlone(output)
                        ? rowNumbers(hits, queries.numbers(), table.rows())
                        : oneHitALine(hits, queries.numbers(), ids));
        if (hits.n() < n) {
            summary.notes(List.of("Each query has only " + Words.count(hits.n(), "hit") + ": no more rows qualify."));
        }
        recall.ifPresent(share -> summary.figure("recall", share));
        probes.ifPresent(count -> summary.figure("probes", count));
        call.finish(summary.rows(table.rows()).figure("n", hits.n()).notes(queries.notes()));
    }

    private static Searcher filtered(Searcher searcher, SavedIndex saved, Call call, Summary summary)
            throws IOException {
        Searcher result = searcher;
        for (String flag : List.of("--allow", "--deny")) {
            Optional<String> file = call.arguments().text(flag);
            if (file.isPresent()) {
                Set<String> ids = SavedIndex.readIds(call, file.get());
                summary.notes(saved.noteUnknown(ids, file.get()));
                result = result.where(id -> ids.contains(id) == flag.equals("--allow"));
            }
        }
        return result;
    }

    /** Returns a row for each row of the table, which is empty if that one was left out. */
    private static Table rowNumbers(Hits hits, int[] numbers, int tableRows) {
        DoubleMatrix rows = DoubleMatrix.zeros(hits.queries(), hits.n());
        int[] picks = new int[tableRows];
        Arrays.fill(picks, -1);
        for (int query = 0; query < hits.queries(); query++) {
            picks[numbers[query]] = query;
            for (int rank = 0; rank < hits.n(); rank++) {
                rows.set(query, rank, hits.row(query, rank));
            }
        }
        Table table = Table.of(IntStream.range(0, hits.n())
                .mapToObj(rank -> new NumberColumn("hit" + (rank + 1), rows, rank, true))
                .toList());
        return tableRows == hits.queries() ? table : table.select(picks);
    }

    private static Table oneHitALine(Hits hits, int[] numbers, Optional<Column> ids) {
        int n = hits.n();
        int[] lines = Sampling.all(hits.queries() * n);
        int[] queries = Arrays.stream(lines).map(line -> numbers[line / n]).toArray();
        return Table.of(
                ids.isPresent() ? ids.get().select(queries).named("query") : NumberColumn.of("query", queries),
                NumberColumn.of(
                        "rank", Arrays.stream(lines).map(line -> line % n + 1).toArray()),
                new TextColumn(
                        "id",
                        Arrays.stream(lines)
                                .mapToObj(line -> hits.id(line / n, line % n))
                                .toList()),
                NumberColumn.of(
                        "distance",
                        Arrays.stream(lines)
                                .mapToDouble(line -> hits.distance(line / n, line % n))
                                .toArray()));
    }
}
