package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The choices that a {@link Preparation} made. It finds its columns by name, or by position where there are no names. */
public final class PreparationModel extends Model {
    private final ColumnChoice choice;
    private final GapFiller filler;
    private final boolean leavesGaps;
    private final Scaling scaling;
    private final OneHot categories;

    PreparationModel(
            Options options,
            FitReport report,
            ColumnChoice choice,
            GapFiller filler,
            boolean leavesGaps,
            Scaling scaling,
            OneHot categories) {
        super(options, report);
        this.choice = choice;
        this.filler = filler;
        this.leavesGaps = leavesGaps;
        this.scaling = scaling;
        this.categories = categories;
    }

    /** Returns the same choices with standard scaling, by means and deviations that were measured elsewhere. */
    public PreparationModel standardising(double[] means, double[] deviations) {
        if (means.length != choice.numeric().size() || deviations.length != means.length) {
            throw InvalidInputException.of(
                    "scaling needs a mean and a deviation for each of %s",
                    Words.count(choice.numeric().size(), "column"));
        }
        Scaling standard = Scaling.linear(means, deviations);
        List<String> notes = new ArrayList<>(report().notes());
        notes.addAll(standard.notes(choice.numeric(), Preparation.Scale.STANDARD));
        return new PreparationModel(
                options().with(Preparation.SCALE, Preparation.Scale.STANDARD),
                FitReport.solved(notes),
                choice,
                filler,
                leavesGaps,
                standard,
                categories);
    }

    /** Returns the names of the table's columns that are used: the numeric ones, and then the categorical. */
    public List<String> columns() {
        return choice.names();
    }

    /** Returns the names of the prepared matrix's columns. A category's are named as in island=Dream. */
    public List<String> features() {
        List<String> features = new ArrayList<>(choice.numeric());
        features.addAll(categories.features(choice.categorical()));
        return features;
    }

    /** Returns whether a complete row comes out as its numeric cells, unchanged. */
    boolean changesNothing() {
        return options().get(Preparation.SCALE) == Preparation.Scale.NONE
                && choice.categorical().isEmpty();
    }

    public Prepared prepare(Table table, Context context) {
        Matrix numbers = choice.numbers(table);
        Gaps gaps = Gaps.of(numbers, table, choice.numeric(), options().get(Preparation.MISSING), leavesGaps, context);
        return finish(table, gaps.keptRows(numbers), gaps, context);
    }

    Prepared finish(Table table, Matrix kept, Gaps gaps, Context context) {
        Matrix numbers = scaling.apply(gaps.anyToFill() ? filler.fill(kept, context) : kept, context);
        List<String> notes = new ArrayList<>(table.origin().notes());
        notes.addAll(gaps.notes());
        Matrix matrix = categories.append(numbers, choice.categories(table), gaps.kept(), notes);
        return new Prepared(this, matrix, gaps.kept(), table.rows(), notes);
    }

    /** Returns prepared rows in the table's own columns and units. A category takes its likeliest value. */
    public Table restore(Matrix prepared, Context context) {
        int numeric = choice.numeric().size();
        Matrix numbers = numeric == prepared.columns()
                ? prepared
                : Table.of(Table.of(prepared).columns().subList(0, numeric)).toMatrix();
        List<Column> columns = new ArrayList<>(
                Table.of(scaling.invert(numbers, context), choice.numeric()).columns());
        columns.addAll(categories.decode(prepared, numeric, choice.categorical()));
        return choice.named() ? Table.of(columns) : Table.of(columns).withoutNames();
    }

    @Override
    public Map<String, Object> figures() {
        return Map.of("columns", columns());
    }

    @Override
    protected void write(ModelState state) {
        choice.write(state);
        filler.write(state);
        state.put("leaves-gaps", leavesGaps ? 1.0 : 0.0);
        scaling.write(state, "");
        categories.write(state);
    }

    static PreparationModel read(Options options, ModelState state) {
        ColumnChoice choice = ColumnChoice.read(state);
        int numeric = choice.numeric().size();
        return new PreparationModel(
                options,
                state.report(),
                choice,
                GapFiller.read(state, numeric),
                state.number("leaves-gaps") == 1,
                Scaling.read(state, "", numeric),
                OneHot.read(state, choice.categorical().size()));
    }

    /** Returns whether the user asked for a column to be ignored. */
    public boolean ignores(String column) {
        return options().get(Preparation.IGNORE).stream().anyMatch(column::equalsIgnoreCase);
    }
}
