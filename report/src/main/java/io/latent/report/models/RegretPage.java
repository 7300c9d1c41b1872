package io.latent.report.models;

import io.latent.bandit.Simulation;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The page of a bandit simulation. */
public final class RegretPage {
    private RegretPage() {}

    /** Takes each policy's regret by its name. */
    public static Page of(Simulation simulation, Map<String, Simulation.Regret> regrets) {
        double[] steps =
                Arrays.stream(simulation.checkpoints()).asDoubleStream().toArray();
        Chart curves = Chart.lines("Reward lost so far, beside always playing the best arm", "step", "regret");
        regrets.forEach((name, regret) -> curves.series(name, steps, regret.curve()));
        List<String> names = List.copyOf(regrets.keySet());
        double[] totals =
                regrets.values().stream().mapToDouble(Simulation.Regret::total).toArray();
        String subject =
                Words.count(simulation.means().length, "arm") + ", mean of " + Words.count(simulation.runs(), "run");
        return new Page(
                        subject,
                        names.get(Doubles.order(totals)[0]) + " loses least over "
                                + Words.count(simulation.steps(), "step"))
                .lead(Chart.bars("Regret at the end (lower is better)", names, totals, true), curves);
    }
}
