package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.search.IndexModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** {@code latent reindex MODEL --add FILE --remove IDS --save MODEL}. Rows are removed first, so an id can be replaced. */
final class ReindexCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved index")
                .text("--add", "FILE", "Rows to add")
                .text(IndexKind.ID, "COLUMN", "Column of the new rows' ids, if the index has ids")
                .text("--remove", "FILE", "Ids of the rows to remove, one a line")
                .text("--save", "MODEL", "Save the new index")
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        arguments.required("--save");
        Path save = call.claim("--save").orElseThrow();
        if (!arguments.has("--add") && !arguments.has("--remove")) {
            throw new InvalidInputException("there is nothing to do: give --add or --remove");
        }
        SavedIndex saved = SavedIndex.open(call);
        Summary summary = Summary.of(saved.model());
        IndexModel index = saved.index();
        if (arguments.has("--remove")) {
            Set<String> ids = SavedIndex.readIds(call, arguments.required("--remove"));
            index = index.removing(ids::contains, call.context());
            summary.figure("removed", saved.index().size() - index.size())
                    .notes(saved.noteUnknown(ids, arguments.required("--remove")));
        }
        if (arguments.has("--add")) {
            index = add(saved, index, call, summary);
        }
        call.writeModel(save, saved.with(index));
        call.finish(summary.figures(index.figures()));
    }

    private static IndexModel add(SavedIndex saved, IndexModel index, Call call, Summary summary) throws IOException {
        String file = call.arguments().required("--add");
        Table table = IndexKind.read(call, file);
        return call.about(file, () -> {
            SavedIndex.Rows rows = saved.prepare(table, call.context());
            summary.figure("added", rows.matrix().rows()).notes(rows.notes());
            return index.adding(rows.matrix(), IndexKind.ids(call.arguments(), table, rows.numbers()), call.context());
        });
    }
}
