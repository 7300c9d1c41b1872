package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Sampling;
import io.latent.hierarchy.AgglomerativeModel;
import io.latent.hierarchy.Dendrogram;
import io.latent.hierarchy.HdbscanModel;
import io.latent.io.TableReader;
import io.latent.model.Model;
import io.latent.prepare.PipelineModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code latent dendrogram MODEL -o LINKAGE --newick FILE}. */
final class DendrogramCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved hclust or hdbscan model")
                .output("Write SciPy's linkage matrix")
                .text("--newick", "FILE", "Write the tree in Newick's notation")
                .text(
                        "--names",
                        "FILE",
                        "The table that was fitted, to name the leaves; without it they go by number, from 0")
                .text(IndexKind.ID, "COLUMN", "Its column of names")
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Optional<Path> linkage = call.claimTable("-o");
        Optional<Path> newick = call.claim("--newick");
        if (linkage.isEmpty() && newick.isEmpty()) {
            throw new InvalidInputException("there is nothing to do: give -o or --newick");
        }
        Model model = call.readModel(call.arguments().get(0));
        Dendrogram tree = treeOf(model instanceof PipelineModel pipeline ? pipeline.last() : model);
        if (newick.isPresent()) {
            String text = call.arguments().has("--names") || call.arguments().has(IndexKind.ID)
                    ? named(tree, model, call)
                    : tree.newick();
            call.write(newick.get(), out -> out.write((text + "\n").getBytes(StandardCharsets.UTF_8)));
        }
        if (linkage.isPresent()) {
            call.writeTable(linkage.get(), Table.of(tree.linkageMatrix(), List.of("left", "right", "height", "size")));
        }
        call.finish(Summary.of(model).rows(tree.rows()));
    }

    private static Dendrogram treeOf(Model model) {
        if (model instanceof AgglomerativeModel clusters) {
            return clusters.dendrogram();
        }
        if (model instanceof HdbscanModel clusters) {
            return clusters.dendrogram();
        }
        throw InvalidInputException.of("a %s model has no tree: hclust and hdbscan do", model.algorithm());
    }

    private static String named(Dendrogram tree, Model model, Call call) throws IOException {
        String file = call.arguments().required("--names");
        call.arguments().required(IndexKind.ID);
        Table table = IndexKind.read(call, file);
        return call.about(file, () -> {
            int[] fitted = model instanceof PipelineModel pipeline
                    ? IndexKind.rowNumbers(pipeline.preparation().prepare(table, call.context()))
                    : Sampling.all(table.rows());
            return tree.newick(IndexKind.ids(call.arguments(), table, fitted));
        });
    }
}
