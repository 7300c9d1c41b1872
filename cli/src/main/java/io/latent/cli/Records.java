package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text and numbers, which go to the file of -o if there is one, and otherwise into the summary. */
record Records(String name, List<String> fields, List<List<Object>> rows) {
    Summary deliver(Optional<Path> output, Summary summary, Call call) throws IOException {
        if (output.isEmpty()) {
            return summary.records(name, fields, rows);
        }
        call.writeTable(output.get(), table());
        return summary.rows(rows.size());
    }

    Table table() {
        return Table.of(IntStream.range(0, fields.size()).mapToObj(this::column).toList());
    }

    private Column column(int field) {
        Stream<Object> cells = rows.stream().map(row -> row.get(field));
        Object first = rows.isEmpty() ? "" : rows.get(0).get(field);
        if (first instanceof Integer) {
            return NumberColumn.of(
                    fields.get(field), cells.mapToInt(cell -> (Integer) cell).toArray());
        }
        return first instanceof Double
                ? NumberColumn.of(
                        fields.get(field),
                        cells.mapToDouble(cell -> (Double) cell).toArray())
                : new TextColumn(fields.get(field), cells.map(Object::toString).toList());
    }
}
