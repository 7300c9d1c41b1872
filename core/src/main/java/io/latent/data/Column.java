package io.latent.data;

/** One named column of a {@link Table}. Immutable. */
public sealed interface Column permits NumberColumn, TextColumn {
    String name();

    int rows();

    boolean isMissing(int row);

    /** Returns a cell as it would be written, the same in every locale: empty if it is missing. */
    String text(int row);

    /** Returns a cell as its file spelt it, such as 1.50 or NA, where that is known, and otherwise its text. */
    default String spelling(int row) {
        return text(row);
    }

    Column named(String newName);

    /** Returns the given rows in the given order, with a missing cell for each -1. */
    Column select(int[] picks);
}
