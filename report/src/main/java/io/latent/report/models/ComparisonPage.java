package io.latent.report.models;

import io.latent.data.internal.Doubles;
import io.latent.recommend.Accuracy;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The page that compares recommenders. */
public final class ComparisonPage {
    private ComparisonPage() {}

    /** Takes each method's accuracy by its name, for lists of n. The errors are drawn only if ratings were predicted. */
    public static Page of(String subject, Map<String, Accuracy> results, int n, boolean rated) {
        List<String> names = List.copyOf(results.keySet());
        String best = names.get(Doubles.argMax(values(results, Accuracy::ndcg)));
        String closest = names.get(Doubles.order(values(results, Accuracy::rmse))[0]);
        List<Chart> errors = List.of(
                bars("Root mean squared error (lower is better)", results, Accuracy::rmse),
                bars("Mean absolute error (lower is better)", results, Accuracy::mae));
        return new Page(
                        subject,
                        best + " gives the best top " + n + (rated ? ", and " + closest + " the closest ratings" : ""))
                .section(
                        "Lists of " + n,
                        List.of(
                                bars("NDCG: hits, counting more near the top", results, Accuracy::ndcg),
                                bars("Recall: the share of a user's test items in the list", results, Accuracy::recall),
                                bars("Precision: the share of the list that hits", results, Accuracy::precision),
                                bars("Coverage: the share of all items in any list", results, Accuracy::coverage)))
                .section("Predicted ratings", rated ? errors : List.of());
    }

    private static Chart bars(String caption, Map<String, Accuracy> results, ToDoubleFunction<Accuracy> measure) {
        return Chart.bars(caption, List.copyOf(results.keySet()), values(results, measure), true);
    }

    private static double[] values(Map<String, Accuracy> results, ToDoubleFunction<Accuracy> measure) {
        return results.values().stream().mapToDouble(measure).toArray();
    }
}
