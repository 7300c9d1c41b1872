package io.latent.spark.submit;

import io.latent.data.RatingColumns;
import io.latent.data.Table;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.recommend.Recommender;
import io.latent.sequence.SequenceModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the columns that a request does not name, as the command line does, from the first rows. */
final class ColumnGuess {
    private static final List<String> ROLES = List.of("weights", "target", "sequence-column", "order-column");

    private final DataFiles files;
    private final Map<String, String> values;
    private final Set<String> given;
    private final List<String> notes = new ArrayList<>();

    ColumnGuess(DataFiles files, Options options, Set<String> given) {
        this.files = files;
        this.given = given;
        values = options.texts();
    }

    List<String> notes() {
        return notes;
    }

    /** Returns parameters to set, by name. */
    Map<String, Object> forFit(List<String> ignored) {
        if (values.containsKey("user-col")) {
            return ratingColumns(ignored, true);
        }
        if (!needsColumns()) {
            return Map.of();
        }
        String[] unused = Stream.concat(ignored.stream(), ROLES.stream().map(role -> values.getOrDefault(role, "")))
                .filter(name -> !name.isEmpty())
                .toArray(String[]::new);
        PreparationModel chosen = Preparation.defaults()
                .ignore(unused)
                .categorical(names(values, "categorical").toArray(String[]::new))
                .fit(files.head());
        chosen.report().notes().stream()
                .filter(note -> note.startsWith("Not used"))
                .forEach(notes::add);
        return Map.of("columns", chosen.columns());
    }

    /** Returns parameters to set for a fitted model. One that has no names for its columns takes the numeric ones. */
    Map<String, Object> forApplying(Model model) {
        if (model instanceof Recommender) {
            return ratingColumns(List.of(), false);
        }
        return model instanceof MatrixModel ? forFit(List.of()) : Map.of();
    }

    private boolean needsColumns() {
        return values.containsKey("columns")
                && Stream.of("columns", "features-col", "symbol-column").noneMatch(given::contains)
                && !files.columns().contains(values.get("features-col"));
    }

    private Map<String, Object> ratingColumns(List<String> ignored, boolean rates) {
        Table head = files.head();
        RatingColumns found = RatingColumns.of(Table.of(head.columns().stream()
                .filter(column -> !ignored.contains(column.name()))
                .toList()));
        Map<String, Object> columns = new HashMap<>(Map.of(
                "user-col", found.names().get(0),
                "item-col", found.names().get(1),
                "rating-col",
                        rates && !given.contains("rating-col")
                                ? found.ratingName().orElse("")
                                : ""));
        found.timeName().ifPresent(name -> columns.put("time-col", name));
        columns.keySet().removeAll(given);
        return columns;
    }

    /** Returns the columns that a fit takes as numbers. */
    static List<String> numeric(Options options) {
        Map<String, String> values = options.texts();
        List<String> numeric = new ArrayList<>(names(values, "columns"));
        numeric.removeAll(names(values, "categorical"));
        Stream.of("weights", "rating-col", "time-col", "order-column")
                .map(values::get)
                .filter(Objects::nonNull)
                .forEach(numeric::add);
        return numeric;
    }

    /** Returns the columns that a model takes as numbers. */
    List<String> numericFor(Model model, Options options) {
        List<String> numeric = numeric(options);
        PreparationModel preparation = model instanceof PipelineModel pipeline ? pipeline.preparation() : null;
        if (model instanceof SequenceModel sequences) {
            numeric.add(sequences.layout().order());
            preparation = sequences.layout().preparation();
        }
        if (preparation != null) {
            numeric.addAll(preparation.features());
        }
        return numeric;
    }

    private static List<String> names(Map<String, String> values, String option) {
        return OptionType.NAMES.parser().apply(values.getOrDefault(option, ""));
    }
}
