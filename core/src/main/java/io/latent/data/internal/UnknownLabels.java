package io.latent.data.internal;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.TextColumn;
import java.util.List;
import java.util.Set;

/** Finds the labels that R, pandas, databases and spreadsheets write where there is none. */
public final class UnknownLabels {
    private static final Set<String> WORDS =
            Set.of("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N", "?");

    private UnknownLabels() {}

    /** Returns a column of labels with those cells empty. NA stays among other codes like it, such as EU. */
    public static Column emptied(Column labels) {
        if (!(labels instanceof TextColumn text)) {
            return labels;
        }
        Categories found = Categories.of(text);
        boolean codes = found.names().stream().anyMatch(name -> name.matches("[A-Z]{2}") && !name.matches("NA|NO|OK"));
        List<String> names = found.names().stream()
                .map(name -> WORDS.contains(name) && !(codes && name.equals("NA")) ? "" : name)
                .toList();
        return new TextColumn(text.name(), names).select(found.codes());
    }
}
