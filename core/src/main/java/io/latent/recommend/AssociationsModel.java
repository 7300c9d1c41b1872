package io.latent.recommend;

import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The rules that {@link Associations} found. For a basket, an item's score is the mean over the basket's items of their
 * rules' confidence in it, where an item with no such rule gives the share of all baskets. Similar items go by lift.
 */
public final class AssociationsModel extends Recommender {
    /**
     * Who takes the antecedent also takes the consequent.
     *
     * @param baskets the number with both
     */
    public record Rule(
            String antecedent, String consequent, int baskets, double support, double confidence, double lift) {}

    private final SparseMatrix shared;

    AssociationsModel(Options options, FitReport report, Feedback feedback, SparseMatrix shared) {
        super(options, report, feedback);
        this.shared = shared;
    }

    /** Returns every rule, by falling lift and then confidence. */
    public List<Rule> rules() {
        return IntStream.range(0, shared.rows())
                .boxed()
                .flatMap(item -> IntStream.range(shared.start(item), shared.start(item + 1))
                        .mapToObj(entry -> rule(item, entry)))
                .sorted(Comparator.comparingDouble(Rule::lift)
                        .thenComparingDouble(Rule::confidence)
                        .reversed())
                .toList();
    }

    private Rule rule(int item, int entry) {
        int other = shared.index(entry);
        double both = shared.value(entry);
        double baskets = users().size();
        return new Rule(
                items().name(item),
                items().name(other),
                (int) both,
                both / baskets,
                both / count(item),
                both * baskets / (count(item) * count(other)));
    }

    private double count(int item) {
        return Together.count(feedback.byItem(), item);
    }

    /** Returns the {@link #rules} as a table. */
    public Table toTable() {
        List<Rule> rules = rules();
        return Table.of(
                new TextColumn(
                        "antecedent", rules.stream().map(Rule::antecedent).toList()),
                new TextColumn(
                        "consequent", rules.stream().map(Rule::consequent).toList()),
                NumberColumn.of(
                        "baskets", rules.stream().mapToInt(Rule::baskets).toArray()),
                NumberColumn.of(
                        "support", rules.stream().mapToDouble(Rule::support).toArray()),
                NumberColumn.of(
                        "confidence",
                        rules.stream().mapToDouble(Rule::confidence).toArray()),
                NumberColumn.of("lift", rules.stream().mapToDouble(Rule::lift).toArray()));
    }

    private float[] scores(History basket) {
        float[] shares = feedback.popularity();
        float[] scores = shares.clone();
        for (int place = 0; place < basket.size(); place++) {
            int item = basket.item(place);
            for (int entry = shared.start(item); entry < shared.start(item + 1); entry++) {
                int other = shared.index(entry);
                scores[other] += (float) (shared.value(entry) / count(item) - shares[other]) / basket.size();
            }
        }
        return scores;
    }

    @Override
    IntToDoubleFunction predictor(History history) {
        float[] scores = scores(history);
        return item -> item < 0 ? 0 : scores[item];
    }

    @Override
    void offer(History history, Picker picker) {
        picker.offerAll(scores(history));
    }

    @Override
    float[] likeness(int item) {
        float[] lifts = new float[shared.columns()];
        for (int entry = shared.start(item); entry < shared.start(item + 1); entry++) {
            lifts[shared.index(entry)] = (float) rule(item, entry).lift();
        }
        return lifts;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("baskets", users().size());
        figures.put("items", items().size());
        figures.put("rules", shared.entries());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        feedback.write(state);
        state.put("baskets-with-both", shared);
    }

    static AssociationsModel read(Options options, ModelState state) {
        Feedback feedback = Feedback.read(state);
        int items = feedback.items.size();
        return new AssociationsModel(
                options, state.report(), feedback, state.matrix("baskets-with-both", SparseMatrix.class, items, items));
    }
}
