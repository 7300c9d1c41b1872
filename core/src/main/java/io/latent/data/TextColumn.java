package io.latent.data;

import io.latent.data.internal.CodedTexts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of text, dates or identifiers, kept exactly. The empty string marks a missing cell.
 *
 * @param fault for a column that seems meant as numbers, what stopped it from being read so, and otherwise null. It is
 *     raised when numbers are wanted of the column, so that it does not stand in the way of those who ignore it
 */
public record TextColumn(
        String name, List<String> values, @Nullable String fault) implements Column {
    public TextColumn {
        values = values instanceof CodedTexts ? values : List.copyOf(values);
    }

    public TextColumn(String name, List<String> values) {
        this(name, values, null);
    }

    public static TextColumn of(String name, String... values) {
        return new TextColumn(name, List.of(values));
    }

    @Override
    public int rows() {
        return values.size();
    }

    @Override
    public boolean isMissing(int row) {
        return values.get(row).isEmpty();
    }

    @Override
    public String text(int row) {
        return values.get(row);
    }

    @Override
    public TextColumn named(String newName) {
        return new TextColumn(newName, values, fault);
    }

    @Override
    public TextColumn select(int[] picks) {
        String[] picked = new String[picks.length];
        Arrays.setAll(picked, row -> picks[row] < 0 ? "" : values.get(picks[row]));
        return new TextColumn(name, List.of(picked), fault);
    }
}
