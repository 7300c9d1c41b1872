package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.UnknownLabels;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a long table, with a row for each step, holds sequences. A model remembers it, and reads new tables in the same
 * way. An empty name means that there is no such column.
 *
 * @param sequence the column that says which sequence a row is in; without one, the table is one sequence
 * @param order the column that sorts a sequence's rows, of numbers, ISO dates or times; without one, they stay as they are
 * @param symbol the column of symbols; without one, a step is the row's numbers
 * @param preparation what turns a row into numbers, once it has been fitted
 */
public record TableLayout(
        String sequence,
        String order,
        String symbol,
        @Nullable PreparationModel preparation) {
    public static final TableLayout NONE = of("", "", "");

    /**
     * A table as sequences, which come in order of first appearance.
     *
     * @param rows the table's row for each step
     */
    public record Arranged(Sequences sequences, int[] rows, List<String> notes) {
        /** Returns a result for the steps in the order of the table's rows. */
        public Table inTableOrder(Table result) {
            int[] steps = new int[rows.length];
            for (int step = 0; step < rows.length; step++) {
                steps[rows[step]] = step;
            }
            return result.select(steps);
        }

        /** Returns the same with each step labelled from a column of the table. */
        public Arranged labelled(Column labels) {
            return new Arranged(
                    sequences.tagged(Categories.of(UnknownLabels.emptied(labels).select(rows))), rows, notes);
        }
    }

    public static TableLayout of(String sequence, String order, String symbol) {
        return new TableLayout(sequence, order, symbol, null);
    }

    /** Arranges a table. Rows of numbers go through the given preparation, unless this layout has its own. */
    public Arranged arrange(Table table, Preparation unfitted, Context context) {
        int[] owners = owners(table);
        int[] lengths = new int[Arrays.stream(owners).max().orElse(-1) + 1];
        for (int owner : owners) {
            lengths[owner]++;
        }
        int[] rows = sorted(table, owners);
        if (!symbol.isEmpty()) {
            Categories symbols = Categories.of(table.column(symbol).select(rows));
            return new Arranged(
                    Sequences.of(symbols, lengths).from(this),
                    rows,
                    table.origin().notes());
        }
        String[] keys =
                Stream.of(sequence, order).filter(name -> !name.isEmpty()).toArray(String[]::new);
        Prepared prepared = preparation == null
                ? unfitted.ignore(keys).prepare(table, context)
                : preparation.prepare(table, context);
        Matrix numbers = prepared.kept() == null
                ? prepared.matrix()
                : prepared.spread(Table.of(prepared.matrix())).toMatrix();
        Sequences sequences = Sequences.of(keys.length == 0 ? numbers : numbers.select(rows), lengths);
        return new Arranged(
                sequences.from(new TableLayout(sequence, order, symbol, prepared.model())),
                rows,
                preparation == null ? prepared.model().report().notes() : prepared.notes());
    }

    private int[] owners(Table table) {
        return sequence.isEmpty()
                ? new int[table.rows()]
                : Categories.of(complete(table, sequence)).codes();
    }

    private int[] sorted(Table table, int[] owners) {
        if (sequence.isEmpty() && order.isEmpty()) {
            return Sampling.all(owners.length);
        }
        Comparator<Integer> before = Comparator.comparingInt(row -> owners[row]);
        if (!order.isEmpty()) {
            before = before.thenComparing(StepOrder.of(complete(table, order), table));
        }
        return IntStream.range(0, owners.length)
                .boxed()
                .sorted(before)
                .mapToInt(row -> row)
                .toArray();
    }

    private static Column complete(Table table, String name) {
        Column column = table.column(name);
        for (int row = 0; row < column.rows(); row++) {
            if (column.isMissing(row)) {
                throw InvalidInputException.of(
                        "%s has no '%s', so it has no place in a sequence", table.place(row), name);
            }
        }
        return column;
    }

    void write(ModelState state) {
        state.put("layout", List.of(sequence, order, symbol));
        if (preparation != null) {
            state.put("preparation", preparation);
        }
    }

    static TableLayout read(ModelState state) {
        List<String> names = state.strings("layout", 3);
        return new TableLayout(
                names.get(0),
                names.get(1),
                names.get(2),
                state.has("preparation") ? Preparation.ALGORITHM.open(state.nested("preparation")) : null);
    }
}
