package io.latent.cli;

import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.io.BasketFiles;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.recommend.AssociationsModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Serves associations: baskets go in, one a line or as rows of basket and item, and rules come out. */
final class BasketsKind implements InputKind {
    private enum Layout {
        AUTO,
        LINES,
        COLUMNS
    }

    private static final Option<Layout> LAYOUT = Option.choice(
            "layout",
            Layout.AUTO,
            "A basket a line, or basket and item columns; auto is columns if a header names the baskets");
    private static final Pattern TYPED = Pattern.compile("(?i).*\\.(xlsx|parquet|jsonl)(\\.gz)?");
    private static final int SHOWN = 10;

    private final RatingsKind ratings = new RatingsKind();

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.name().equals("associations");
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        syntax.option(LAYOUT).option(RatingsKind.COLUMNS).options(TableReader.OPTIONS);
    }

    @Override
    public void declareApply(Syntax syntax) {}

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        String file = call.arguments().get(0);
        Optional<Path> output = call.claimTable("-o");
        Ratings baskets = read(file, call.arguments().find(LAYOUT).orElseThrow(), call);
        Fitted<?> fitted = call.about(
                file, () -> algorithm.on(Ratings.class).estimator(options).fitted(baskets, call.context()));
        if (output.isPresent()) {
            call.writeTable(output.get(), fitted.result());
        }
        AssociationsModel model = (AssociationsModel) fitted.model();
        List<List<Object>> strongest = model.rules().stream()
                .limit(SHOWN)
                .map(rule -> List.<Object>of(
                        rule.antecedent(),
                        rule.consequent(),
                        rule.baskets(),
                        rule.support(),
                        rule.confidence(),
                        rule.lift()))
                .toList();
        List<String> fields = List.of("antecedent", "consequent", "baskets", "support", "confidence", "lift");
        return new Fit(
                model,
                baskets,
                Summary.of(model).rows(baskets.users().size()).fit(model).records("strongest", fields, strongest));
    }

    /** Reads baskets in whichever layout the file has. */
    static Ratings read(String file, Call call) throws IOException {
        return read(file, Layout.AUTO, call);
    }

    private static Ratings read(String file, Layout layout, Call call) throws IOException {
        if (layout == Layout.COLUMNS
                || call.arguments().has("--columns")
                || TYPED.matcher(file).matches()) {
            return RatingsKind.read(file, call, RatingColumns::ofBaskets, RatingColumns::pairs)
                    .ratings();
        }
        return call.read(file, path -> {
            try (BufferedReader text = call.openText(file)) {
                return BasketFiles.read(
                        text, call.arguments().find(TableReader.SEPARATOR), call.context(), layout == Layout.AUTO);
            }
        });
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        return ratings.apply(model, what, call);
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) {
        return ratings.sample(model, count, seed, call);
    }
}
