package io.latent.io;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.CodedTexts;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited text. The first rows give the separator and the header, and a guess at the columns of plain numbers.
 * Those are parsed in parallel, straight into one matrix. Every other column, and any that belies the guess, is collected
 * as text and given its type by {@link Typing}, so the guess affects the speed alone.
 */
final class DelimitedReader {
    // A file up to this size is held in memory, for its spellings.
    private static final long HELD_BYTES = 32 << 20;

    private final ReadSettings settings;
    private final Context context;
    private final PieceCutter cutter;
    private final SourceText.@Nullable Stamp file;
    private final Separator separator;
    private final Layout layout;
    private final Typing typing;
    private final int[] slots;
    private final char mark;
    private int plainColumns;

    /** Takes the unpacked bytes, and the file if it holds those very bytes. */
    DelimitedReader(InputStream in, @Nullable Path path, ReadSettings settings, Context context) throws IOException {
        this.settings = settings;
        this.context = context;
        DecodedText.Encoded text = DecodedText.Encoded.of(in, settings.charset());
        file = path != null && text.isUtf8() && Files.size(path) > HELD_BYTES ? SourceText.Stamp.of(path) : null;
        cutter = new PieceCutter(text.utf8(), text.markLength());
        TextHead head = cutter.head(
                settings.options().get(TableReader.SKIP), settings.options().find(TableReader.SEPARATOR));
        separator = head.separator();
        layout = Layout.of(head.rows(), settings);
        if (layout.width() == 0) {
            throw new InvalidInputException("the file is empty");
        }
        cutter.skip(head.starts().get(layout.firstRow()));
        typing = new Typing(settings, separator != Separator.SEMICOLON);
        slots = new int[layout.width()];
        mark = guess(head.rows().subList(layout.firstRow(), head.rows().size()));
    }

    /** Chooses the columns to parse as plain numbers, and returns the decimal mark for them. */
    private char guess(List<String[]> sample) {
        boolean quickly = !settings.missing().includesNumbers();
        for (int column = 0; column < slots.length; column++) {
            String name = layout.names().get(column);
            String[] cells = new String[Math.min(sample.size(), 32)];
            for (int row = 0; row < cells.length; row++) {
                cells[row] = column < sample.get(row).length ? sample.get(row)[column] : "";
            }
            boolean plain = !settings.keepsAsText(name, column)
                    && !typing.survey(name, List.of(cells), new BitSet()).isText();
            slots[column] = plain && quickly ? plainColumns++ : -1;
        }
        char known = typing.fileMark();
        if (separator == Separator.COMMA) {
            return known == ',' ? Typing.UNKNOWN : '.';
        }
        return known;
    }

    Table read() throws IOException {
        return table(cut(Long.MAX_VALUE), true);
    }

    /** Passes on the rows in tables that come from about so many bytes each. */
    void forEachBlock(long bytes, Consumer<Table> action) throws IOException {
        do {
            Table block = table(cut(bytes), false);
            if (block.rows() > 0) {
                action.accept(block);
            }
        } while (cutter.hasNext());
    }

