package io.latent.data;

import java.util.Arrays;

/** Rows with the class of each, for a classifier to learn from. A row whose code is -1 has none, and teaches nothing. */
public record Labelled(Matrix rows, Categories classes) {
    public Labelled {
        if (classes.codes().length != rows.rows()) {
            throw InvalidInputException.of("there are %d labels for %d rows", classes.codes().length, rows.rows());
        }
        if (Arrays.stream(classes.codes())
                .anyMatch(code -> code < -1 || code >= classes.names().size())) {
            throw new InvalidInputException("a label is not the number of a class");
        }
    }

    /** Takes labels that are numbers from 0, or -1 for none. A model then predicts the same numbers. */
    public static Labelled of(Matrix rows, int[] labels) {
        int count = Arrays.stream(labels).max().orElse(-1) + 1;
        return new Labelled(rows, new Categories(Table.numbered("", 0, Math.max(0, count)), labels));
    }
}
