package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Words;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.prepare.PipelineModel;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A model's arrays by name. A pipeline's last step has the plain names, and the others' are as in preparation/spreads. */
final class SavedArrays {
    // These have a column for each of the data's. Another array may be as wide by chance.
    private static final Set<String> BY_FEATURE =
            Set.of("centres", "components", "covariances", "loadings", "means", "mixing", "unmixing", "variances");

    private final Map<String, Object> arrays = new LinkedHashMap<>();
    private final List<String> features;

    SavedArrays(Model model) {
        if (model instanceof PipelineModel pipeline) {
            collect("", pipeline.last().state());
            for (int step = 1; step < pipeline.steps().size(); step++) {
                collect("step-" + step + "/", pipeline.steps().get(step - 1).state());
            }
            collect("preparation/", pipeline.preparation().state());
            features = pipeline.steps().size() == 1 ? pipeline.preparation().features() : List.of();
        } else {
            collect("", model.state());
            features = List.of();
        }
    }

    private void collect(String prefix, ModelState state) {
        state.entries().forEach((name, value) -> {
            if (value instanceof ModelState nested) {
                collect(prefix + name + "/", nested);
            } else if (value instanceof Matrix || Array.getLength(value) > 0) {
                arrays.put(prefix + name, value);
            }
        });
    }

    Map<String, List<Integer>> shapes() {
        Map<String, List<Integer>> shapes = new LinkedHashMap<>();
        arrays.forEach((name, value) -> shapes.put(
                name,
                value instanceof Matrix matrix
                        ? List.of(matrix.rows(), matrix.columns())
                        : List.of(Array.getLength(value))));
        return shapes;
    }

    Table table(String name) {
        Object value = arrays.get(name);
        if (value == null) {
            throw InvalidInputException.of(
                    "the model has no array '%s'. It has %s", name, Words.list(List.copyOf(arrays.keySet())));
        }
        if (value instanceof Matrix matrix) {
            boolean byFeature = matrix.columns() == features.size() && BY_FEATURE.contains(name);
            return byFeature ? Table.of(matrix, features) : Table.of(matrix);
        }
        if (value instanceof String[] texts) {
            return Table.of(TextColumn.of(name, texts));
        }
        double[] numbers = new double[Array.getLength(value)];
        Arrays.setAll(numbers, i -> Array.getDouble(value, i));
        return Table.of(new NumberColumn(
                name, Matrix.column(numbers), 0, !(value instanceof double[] || value instanceof float[])));
    }
}
