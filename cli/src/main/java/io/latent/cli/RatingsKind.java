package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.Ids;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.RatingNames;
import io.latent.data.internal.Words;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.recommend.Recommender;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Serves the recommenders: rows of user, item, and optionally rating and time go in, and predictions come out. */
final class RatingsKind implements InputKind {
    static final Option<List<String>> COLUMNS =
            Option.names("columns", "Columns of the user, the item, and any rating and time, in that order");

    /** A file's table, the columns that were found in it, and what they hold. */
    record Input(Table table, List<String> columns, Ratings ratings) {
        List<String> notes() {
            List<String> unused = table.names().stream()
                    .filter(name -> !columns.contains(name))
                    .toList();
            List<String> notes = new ArrayList<>(table.origin().notes());
            if (!unused.isEmpty()) {
                notes.add("Not used: " + Words.list(unused) + ".");
            }
            return notes;
        }
    }

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == Ratings.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        syntax.option(COLUMNS).options(TableReader.OPTIONS);
    }

    @Override
    public void declareApply(Syntax syntax) {
        syntax.option(COLUMNS).options(TableReader.OPTIONS);
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        String file = call.arguments().get(0);
        Optional<Path> output = call.claimTable("-o");
        Input input = read(file, call, RatingColumns::of, RatingColumns::ratings);
        Fitted<?> fitted = call.about(
                file, () -> algorithm.on(Ratings.class).estimator(options).fitted(input.ratings(), call.context()));
        if (output.isPresent()) {
            call.writeResult(output.get(), input.table(), fitted.result());
        }
        return new Fit(
                fitted.model(), input.ratings(), summary(fitted.model(), input).fit(fitted.model()));
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        if (what.orElse(Output.PREDICT) != Output.PREDICT) {
            throw new InvalidInputException("a recommender gives only predict. For lists, use latent recommend");
        }
        Path output = call.claimTable("-o").orElseThrow();
        Recommender recommender = (Recommender) model;
        Input input = read(call.arguments().get(1), call, RatingColumns::of, RatingColumns::pairs);
        Ratings pairs = input.ratings();
        Table result = Table.of(NumberColumn.of("prediction", recommender.predict(pairs, call.context())));
        call.writeResult(output, input.table(), result);
        return summary(model, input)
                .notes(unknown(pairs.users().names(), recommender.users(), "user", "they got the items' baselines"))
                .notes(unknown(pairs.items().names(), recommender.items(), "item", "they got the users' baselines"));
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) {
        throw new InvalidInputException("a recommender cannot draw rows. Use latent recommend");
    }

    private static Summary summary(Model model, Input input) {
        return Summary.of(model)
                .rows(input.ratings().size())
                .columns(input.columns())
                .notes(input.notes());
    }

    /** Returns a note on the ids that a model does not know, if there are any. */
    static List<String> unknown(Collection<String> ids, Ids known, String noun, String outcome) {
        List<String> strangers =
                ids.stream().filter(id -> known.indexOf(id) < 0).toList();
        return strangers.isEmpty()
                ? List.of()
                : List.of("The model does not know " + Words.count(strangers.size(), noun) + ", such as '"
                        + strangers.get(0) + "': " + outcome + ".");
    }

    /** Reads a table in which ids keep their exact text. */
    static Table readTable(String file, Call call) throws IOException {
        String[] namedIds = named(call).stream().limit(2).toArray(String[]::new);
        Table table = call.readTable(
                file,
                call.tableReader()
                        .textColumnsAt(0, 1)
                        .textColumns(RatingNames.ofIds())
                        .textColumns(namedIds));
        return call.arguments().has("--header") || !lostFirstRow(table) ? table : withFirstRow(table);
    }

    private static List<String> named(Call call) {
        return call.arguments().find(COLUMNS).orElse(List.of());
    }

    /** In a file of text alone, the first row passes for a header. It is none if it holds an id that comes again. */
    private static boolean lostFirstRow(Table table) {
        return table.hasNames()
                && !RatingNames.namesUsers(table.names())
                && table.columns().stream().allMatch(TextColumn.class::isInstance)
                && table.columns().stream()
                        .anyMatch(column -> ((TextColumn) column).values().contains(column.name()));
    }

    private static Table withFirstRow(Table table) {
        List<Column> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            Stream<String> cells = Stream.concat(Stream.of(column.name()), ((TextColumn) column).values().stream());
            columns.add(new TextColumn("column" + (columns.size() + 1), cells.toList()));
        }
        return Table.of(columns)
                .withoutNames()
                .from(new Table.Origin(
                        row -> row == 0 ? "the first row" : table.place(row - 1),
                        table.origin().notes(),
                        false));
    }

    static Input read(
            String file, Call call, Function<Table, RatingColumns> guess, Function<RatingColumns, Ratings> parts)
            throws IOException {
        Table table = readTable(file, call);
        Call.Reading<Input> parsing = path -> {
            RatingColumns columns = named(call).isEmpty() ? guess.apply(table) : RatingColumns.of(table, named(call));
            return new Input(table, columns.names(), parts.apply(columns));
        };
        return file.equals(Call.STANDARD)
                ? call.about(file, () -> parsing.from(Path.of(file)))
                : call.read(file, parsing);
    }
}
