package io.latent.cli;

import io.latent.bandit.Choice;
import io.latent.bandit.Policy;
import io.latent.bandit.Replay;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.model.Option;
import io.latent.model.OptionType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code latent bandit replay LOG}: what a policy would have earned, from a log of another's choices. */
final class BanditReplayCommand implements Command {
    private static final Option<List<String>> CONTEXT =
            Option.names("context", "Columns of numbers that linucb chooses by");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("LOG", "A row for each choice, in order of time")
                .text("--arm", "COLUMN", "Column of the arm that was chosen (default: arm, action, item or item_id)")
                .text("--reward", "COLUMN", "Column of what it earned (default: reward or click)")
                .text(
                        "--propensity",
                        "COLUMN",
                        "Column of the chance that it had (default: propensity or propensity_score, or else equal chances)")
                .option(CONTEXT)
                .options(Policy.OPTIONS)
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Policy policy = Policy.of(call.arguments().fill(Policy.OPTIONS));
        Table table = call.readTable(call.arguments().get(0));
        call.finish(call.about(call.arguments().get(0), () -> replay(policy, table, call)));
    }

    private static Summary replay(Policy policy, Table table, Call call) {
        Column arms = table.column(name(call, table, "--arm", "arm", "action", "item", "item_id")
                .orElseGet(() -> call.arguments().required("--arm")));
        NumberColumn rewards = table.numbers(name(call, table, "--reward", "reward", "click")
                .orElseGet(() -> call.arguments().required("--reward")));
        Optional<NumberColumn> propensities = name(call, table, "--propensity", "propensity", "propensity_score")
                .map(table::numbers);
        List<NumberColumn> context = call.arguments().find(CONTEXT).orElseThrow().stream()
                .map(table::numbers)
                .toList();
        List<Column> used = Stream.of(
                        List.of(arms, rewards), propensities.stream().toList(), context)
                .<Column>flatMap(List::stream)
                .toList();
        List<Replay.Event> log = new ArrayList<>();
        for (int number = 0; number < table.rows(); number++) {
            int row = number;
            used.stream().filter(column -> column.isMissing(row)).findFirst().ifPresent(column -> {
                throw InvalidInputException.of("%s has no %s", table.place(row), column.name());
            });
            double[] features =
                    context.stream().mapToDouble(column -> column.get(row)).toArray();
            log.add(new Replay.Event(
                    new Choice(
                            arms.text(row),
                            propensities.map(column -> column.get(row)).orElse(Double.NaN),
                            features),
                    rewards.get(row)));
        }
        Replay replay = Replay.of(policy, log, call.context());
        List<List<Object>> rows = List.of(
                row("the log's own policy", replay.logged()),
                row("replay", replay.replay()),
                row("inverse propensity", replay.inversePropensity()));
        return new Summary("bandit replay")
                .rows(table.rows())
                .columns(used.stream().map(Column::name).toList())
                .options(policy.options())
                .figure("policy", OptionType.word(policy.rule()))
                .figure("matched", replay.matched())
                .records("estimates", List.of("estimate", "mean_reward", "low", "high"), rows)
                .notes(List.of("Low and high bound a 95% interval."))
                .notes(
                        propensities.isPresent()
                                ? List.of()
                                : List.of(
                                        "There is no column of propensities, so the log is taken to have chosen each arm with equal chance."));
    }

    private static Optional<String> name(Call call, Table table, String flag, String... usual) {
        return call.arguments()
                .text(flag)
                .or(() -> Stream.of(usual)
                        .flatMap(word -> table.names().stream().filter(word::equalsIgnoreCase))
                        .findFirst());
    }

    private static List<Object> row(String name, Replay.Estimate estimate) {
        return List.of(name, estimate.value(), estimate.low(), estimate.high());
    }
}
