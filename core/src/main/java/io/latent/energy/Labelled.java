package io.latent.energy;

import java.util.Arrays;
import io.latent.data.Categories;
import io.latent.data.Column;
import java.util.stream.IntStream;
import io.latent.data.InvalidInputException;
import java.util.List;
import io.latent.data.Matrix;
import io.latent.data.Table;
/**
 * Rows of which some have a known class.
 *
 * @param labels each row's class, as a place in the list of classes, or -1 where it is not known
 */
public record Labelled(Matrix rows, int[] labels, List<String> classes) {
    public Labelled {
        classes = List.copyOf(classes);
        if (labels.length != rows.rows()) {
            throw InvalidInputException.of("there are %d labels for %d rows", labels.length, rows.rows());
        }
        for (int row = 0; row < labels.length; row++) {
            if (labels[row] < -1 || labels[row] >= classes.size()) {
                throw InvalidInputException.of(
                        "row %d has label %d, and there are %d classes", row + 1, labels[row], classes.size());
            }
        }
    }

    /** Takes labels from 0, with -1 where there is none. Each class is named by its number. */
    public static Labelled of(Matrix rows, int... labels) {
        return new Labelled(rows, labels, Table.numbered("", 0, Arrays.stream(labels).max().orElse(-1) + 1));
    }

    /** Takes the labels from a column, which is empty where there is none. */
    public static Labelled of(Matrix rows, Column labels) {
        Categories categories = Categories.of(labels);
        return new Labelled(rows, categories.codes(), categories.names());
    }

    /** Returns the rows that have a label. */
    int[] known() {
        return IntStream.range(0, labels.length).filter(row -> labels[row] >= 0).toArray();
    }
}