    private SourceText cut(long mostBytes) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        for (long bytes = 0; bytes < mostBytes && cutter.hasNext(); ) {
            context.checkCancelled();
            Piece piece = cutter.next(separator, file == null);
            pieces.add(piece);
            bytes += piece.length();
            if (file == null) {
                Memory.require(2.0 * bytes, "the text so far");
            }
        }
        return new SourceText(pieces, separator, file);
    }

    private Table table(SourceText source, boolean whole) throws IOException {
        @Nullable TextCells[] texts = new TextCells[slots.length];
        boolean[] wanted = new boolean[slots.length];
        for (int column = 0; column < slots.length; column++) {
            wanted[column] = slots[column] < 0;
        }
        PieceParser.Target parsed = parse(source, slots, plainColumns, wanted, texts);
        List<String> notes = new ArrayList<>();
        int[] kept = keptRows(source, parsed, notes);
        boolean anyUnplain = false;
        for (boolean unplain : parsed.unplain()) {
            anyUnplain |= unplain;
        }
        if (anyUnplain) {
            int[] none = new int[slots.length];
            Arrays.fill(none, -1);
            @Nullable TextCells[] more = new TextCells[slots.length];
            parse(source, none, 0, parsed.unplain(), more);
            Arrays.setAll(texts, column -> more[column] == null ? texts[column] : more[column]);
        }
        IntUnaryOperator sourceRow = kept == null ? row -> row : row -> kept[row];
        IntFunction<String> places = row -> source.place(sourceRow.applyAsInt(row));
        Matrix matrix = kept == null ? parsed.matrix() : parsed.matrix().select(kept);
        List<Column> columns = typedColumns(texts, kept, places);
        for (int column = 0; column < slots.length; column++) {
            if (columns.get(column) == null) {
                NumberColumn.Spellings spellings = spellings(source, sourceRow, column, mark);
                columns.set(
                        column, new NumberColumn(layout.names().get(column), matrix, slots[column], false, spellings));
            }
        }
        return layout.table(columns, whole, places, notes);
    }

    private static NumberColumn.Spellings spellings(
            SourceText source, IntUnaryOperator sourceRow, int column, char mark) {
        return row -> {
            String[] cells = source.cells(sourceRow.applyAsInt(row));
            return column < cells.length ? Typing.withPoint(cells[column], mark) : null;
        };
    }

    private PieceParser.Target parse(
            SourceText source, int[] places, int width, boolean[] wanted, @Nullable TextCells[] texts) {
        Memory.require(4.0 * source.rows() * wanted.length, "a table of " + source.rows() + " x " + wanted.length);
        for (int column = 0; column < wanted.length; column++) {
            texts[column] = wanted[column] ? new TextCells(source.rows()) : null;
        }
        PieceParser.Target target = new PieceParser.Target(
                places,
                DoubleMatrix.zeros(source.rows(), width, context),
                texts,
                layout.fewestCells(),
                mark,
                settings.missing(),
                new boolean[places.length],
                new BitSet(),
                new BitSet());
        Blocks.of(source.pieces(), 1)
                .forEach(context, () -> new PieceParser(source, target), (parser, piece, end) -> parser.parse(piece));
        return target;
    }

    /** Returns the rows that are neither blank nor under the table, or null if that is all of them. */
    private int @Nullable [] keptRows(SourceText source, PieceParser.Target parsed, List<String> notes)
            throws IOException {
        BitSet dropped = parsed.blankRows();
        List<Integer> last = new ArrayList<>();
        List<Footer.Row> tail = new ArrayList<>();
        int row = cutter.hasNext() ? -1 : dropped.previousClearBit(source.rows() - 1);
        for (; row >= 0 && last.size() < Footer.SAMPLE_ROWS; row = dropped.previousClearBit(row - 1)) {
            last.add(row);
            boolean afterBlank = (row > 0 && dropped.get(row - 1)) || source.followsEmptyLine(row);
            tail.add(0, new Footer.Row(source.cells(row), afterBlank));
        }
        for (int under : last.subList(0, Footer.length(tail, parsed.fewestCells(), notes))) {
            dropped.set(under);
        }
        parsed.raggedRows().andNot(dropped);
        int ragged = parsed.raggedRows().nextSetBit(0);
        if (ragged >= 0) {
            int cells = source.cells(ragged).length;
            throw InvalidInputException.of(
                    "%s has %s, and the table has %s. %s, or name another --separator",
                    source.place(ragged),
                    Words.count(cells, "cell"),
                    Words.count(slots.length, "column"),
                    cells > slots.length ? "Put quotes round a cell that holds the separator" : "Complete the row");
        }
        return dropped.isEmpty()
                ? null
                : IntStream.range(0, source.rows())
                        .filter(each -> !dropped.get(each))
                        .toArray();
    }

    /** Returns the columns that were collected as text, and null in the place of each other one. */
    private List<Column> typedColumns(@Nullable TextCells[] texts, int @Nullable [] kept, IntFunction<String> places) {
        Column[] columns = new Column[texts.length];
        RawColumn[] raw = new RawColumn[texts.length];
        for (int column = 0; column < texts.length; column++) {
            String name = layout.names().get(column);
            TextCells all = texts[column];
            if (all != null) {
                CodedTexts cells = kept == null ? all.toList() : all.toList().select(kept);
                if (settings.keepsAsText(name, column)) {
                    columns[column] = new TextColumn(name, cells);
                } else {
                    raw[column] = typing.survey(name, cells, new BitSet());
                }
            }
        }
        for (int column = 0; column < texts.length; column++) {
            context.checkCancelled();
            columns[column] = raw[column] == null ? columns[column] : typing.column(raw[column], places);
        }
        return Arrays.asList(columns);
    }
}
