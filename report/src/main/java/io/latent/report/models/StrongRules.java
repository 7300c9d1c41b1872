package io.latent.report.models;

import io.latent.data.internal.Words;
import io.latent.recommend.AssociationsModel;
import io.latent.recommend.AssociationsModel.Rule;
import io.latent.report.page.Block;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The rules of an association model that are worth a reader's time. */
public final class StrongRules {
    private static final int LISTED = 20;
    // In standard errors over chance. A great many pairs are looked at.
    private static final double EVIDENCE = 4.5;

    private StrongRules() {}

    /** Returns those that are far beyond chance, by falling lift: of each pair, the one from the rarer item, which is the surer. */
    public static List<Rule> of(AssociationsModel model) {
        Set<Set<String>> seen = new HashSet<>();
        return model.rules().stream()
                .filter(rule -> 2 * (Math.sqrt(rule.baskets()) - Math.sqrt(rule.baskets() / rule.lift())) > EVIDENCE)
                .filter(rule -> seen.add(Set.of(rule.antecedent(), rule.consequent())))
                .toList();
    }

    /** Returns a table of the first of them, or nothing if there are none. */
    public static List<Block> table(List<Rule> rules, UnaryOperator<String> title) {
        List<List<String>> rows = rules.stream()
                .limit(LISTED)
                .map(rule -> List.of(
                        title.apply(rule.antecedent()),
                        title.apply(rule.consequent()),
                        Words.percent(rule.confidence()),
                        Words.percent(rule.confidence() / rule.lift()),
                        Words.number(rule.lift(), 2),
                        Words.number(rule.baskets(), 1)))
                .toList();
        return rows.isEmpty()
                ? List.of()
                : List.of(new Block.Grid(
                        "Pairs that come together far more than chance would have it, the strongest first",
                        List.of("Of those with", "Also have", "Share", "Among all", "Lift", "With both"),
                        rows));
    }
}
