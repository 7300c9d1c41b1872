package io.latent.io;

import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.parallel.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Reads baskets from delimited text whose lines may be of any length. */
public final class BasketFiles {
    private BasketFiles() {}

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
        Ratings.Builder baskets = Ratings.builder();
        for (int line = 1; scanner.at < bytes.length; line++) {
            List<String> cells = List.of(scanner.row());
            if (line == 1 && headerCounts && RatingColumns.namesUsers(cells)) {
                TableReader reader = TableReader.defaults()
                        .separator(found)
                        .textColumnsAt(0, 1)
                        .textColumns(RatingColumns.idNames());
                return RatingColumns.of(reader.read(new ByteArrayInputStream(bytes), context))
                        .pairs();
            }
            String basket = String.valueOf(line);
            cells.stream().filter(item -> !item.isEmpty()).forEach(item -> baskets.add(basket, item));
        }
        return baskets.build();
    }
}
