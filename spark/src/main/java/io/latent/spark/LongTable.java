package io.latent.spark;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.parallel.Context;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import io.latent.sequence.Sequences;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * Reads sequences from a DataFrame with a row for each step. An empty name means that there is no such column.
 *
 * @param packer what reads a step's symbol or numbers
 */
record LongTable(Packer packer, String sequence, String order, String symbol) implements Serializable {
    private static final String ARRIVAL = "latent_arrival";

    /**
     * Some whole sequences.
     *
     * @param places each step's row in the block, or -1 where its vector is null
     */
    record Steps(Packer.Block block, int[] places, int[] lengths) implements Serializable {}

    /** Returns the rows with each sequence together and in order. Rows that tie keep the order that they came in. */
    Dataset<Row> grouped(Dataset<Row> data) {
        Dataset<Row> numbered = data.withColumn(ARRIVAL, functions.monotonically_increasing_id());
        return (sequence.isEmpty() ? numbered.repartition(1) : numbered.repartition(Frames.column(sequence)))
                .sortWithinPartitions(Stream.concat(keys().stream(), Stream.of(ARRIVAL))
                        .map(Frames::column)
                        .toArray(org.apache.spark.sql.Column[]::new))
                .drop(ARRIVAL);
    }

    List<String> keys() {
        return Stream.of(sequence, order).filter(name -> !name.isEmpty()).toList();
    }

    /** Cuts grouped rows between sequences. */
    Frames.Cutter cutter() {
        return sequence.isEmpty()
                ? rows -> Frames.batches(rows, row -> 1, 1, (row, next) -> true)
                : packer.cutter(sequence);
    }

    Steps pack(long id, List<Row> rows) {
        List<Row> taken = new ArrayList<>();
        int[] places = new int[rows.size()];
        for (int step = 0; step < places.length; step++) {
            places[step] = packer.takes(rows.get(step)) && taken.add(rows.get(step)) ? taken.size() - 1 : -1;
        }
        if (taken.isEmpty()) {
            throw InvalidInputException.of("a sequence has only nulls in '%s': leave it out", packer.features());
        }
        return new Steps(packer.pack(id, taken, null), places, lengths(rows));
    }

    private int[] lengths(List<Row> rows) {
        for (String key : keys()) {
            int column = packer.schema().fieldIndex(key);
            if (rows.stream().anyMatch(row -> row.isNullAt(column))) {
                throw InvalidInputException.of("a row has no '%s', so it has no place in a sequence", key);
            }
        }
        int column = sequence.isEmpty() ? -1 : packer.schema().fieldIndex(sequence);
        IntStream.Builder lengths = IntStream.builder();
        int start = 0;
        for (int step = 1; column >= 0 && step < rows.size(); step++) {
            if (!rows.get(step).get(column).equals(rows.get(start).get(column))) {
                lengths.add(step - start);
                start = step;
            }
        }
        return lengths.add(rows.size() - start).build().toArray();
    }

    /** Returns the table of the steps, with an empty row for each null. */
    Table table(Steps steps) {
        Table table = packer.table(steps.block);
        return table.rows() == steps.places.length ? table : table.select(steps.places);
    }

    Sequences sequences(Steps steps, @Nullable PreparationModel preparation, Context context) {
        Table table = table(steps);
        if (!symbol.isEmpty()) {
            return Sequences.of(Categories.of(table.column(symbol)), steps.lengths);
        }
        Table numbers = table;
        if (preparation != null) {
            Prepared prepared = preparation.prepare(table, context);
            numbers = prepared.spread(Table.of(prepared.matrix()));
        }
        return Sequences.of(numbers.toMatrix(), steps.lengths);
    }
}
