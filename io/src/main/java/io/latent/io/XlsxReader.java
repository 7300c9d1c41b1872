package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads one sheet of a workbook, with the titles, header and footer of delimited text. */
final class XlsxReader {
    private final XlsxCells texts = new XlsxCells();
    private final List<Line> lines = new ArrayList<>();
    private int width;

    /** A row that is not blank, with its number in the sheet and the cells that are typed as numbers. */
    private record Line(int number, String[] cells, BitSet typed) {}

    private XlsxReader() {}

    static Table read(Path path, ReadSettings settings, Context context) throws IOException {
        try {
            requireWorkbook(path);
            try (ReadableWorkbook book = new ReadableWorkbook(path.toFile(), new ReadingOptions(true, true))) {
                return read(book, settings, context);
            }
        } catch (InvalidInputException | CancellationException passed) {
            throw passed;
        } catch (IOException | RuntimeException broken) {
            throw new InvalidInputException("the workbook is damaged: " + broken.getMessage(), broken);
        }
    }

    /** Unpacks every part once, since the sizes that an archive declares may be false. */
    private static void requireWorkbook(Path path) throws IOException {
        try (ZipFile zip = new ZipFile(path.toFile())) {
            if (zip.getEntry("[Content_Types].xml") == null) {
                throw new InvalidInputException(
                        "this is a zip archive, but not an xlsx workbook. Unpack it, or save it as xlsx");
            }
            long packed = Files.size(path);
            long unpacked = 0;
            byte[] buffer = new byte[1 << 16];
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Limits.requireUnpackable(packed, entry.getSize());
                try (InputStream part = zip.getInputStream(entry)) {
                    for (int count = 0; count >= 0; count = part.read(buffer)) {
                        unpacked += count;
                        Limits.requireUnpackable(packed, unpacked);
                    }
                }
            }
        }
    }

    /** Reads the sheet that is asked for, or else the one visible sheet that holds a table. */
    private static Table read(ReadableWorkbook book, ReadSettings settings, Context context) throws IOException {
        List<Sheet> sheets = book.getSheets().toList();
        Optional<String> asked = settings.options().find(TableReader.SHEET);
        List<Sheet> candidates = asked.isPresent()
                ? List.of(find(sheets, asked.get()))
                : sheets.stream()
                        .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                        .toList();
        XlsxReader best = new XlsxReader();
        String bestName = "";
        List<String> tables = new ArrayList<>();
        for (Sheet sheet : candidates) {
            XlsxReader reader = new XlsxReader();
            reader.collect(sheet, settings.options().get(TableReader.SKIP), context);
            if (reader.holdsTable()) {
                tables.add("'" + sheet.getName() + "'");
            }
            if (tables.size() > 1) {
                throw InvalidInputException.of(
                        "more than one sheet holds a table. Choose among %s with --sheet", namesOf(candidates));
            }
            if (reader.holdsTable() || (tables.isEmpty() && reader.lines.size() > best.lines.size())) {
                best = reader;
                bestName = sheet.getName();
            }
        }
        return best.table(settings, candidates.size() > 1 ? List.of("Read the sheet '" + bestName + "'.") : List.of());
    }

    private static Sheet find(List<Sheet> sheets, String asked) {
        return Stream.concat(
                        sheets.stream().filter(sheet -> sheet.getName().equalsIgnoreCase(asked)),
                        sheets.stream()
                                .filter(sheet -> String.valueOf(sheets.indexOf(sheet) + 1)
                                        .equals(asked)))
                .findFirst()
                .orElseThrow(() ->
                        InvalidInputException.of("there is no sheet '%s'. The sheets are %s", asked, namesOf(sheets)));
    }

    private static String namesOf(List<Sheet> sheets) {
        return Words.list(
                sheets.stream().map(sheet -> "'" + sheet.getName() + "'").toList());
    }

    /** Tells a table from a cover or a sheet of notes. */
    private boolean holdsTable() {
        return lines.stream()
                        .filter(line -> Layout.filled(line.cells) > 1 && !line.typed.isEmpty())
                        .limit(2)
                        .count()
                == 2;
    }

    private void collect(Sheet sheet, int skipped, Context context) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            rows.filter(row -> row.getRowNum() > skipped).forEach(row -> {
                context.checkCancelled();
                add(row);
            });
        }
    }

    private void add(Row row) {
        String[] cells = new String[Limits.require(row.getCellCount(), XlsxWriter.MOST_COLUMNS, "columns in a sheet")];
        BitSet typed = new BitSet();
        int length = 0;
        for (int column = 0; column < cells.length; column++) {
            Cell cell = row.getCell(column);
            cells[column] = cell == null ? "" : texts.text(cell, row.getRowNum());
            typed.set(
                    column, cell != null && cell.getValue() instanceof BigDecimal && Numeral.of(cells[column]) != null);
            length = cells[column].isBlank() ? length : column + 1;
        }
        if (length > 0) {
            lines.add(new Line(row.getRowNum(), Arrays.copyOf(cells, length), typed));
            width = Math.max(width, length);
            Memory.require(24.0 * lines.size() * width, "the sheet so far");
        }
    }

    private Table table(ReadSettings settings, List<String> firstNotes) {
        if (lines.isEmpty()) {
            throw new InvalidInputException("the sheet is empty");
        }
        List<String[]> head = new ArrayList<>();
        for (int line = 0; line < Math.min(lines.size(), Layout.SAMPLE_ROWS); line++) {
            if (followsBlank(line)) {
                head.add(new String[] {""});
            }
            head.add(padded(line));
        }
        Layout layout = Layout.of(head, settings);
        int first = (int) head.subList(0, layout.firstRow()).stream()
                .filter(row -> Layout.filled(row) > 0)
                .count();
        List<Footer.Row> tail = IntStream.range(Math.max(first, lines.size() - Footer.SAMPLE_ROWS), lines.size())
                .mapToObj(line -> new Footer.Row(padded(line), followsBlank(line)))
                .toList();
        List<String> notes = new ArrayList<>(firstNotes);
        List<Line> body = lines.subList(first, lines.size() - Footer.length(tail, width, notes));
        List<CellColumn> columns = Stream.generate(CellColumn::new).limit(width).toList();
        for (int row = 0; row < body.size(); row++) {
            Line line = body.get(row);
            for (int column = 0; column < line.cells.length; column++) {
                columns.get(column).set(row, line.cells[column], line.typed.get(column));
            }
        }
        int[] numbers = body.stream().mapToInt(Line::number).toArray();
        IntFunction<String> places = row -> "row " + numbers[row];
        return layout.table(
                CellColumn.typed(layout.names(), columns, body.size(), settings, places), true, places, notes);
    }

    private boolean followsBlank(int line) {
        return line > 0 && lines.get(line).number > lines.get(line - 1).number + 1;
    }

    private String[] padded(int line) {
        String[] cells = Arrays.copyOf(lines.get(line).cells, width);
        Arrays.fill(cells, lines.get(line).cells.length, width, "");
        return cells;
    }
}
