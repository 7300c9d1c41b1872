package io.latent.io;

import io.latent.data.Column;
import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.RatingNames;
import io.latent.data.internal.Sampling;
import io.latent.parallel.Context;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads baskets from delimited text whose lines may be of any length. */
public final class BasketFiles {
    private static final int LINES_JUDGED = 500;
    private static final int FEWEST_ITEMS = 10;
    private static final Pattern SEPARATOR_HINT = Pattern.compile("\"?sep=.\"?\\R");

    private BasketFiles() {}

    /**
     * Returns whether text starts as baskets do: with lines of many lengths, whose cells are words or
     * whole numbers that come again and again. A table with a few broken lines does not.
     */
    public static boolean startsWithBaskets(BufferedReader text, Optional<Separator> asked, Context context)
            throws IOException {
        String head = text.lines().limit(LINES_JUDGED).collect(Collectors.joining("\n"));
        Ratings baskets = read(new StringReader(head), asked, context, false);
        int[] sizes = new int[baskets.users().size()];
        IntStream.range(0, baskets.size()).forEach(row -> sizes[baskets.user(row)]++);
        Map<Integer, Long> lengths =
                Arrays.stream(sizes).boxed().collect(Collectors.groupingBy(size -> size, Collectors.counting()));
        return lengths.size() > 2
                && Collections.max(lengths.values()) < 0.6 * sizes.length
                && baskets.items().size() < 0.8 * baskets.size()
                && baskets.distinct(Ratings.Repeats.LATEST).size() > 0.9 * baskets.size()
                && baskets.items().names().stream().noneMatch(item -> item.matches("-?\\d*\\.\\d+"));
    }

    /** Returns whether a table is baskets that were padded to one length: filled from the left, with any item in any column. */
    public static boolean arePadded(Table table) {
        List<Column> columns = table.columns();
        if (!columns.stream().allMatch(TextColumn.class::isInstance)) {
            return false;
        }
        Set<String> firsts = new HashSet<>();
        List<String> later = new ArrayList<>();
        int shorter = 0;
        for (int row : Sampling.evenly(table.rows(), LINES_JUDGED)) {
            List<String> cells = columns.stream()
                    .map(column -> column.text(row))
                    .takeWhile(cell -> !cell.isEmpty())
                    .toList();
            if (cells.isEmpty() || !columns.stream().skip(cells.size()).allMatch(column -> column.isMissing(row))) {
                return false;
            }
            firsts.add(cells.get(0));
            later.addAll(cells.subList(1, cells.size()));
            shorter += cells.size() < columns.size() ? 1 : 0;
        }
        return columns.size() > 2
                && firsts.size() >= FEWEST_ITEMS
                && 2 * shorter > Math.min(table.rows(), LINES_JUDGED)
                && 2 * later.stream().filter(firsts::contains).count() > later.size();
    }

    /**
     * Returns a basket for each line, named by its number. Empty cells are skipped.
     *
     * @param asked the separator, which is otherwise found as for a table, or is a comma
     * @param headerCounts whether a first line that names a column of baskets, such as order_id, makes it a table instead
     */
    public static Ratings read(Reader text, Optional<Separator> asked, Context context, boolean headerCounts)
            throws IOException {
        StringWriter whole = new StringWriter();
        text.transferTo(whole);
        byte[] bytes = whole.append('\n').toString().getBytes(StandardCharsets.UTF_8);
        Separator found = TextHead.of(bytes, 0, bytes.length, asked).separator();
        CellScanner scanner = new CellScanner(asked.orElse(found == Separator.NONE ? Separator.COMMA : found))
                .over(bytes, 0, bytes.length);
        // Excel starts a file with a line such as sep=; to name its separator.
        boolean hinted = SEPARATOR_HINT.matcher(whole.getBuffer()).lookingAt();
        Ratings.Builder baskets = Ratings.builder();
        for (int line = 1; scanner.at < bytes.length; line++) {
            List<String> cells = List.of(scanner.row());
            if (line == (hinted ? 2 : 1) && headerCounts && RatingNames.namesUsers(cells)) {
                TableReader reader = TableReader.defaults()
                        .separator(found)
                        .textColumnsAt(0, 1)
                        .textColumns(RatingNames.ofIds());
                return RatingColumns.ofBaskets(reader.read(new ByteArrayInputStream(bytes), context))
                        .pairs();
            }
            if (line == 1 && hinted) {
                continue;
            }
            String basket = String.valueOf(line);
            cells.stream().filter(item -> !item.isEmpty()).forEach(item -> baskets.add(basket, item));
        }
        return baskets.build();
    }
}
