package io.latent.data;

import java.util.Arrays;
import java.util.List;

/** A column of text, dates or identifiers, kept exactly. The empty string marks a missing cell. */
public record TextColumn(String name, List<String> values) implements Column {
    public TextColumn {
        values = List.copyOf(values);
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
        return new TextColumn(newName, values);
    }

    @Override
    public TextColumn select(int[] picks) {
        String[] picked = new String[picks.length];
        Arrays.setAll(picked, row -> picks[row] < 0 ? "" : values.get(picks[row]));
        return of(name, picked);
    }
}
