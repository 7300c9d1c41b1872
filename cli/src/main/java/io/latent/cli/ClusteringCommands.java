package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for clustering, density and search. */
final class ClusteringCommands {
    static final List<Commands.Entry> TOOLS = List.of(
            new Commands.Entry(
                    "search",
                    "Find the nearest rows of an index",
                    "vectors.latent queries.npy -n 10 -o hits.csv",
                    SearchCommand::new),
            new Commands.Entry(
                    "reindex",
                    "Add rows to an index or remove them, with no retraining",
                    "vectors.latent --add new.csv --id sku --remove sold.txt --save next.latent",
                    ReindexCommand::new),
            new Commands.Entry(
                    "dendrogram",
                    "Export a saved tree, as a linkage matrix or as Newick",
                    "tree.latent --newick tree.nwk --names samples.csv --id name",
                    DendrogramCommand::new));
    static final List<InputKind> KINDS = List.of(new IndexKind());

    private ClusteringCommands() {}
}
