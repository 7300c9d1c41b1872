package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.ColumnValues;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.io.TableReader;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.recommend.Votes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code latent rank FILE --by FORMULA}: a table's rows from best to worst, by their votes or ratings. */
final class RankCommand implements Command {
    private enum Formula {
        HACKER_NEWS,
        REDDIT,
        WILSON,
        SMOOTHED_MEAN
    }

    private static final Option<Formula> BY = Option.of("by", OptionType.choice(Formula.class), "The formula");
    private static final Option<List<String>> PENALTIES =
            Option.names("penalties", "Factors for the words in the column penalty, as in job=0.8,poll=0.4");
    private static final Option<Double> PRIOR =
            Option.of("prior", OptionType.REAL, "The smoothed mean's prior; auto is the mean of all");
    private static final Option<Double> PRIOR_WEIGHT =
            Option.nonNegative("prior-weight", "The prior's weight, in ratings").byDefault(5.0);
    private static final Option<Double> Z =
            Option.positive("z", "Normal quantile of the Wilson bound").byDefault(Votes.Z_95);
    private static final Options OPTIONS = Options.of("rank", List.of(BY, PENALTIES, PRIOR, PRIOR_WEIGHT, Z));
    private static final Option<Integer> COUNT = Option.integer("n", 1, "Rows to give; auto is 10, or all with -o");
    private static final int SHOWN = 10;
    private static final double HOUR = 3600;

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "A table with ups, downs, and time or hours; or with count, and sum or mean")
                .options(OPTIONS)
                .option(COUNT)
                .text("--now", "TIME", "The time at which ages are taken (default: the present)")
                .output("Write the rows in order, with their rank and score")
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        call.arguments().required("--by");
        Options options = call.arguments().fill(OPTIONS);
        double now = call.arguments()
                .text("--now")
                .map(ColumnValues::time)
                .orElseGet(() -> System.currentTimeMillis() / 1e3);
        if (Double.isNaN(now)) {
            throw new InvalidInputException("now must be Unix seconds, or a time such as 2024-05-31T18:30:00Z");
        }
        Optional<Path> output = call.claimTable("-o");
        String file = call.arguments().get(0);
        Table table = call.readTable(file, call.tableReader().textColumns("penalty"));
        double[] scores = call.about(file, () -> scores(table, formula(table, options, now)));
        int count = call.arguments().find(COUNT).orElse(output.isPresent() ? scores.length : SHOWN);
        int[] order = Arrays.stream(Doubles.order(
                        Arrays.stream(scores).map(score -> 0 - score).toArray()))
                .limit(count)
                .toArray();
        Table result = Table.of(
                NumberColumn.of("rank", IntStream.rangeClosed(1, order.length).toArray()),
                NumberColumn.of(
                        "score",
                        Arrays.stream(order).mapToDouble(row -> scores[row]).toArray()));
        Summary summary = new Summary("rank").rows(table.rows()).options(options);
        if (output.isPresent()) {
            call.writeResult(output.get(), table.select(order), result);
        } else {
            Table shown = table.select(order).append(result);
            summary.records(
                    "ranking",
                    shown.names(),
                    IntStream.range(0, order.length)
                            .mapToObj(row -> cells(shown, row))
                            .toList());
        }
        call.finish(summary);
    }

    /** Returns the input's cells as they were spelt, and then the rank and the score as numbers. */
    private static List<Object> cells(Table shown, int row) {
        int width = shown.columns().size();
        List<Object> cells = new ArrayList<>();
        shown.columns().subList(0, width - 2).forEach(column -> cells.add(column.spelling(row)));
        cells.add(row + 1);
        cells.add(((NumberColumn) shown.columns().get(width - 1)).get(row));
        return cells;
    }

    private static double[] scores(Table table, IntToDoubleFunction formula) {
        double[] scores = new double[table.rows()];
        for (int row = 0; row < scores.length; row++) {
            try {
                scores[row] = formula.applyAsDouble(row);
            } catch (InvalidInputException fault) {
                throw new InvalidInputException(table.place(row) + ": " + fault.getMessage(), fault);
            }
        }
        return scores;
    }

    private static IntToDoubleFunction formula(Table table, Options options, double now) {
        Formula formula = options.find(BY).orElseThrow(() -> new InvalidInputException("by must name a formula"));
        if (formula == Formula.SMOOTHED_MEAN) {
            return smoothedMean(table, options);
        }
        double[] ups = ColumnValues.numbers(table, column(table, "ups", "upvotes", "points", "votes"));
        double[] downs = find(table, "downs", "downvotes")
                .map(column -> ColumnValues.numbers(table, column))
                .orElse(new double[ups.length]);
        if (formula == Formula.WILSON) {
            return row -> Votes.wilson(ups[row], downs[row], options.get(Z));
        }
        Column when = column(table, "time", "timestamp", "posted", "created", "date", "hours", "age");
        boolean isAge = when.name().matches("(?i)hours|age");
        double[] times = isAge ? ColumnValues.numbers(table, when) : ColumnValues.times(table, when);
        if (formula == Formula.REDDIT) {
            return row -> Votes.reddit(ups[row], downs[row], isAge ? now - HOUR * times[row] : times[row]);
        }
        IntToDoubleFunction penalties = penalties(table, options.get(PENALTIES));
        return row -> Votes.hackerNews(
                ups[row], downs[row], isAge ? times[row] : (now - times[row]) / HOUR, penalties.applyAsDouble(row));
    }

    private static IntToDoubleFunction smoothedMean(Table table, Options options) {
        double[] counts = ColumnValues.numbers(table, column(table, "count", "n", "ratings", "votes"));
        Column given = column(table, "sum", "total", "mean", "average", "rating");
        double[] sums = ColumnValues.numbers(table, given);
        if (!given.name().matches("(?i)sum|total")) {
            Arrays.setAll(sums, row -> sums[row] * counts[row]);
        }
        double prior =
                options.find(PRIOR).orElseGet(() -> Votes.smoothedMean(Doubles.sum(sums), Doubles.sum(counts), 0, 0));
        return row -> Votes.smoothedMean(sums[row], counts[row], prior, options.get(PRIOR_WEIGHT));
    }

    /** A cell of the column penalty holds factors, or words that have rules, and they all multiply. */
    private static IntToDoubleFunction penalties(Table table, List<String> rules) {
        Map<String, Double> factors = new HashMap<>();
        for (String rule : rules) {
            int equals = rule.lastIndexOf('=');
            factors.put(
                    rule.substring(0, Math.max(0, equals)),
                    equals < 1 ? Double.NaN : ColumnValues.number(rule.substring(equals + 1)));
        }
        if (factors.values().stream().anyMatch(factor -> factor.isNaN() || factor < 0)) {
            throw new InvalidInputException(
                    "penalties must be words with factors of 0 or more, as in job=0.8,poll=0.4");
        }
        Optional<Column> column = rules.isEmpty() ? find(table, "penalty") : Optional.of(column(table, "penalty"));
        return row -> column.stream()
                .flatMap(cells -> Stream.of(cells.text(row).split("[\\s;|]+", -1)))
                .filter(word -> !word.isEmpty())
                .mapToDouble(word -> factor(word, factors))
                .reduce(1, (product, factor) -> product * factor);
    }

    private static double factor(String word, Map<String, Double> factors) {
        double factor = factors.getOrDefault(word, ColumnValues.number(word));
        if (!Double.isFinite(factor)) {
            throw InvalidInputException.of(
                    "the penalty '%s' has no rule: give one, as in --penalties %s=0.4", word, word);
        }
        return factor;
    }

    private static Optional<Column> find(Table table, String... names) {
        return Stream.of(names)
                .flatMap(name ->
                        table.columns().stream().filter(column -> column.name().equalsIgnoreCase(name)))
                .findFirst();
    }

    private static Column column(Table table, String... names) {
        return find(table, names)
                .orElseThrow(() -> InvalidInputException.of(
                        "a column called %s is needed, and the columns are %s",
                        String.join(" or ", names), Words.list(table.names())));
    }
}
