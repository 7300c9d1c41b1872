package io.latent.cli;

import io.latent.bandit.Policy;
import io.latent.bandit.Simulation;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.report.models.RegretPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code latent bandit simulate}: each policy's regret on arms whose means are given. */
final class BanditSimulateCommand implements Command {
    private static final Option<List<Double>> MEANS = Option.of(
                    "means", OptionType.listOf(OptionType.REAL, ","), "The arms' true mean rewards")
            .byDefault(List.of(0.1, 0.08, 0.05, 0.05, 0.02));
    private static final Option<Double> NOISE = Option.nonNegative(
                    "noise", "Standard deviation of Gaussian rewards; 0 gives rewards of 0 and 1")
            .byDefault(0.0);
    private static final Option<Boolean> DRIFT = Option.flag("drift", "Reverse the means halfway");
    private static final Option<Integer> STEPS =
            Option.integer("steps", 1, "Choices in a run").byDefault(10_000);
    private static final Option<Integer> RUNS =
            Option.integer("runs", 1, "Runs to average").byDefault(20);
    private static final Options OPTIONS = Options.of("bandit simulate", List.of(MEANS, NOISE, DRIFT, STEPS, RUNS));

    @Override
    public void declare(Syntax syntax) {
        syntax.options(OPTIONS).output("Write the regret curves").text("--report", "PAGE", "Draw the regret curves");
        syntax.text("--policy", "WORD", "Simulate only this policy (default: all that suit the rewards)")
                .options(Policy.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Options options = call.arguments().fill(OPTIONS);
        Options policy = call.arguments().fill(Policy.OPTIONS);
        Optional<Path> output = call.claimTable("-o");
        Optional<Path> page = Pages.claimReport(call);
        double[] means = options.get(MEANS).stream().mapToDouble(mean -> mean).toArray();
        Simulation simulation =
                new Simulation(means, options.get(NOISE), options.get(DRIFT), options.get(STEPS), options.get(RUNS));
        Map<String, Simulation.Regret> regrets = new LinkedHashMap<>();
        for (Policy.Rule rule :
                call.arguments().has("--policy") ? List.of(policy.get(Policy.RULE)) : simulation.rules()) {
            regrets.put(
                    OptionType.word(rule), simulation.run(Policy.of(policy.with(Policy.RULE, rule)), call.context()));
        }
        if (output.isPresent()) {
            List<Column> columns = new ArrayList<>(List.of(NumberColumn.of("step", simulation.checkpoints())));
            regrets.forEach((name, regret) -> columns.add(NumberColumn.of(name, regret.curve())));
            call.writeTable(output.get(), Table.of(columns));
        }
        if (page.isPresent()) {
            call.write(page.get(), RegretPage.of(simulation, regrets)::write);
        }
        List<List<Object>> rows = regrets.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> entry.getValue().total()))
                .map(entry -> List.<Object>of(
                        entry.getKey(),
                        entry.getValue().total(),
                        entry.getValue().error()))
                .toList();
        call.finish(new Summary("bandit simulate")
                .options(options)
                .figure("steps", simulation.steps())
                .figure("runs", simulation.runs())
                .records("policies", List.of("policy", "regret", "standard_error"), rows));
    }
}
