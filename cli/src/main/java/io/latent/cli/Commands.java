package io.latent.cli;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.data.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every command by name: those written here, and one for each algorithm of the catalogue. */
final class Commands {
    /**
     * One command, which is built only if it is called.
     *
     * @param name one word, or two for a member of a group such as "evaluate clusters"
     * @param example the arguments of a typical call
     */
    record Entry(String name, String summary, String example, Supplier<Command> factory) {
        int words() {
            return name.contains(" ") ? 2 : 1;
        }
    }

    private static final List<Entry> TOOLS = Stream.of(
                    List.of(
                            new Entry(
                                    "explore",
                                    "Find the structure of a table, and write a page that shows it",
                                    "customers.csv -o report.html --labels labelled.csv",
                                    ExploreCommand::new),
                            new Entry(
                                    "apply",
                                    "Apply a saved model to new data",
                                    "segments.latent new.csv -o labelled.csv",
                                    ApplyCommand::new),
                            new Entry(
                                    "inspect",
                                    "Show a saved model, or export one of its arrays",
                                    "segments.latent --array centres -o centres.csv",
                                    InspectCommand::new),
                            new Entry(
                                    "sample",
                                    "Draw new rows from a generative model",
                                    "mixture.latent -n 1000 -o synthetic.csv",
                                    SampleCommand::new),
                            new Entry(
                                    "similar",
                                    "Find the nearest words or items, or solve an analogy",
                                    "words.latent king - man + woman",
                                    SimilarCommand::new),
                            new Entry(
                                    "evaluate words",
                                    "Score word vectors on analogies and word pairs",
                                    "vectors.bin --analogies questions-words.txt",
                                    EvaluateWordsCommand::new),
                            new Entry(
                                    "evaluate clusters",
                                    "Judge a clustering, by itself and against known labels",
                                    "labelled.csv --truth species --scale standard",
                                    EvaluateClustersCommand::new)),
                    ClusteringCommands.TOOLS,
                    DecompositionCommands.TOOLS,
                    SequenceCommands.TOOLS,
                    NeuralCommands.TOOLS,
                    RecommenderCommands.TOOLS,
                    BanditCommand.ALL)
            .flatMap(List::stream)
            .toList();

    private Commands() {}

    static List<Entry> all() {
        List<Entry> all = new ArrayList<>(TOOLS);
        all.addAll(algorithms());
        return all;
    }

    private static List<Entry> algorithms() {
        List<Entry> algorithms = new ArrayList<>();
        for (Catalogue.Entry entry : Catalogue.entries()) {
            algorithms.add(
                    new Entry(entry.name(), entry.summary(), entry.example(), () -> new FitCommand(entry.algorithm())));
        }
        return algorithms;
    }

    static boolean isGroup(String word) {
        for (Entry entry : TOOLS) {
            if (entry.name().startsWith(word + " ")) {
                return true;
            }
        }
        return false;
    }

    /** Returns the command that the arguments start with. */
    static Entry find(List<String> arguments) {
        String first = arguments.get(0);
        String name = isGroup(first) && arguments.size() > 1 ? first + " " + arguments.get(1) : first;
        for (Entry entry : all()) {
            if (entry.name().equals(name)) {
                return entry;
            }
        }
        if (isGroup(first)) {
            List<String> members = TOOLS.stream()
                    .map(Entry::name)
                    .filter(other -> other.startsWith(first + " "))
                    .toList();
            throw InvalidInputException.of("there is no command '%s'. There is %s", name, Words.list(members));
        }
        throw InvalidInputException.of("there is no command '%s'. latent --help lists them", name);
    }

    /** Returns the lines that list the commands whose names start with a prefix. */
    static List<String> overview(String prefix) {
        List<String> lines = new ArrayList<>(List.of(
                "Latent finds the structure in unlabelled data.", "", "Usage: latent COMMAND [ARGUMENTS] [OPTIONS]"));
        list("Commands:", TOOLS, prefix, lines);
        list("Algorithms, each of which fits on a file:", algorithms(), prefix, lines);
        lines.addAll(List.of(
                "", "latent COMMAND --help gives a command's options.", "Example: latent explore customers.csv"));
        return lines;
    }

    private static void list(String title, List<Entry> entries, String prefix, List<String> lines) {
        List<Entry> shown = entries.stream()
                .filter(entry -> entry.name().startsWith(prefix))
                .toList();
        if (!shown.isEmpty()) {
            lines.addAll(List.of("", title));
            shown.forEach(entry -> lines.add("  " + Summary.pad(entry.name(), 20) + entry.summary()));
        }
    }
}
