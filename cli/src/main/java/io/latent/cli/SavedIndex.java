package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.parallel.Context;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Prepared;
import io.latent.search.IndexModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The index that a call's first argument names, with the steps that rows take on their way to it. */
record SavedIndex(Model model, IndexModel index) {
    /** Rows as the index takes them, with the table's row for each. */
    record Rows(Matrix matrix, int[] numbers, List<String> notes) {}

    static SavedIndex open(Call call) throws IOException {
        String file = call.arguments().get(0);
        Model model = call.readModel(file);
        Model last = model instanceof PipelineModel pipeline ? pipeline.last() : model;
        if (!(last instanceof IndexModel index)) {
            throw InvalidInputException.of(
                    "%s holds a %s model, not an index: latent index makes one", file, last.algorithm());
        }
        return new SavedIndex(model, index);
    }

    /** Reads a file of ids, one a line. */
    static Set<String> readIds(Call call, String file) throws IOException {
        return call.read(file, path -> {
            try (BufferedReader lines = call.openText(file)) {
                return lines.lines().filter(line -> !line.isEmpty()).collect(Collectors.toSet());
            }
        });
    }

    Rows prepare(Table table, Context context) {
        if (!(model instanceof PipelineModel pipeline)) {
            return new Rows(table.toMatrix(), Sampling.all(table.rows()), List.of());
        }
        Prepared prepared = pipeline.preparation().prepare(table, context);
        return new Rows(pipeline.reduce(prepared.matrix(), context), IndexKind.rowNumbers(prepared), prepared.notes());
    }

    /** Returns the same steps before another index. */
    Model with(IndexModel other) {
        if (!(model instanceof PipelineModel pipeline)) {
            return other;
        }
        List<MatrixModel> steps = new ArrayList<>(pipeline.steps());
        steps.set(steps.size() - 1, other);
        return PipelineModel.of(pipeline.preparation(), steps);
    }

    /** Returns a note on the ids that the index does not have, if there are any. */
    List<String> noteUnknown(Set<String> ids, String file) {
        long unknown = ids.size() - index.ids().stream().filter(ids::contains).count();
        return unknown == 0
                ? List.of()
                : List.of("The index does not have " + Words.count(unknown, "id") + " of " + file + ".");
    }
}
