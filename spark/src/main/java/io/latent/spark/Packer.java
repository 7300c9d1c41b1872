package io.latent.spark;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Slice;
import io.latent.prepare.Preparation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Turns batches of a DataFrame's rows into blocks of arrays, and those into Latent's tables.
 *
 * @param features the column of vectors or arrays, or an empty name if the numbers are plain columns
 * @param numbers the plain columns that are taken as numbers
 * @param texts the columns that are taken as text
 */
record Packer(StructType schema, String features, List<String> numbers, List<String> texts) implements Serializable {
    // A block is large enough that a pass pays little for it, and small enough that many fit in an executor.
    private static final int BLOCK_CELLS = 1 << 19;
    private static final int FEWEST_CELLS = 16;
    // Sums over wide rows are large themselves, so their blocks may be a few times larger.
    private static final int WIDE = 256;
    private static final int WIDE_ALLOWANCE = 4;
    /** A DataFrame's rows have no numbers that a message could give. */
    static final Table.Origin SOMEWHERE = new Table.Origin(row -> "a row", List.of(), false);

    /** A batch of rows as the executors cache it. */
    record Block(Slice slice, List<List<String>> texts) implements Serializable {}

    /** Takes a column of vectors or arrays, and any others as text. */
    static Packer ofFeatures(StructType schema, String features, List<String> texts) {
        Frames.require(schema, features, Features::holdsRows, "vectors or arrays of numbers");
        texts.forEach(name -> Frames.requirePlain(schema, name));
        return new Packer(schema, features, List.of(), texts);
    }

    /** Takes plain columns: as numbers if they are, unless they are among those that must be text. */
    static Packer ofColumns(StructType schema, List<String> columns, List<String> asText) {
        List<String> all =
                Stream.concat(columns.stream(), asText.stream()).distinct().toList();
        all.forEach(name -> Frames.requirePlain(schema, name));
        List<String> numbers = all.stream()
                .filter(name -> Frames.typeOf(schema, name) instanceof NumericType && !asText.contains(name))
                .toList();
        return new Packer(
                schema,
                "",
                numbers,
                all.stream().filter(name -> !numbers.contains(name)).toList());
    }

    /** Returns the names of the columns that it reads. */
    List<String> columns() {
        return Stream.of(features.isEmpty() ? numbers : List.of(features), texts)
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the same for a DataFrame that has those columns in other places. */
    Packer on(StructType other) {
        return new Packer(other, features, numbers, texts);
    }

    /** Returns whether a row can be packed, as all can but those whose vector is null. */
    boolean takes(Row row) {
        return features.isEmpty() || !row.isNullAt(schema.fieldIndex(features));
    }

    Frames.Cutter cutter() {
        return cutter("");
    }

    /** Cuts only where a column's value changes, or anywhere for an empty name. */
    Frames.Cutter cutter(String key) {
        int vector = features.isEmpty() ? -1 : schema.fieldIndex(features);
        int keyPlace = key.isEmpty() ? -1 : schema.fieldIndex(key);
        int others = FEWEST_CELLS + schema.length();
        return rows -> Frames.batches(
                rows,
                row -> size(others + (vector < 0 ? 0 : Features.cells(row.get(vector)))),
                BLOCK_CELLS,
                (row, next) -> keyPlace >= 0 && Objects.equals(row.get(keyPlace), next.get(keyPlace)));
    }

    private static int size(int cells) {
        return Math.max(Math.min(cells, WIDE), cells / WIDE_ALLOWANCE);
    }

    /** Packs rows that it {@link #takes}, of which there must be one. */
    Block pack(long id, List<Row> rows, double @Nullable [] weights) {
        Matrix matrix = features.isEmpty()
                ? Features.ofColumns(
                        rows, numbers.stream().mapToInt(schema::fieldIndex).toArray())
                : Features.ofVectors(rows, schema.fieldIndex(features));
        List<List<String>> cells = new ArrayList<>();
        for (String name : texts) {
            int column = schema.fieldIndex(name);
            cells.add(rows.stream().map(row -> text(row.get(column))).toList());
        }
        return new Block(new Slice(id, matrix, weights), cells);
    }

    /** Returns a cell as a table that was read from a file would have it. */
    static String text(@Nullable Object cell) {
        if (cell instanceof Double number) {
            return NumberColumn.of("", number).text(0);
        }
        if (cell instanceof Float number) {
            return new NumberColumn("", Matrix.of(new float[] {number}), 0, false).text(0);
        }
        return cell == null ? "" : cell.toString();
    }

    Table table(List<Row> rows) {
        return table(pack(0, rows, null));
    }

    Table table(Block block) {
        Matrix matrix = block.slice.matrix();
        Table table = features.isEmpty() ? Table.of(matrix, numbers) : Table.of(matrix);
        List<Column> others = new ArrayList<>();
        for (int column = 0; column < texts.size(); column++) {
            others.add(new TextColumn(texts.get(column), block.texts.get(column)));
        }
        return (others.isEmpty() ? table : table.append(Table.of(others))).from(SOMEWHERE);
    }

    /** Returns a preparation that uses all of a table's numbers, though some may look like identifiers. */
    Preparation usingAll(Preparation preparation, int columns) {
        List<String> names = features.isEmpty() ? numbers : Table.numbered("column", 1, columns);
        return preparation.columns(names.toArray(String[]::new));
    }
}
