package io.latent.cli;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.recommend.Accuracy;
import io.latent.recommend.Holdout;
import io.latent.recommend.Recommender;
import io.latent.report.models.ComparisonPage;
import io.latent.report.page.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** {@code latent evaluate recommenders FILE}: the methods side by side, on ratings that they have not seen. */
final class EvaluateRecommendersCommand implements Command {
    private enum Split {
        FOLDS,
        TIME
    }

    private static final Option<List<String>> METHODS = Option.names(
                    "methods", "Algorithms to compare, each with any options, as in als:k=64,neighbors:by=user:k=25")
            .byDefault(List.of("popular", "als", "neighbors", "neighbors:by=user", "autorec", "rbm-ratings"));
    private static final Option<Split> SPLIT =
            Option.choice("split", Split.FOLDS, "Test on random folds, or on the newest rows");
    private static final Option<Integer> FOLDS =
            Option.integer("folds", 2, "Number of folds").byDefault(5);
    private static final Option<Double> TEST_SHARE = Option.share(
                    "test-share", "Share of the rows after a split in time")
            .where(share -> share > 0 && share < 1, "above 0 and below 1")
            .byDefault(0.2);
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "Length of the lists").byDefault(10);
    private static final Option<Double> RELEVANT =
            Option.of("relevant", OptionType.REAL, "Lowest test rating that counts as a hit; auto is any");
    private static final Option<Boolean> IMPLICIT = Option.flag("implicit", "Take the values as counts of use");
    private static final Options OPTIONS = Options.of(
            "evaluate recommenders",
            List.of(METHODS, SPLIT, FOLDS, TEST_SHARE, COUNT, RELEVANT, IMPLICIT, Options.SEED));

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "Rows of user, item, and optionally rating and time")
                .options(OPTIONS)
                .output("Write the comparison as a table")
                .text("--report", "PAGE", "Draw the comparison")
                .option(RatingsKind.COLUMNS)
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Options options = call.arguments().fill(OPTIONS);
        Optional<Path> output = call.claimTable("-o");
        Optional<Path> page = Pages.claimReport(call);
        String file = call.arguments().get(0);
        options.get(METHODS).forEach(method -> estimator(method, options, options.get(IMPLICIT)));
        RatingsKind.Input input = RatingsKind.read(file, call, RatingColumns::of, RatingColumns::ratings);
        boolean implicit = options.get(IMPLICIT) || !input.ratings().hasValues();
        Set<String> unrated = new HashSet<>();
        Map<String, Accuracy> results =
                call.about(file, () -> compare(input.ratings(), options, implicit, unrated, call));
        Records records = records(results, unrated.isEmpty());
        if (output.isPresent()) {
            call.writeTable(output.get(), records.table());
        }
        if (page.isPresent()) {
            call.write(
                    page.get(),
                    ComparisonPage.of(Page.subjectOf(file), results, options.get(COUNT), unrated.isEmpty())::write);
        }
        call.finish(new Summary("evaluate recommenders")
                .rows(input.ratings().size())
                .columns(input.columns())
                .options(options)
                .notes(input.notes())
                .notes(
                        unrated.isEmpty() || implicit
                                ? List.of()
                                : List.of("There is no RMSE, since not every method predicts ratings."))
                .records(records.name(), records.fields(), records.rows()));
    }

    /** Judges every method on the same splits, and collects the names of those that predict no ratings. */
    private static Map<String, Accuracy> compare(
            Ratings ratings, Options options, boolean implicit, Set<String> unrated, Call call) {
        List<Supplier<Holdout>> splits = options.get(SPLIT) == Split.TIME
                ? List.of(() -> Holdout.byTime(ratings, implicit, options.get(TEST_SHARE)))
                : Holdout.folds(ratings, implicit, options.get(FOLDS), options.get(Options.SEED));
        double relevant = options.find(RELEVANT).orElse(implicit ? Double.MIN_VALUE : Double.NEGATIVE_INFINITY);
        Context quiet = call.context().silent();
        Map<String, List<Accuracy>> folds = new LinkedHashMap<>();
        int done = 0;
        for (Supplier<Holdout> split : splits) {
            Holdout holdout = split.get();
            for (String method : options.get(METHODS)) {
                call.context()
                        .progress(
                                "Comparing",
                                done++,
                                (long) splits.size() * options.get(METHODS).size());
                Recommender model =
                        (Recommender) estimator(method, options, implicit).fit(holdout.training(), quiet);
                if (model.isImplicit()) {
                    unrated.add(method);
                }
                folds.computeIfAbsent(method, name -> new ArrayList<>())
                        .add(Accuracy.of(model, holdout.test(), options.get(COUNT), relevant, quiet));
            }
        }
        Map<String, Accuracy> means = new LinkedHashMap<>();
        folds.forEach((method, each) -> means.put(method, Accuracy.mean(each)));
        return means;
    }

    private static Estimator<Ratings, ?, ?> estimator(String method, Options call, boolean implicit) {
        List<String> words = List.of(method.split(":", -1));
        Algorithm<Ratings, ?> algorithm = Catalogue.find(words.get(0))
                .map(Catalogue.Entry::algorithm)
                .filter(found -> found.input() == Ratings.class)
                .orElseThrow(() -> InvalidInputException.of(
                        "methods must name recommenders, such as als, and '%s' is not one", words.get(0)))
                .on(Ratings.class);
        Options options = algorithm.defaults().with(Options.SEED, call.get(Options.SEED));
        if (implicit && options.texts().containsKey(IMPLICIT.name())) {
            options = options.with(IMPLICIT.name(), "true");
        }
        for (String setting : words.subList(1, words.size())) {
            String[] parts = setting.split("=", 2);
            options = options.with(parts[0], parts.length > 1 ? parts[1] : "true");
        }
        return algorithm.estimator(options);
    }

    private static Records records(Map<String, Accuracy> results, boolean rated) {
        List<String> fields = new ArrayList<>(List.of("method", "precision", "recall", "ndcg", "coverage"));
        fields.addAll(1, rated ? List.of("rmse", "mae") : List.of());
        List<List<Object>> rows = new ArrayList<>();
        results.forEach((method, result) -> {
            List<Object> row = new ArrayList<>(
                    List.of(method, result.precision(), result.recall(), result.ndcg(), result.coverage()));
            row.addAll(1, rated ? List.of(result.rmse(), result.mae()) : List.of());
            rows.add(row);
        });
        return new Records("methods", fields, rows);
    }
}
