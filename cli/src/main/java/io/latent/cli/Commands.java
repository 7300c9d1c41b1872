package io.latent.cli;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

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

    private static final List<Entry> TOOLS = List.of(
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
                    "search",
                    "Find the nearest rows of an index",
                    "vectors.latent queries.npy -n 10 -o hits.csv",
                    SearchCommand::new),
            new Entry(
                    "reindex",
                    "Add rows to an index or remove them, with no retraining",
                    "vectors.latent --add new.csv --id sku --remove sold.txt --save next.latent",
                    ReindexCommand::new),
            new Entry(
                    "dendrogram",
                    "Export a saved tree, as a linkage matrix or as Newick",
                    "tree.latent --newick tree.nwk --names samples.csv --id name",
                    DendrogramCommand::new),
            new Entry(
                    "chain",
                    "Where a Markov model's sequences start, end and lead",
                    "visits.latent --reach checkout",
                    ChainCommand::new),
            new Entry("impute", "Fill the missing cells of a table", "survey.csv -o filled.csv", ImputeCommand::new),
            new Entry(
                    "recommend",
                    "List the best items that a user has not seen",
                    "films.latent --user 42 -n 10 --items films.csv",
                    RecommendCommand::new),
            new Entry(
                    "rank",
                    "Order posts or products by their votes",
                    "posts.csv --by hacker-news -o front-page.csv",
                    RankCommand::new),
            new Entry(
                    "evaluate clusters",
                    "Judge a clustering, by itself and against known labels",
                    "labelled.csv --truth species --scale standard",
                    EvaluateClustersCommand::new),
            new Entry(
                    "evaluate words",
                    "Score word vectors on analogies and word pairs",
                    "vectors.bin --analogies questions-words.txt",
                    EvaluateWordsCommand::new),
            new Entry(
                    "evaluate map",
                    "Judge how well a map keeps neighbours",
                    "digits.csv map.csv --neighbors 10",
                    EvaluateMapCommand::new),
            new Entry(
                    "evaluate recommenders",
                    "Compare recommenders on held-out ratings",
                    "ratings.csv --split time --report comparison.html",
                    EvaluateRecommendersCommand::new),
            new Entry(
                    "bandit new",
                    "Start a bandit, which learns which arm pays best",
                    "banner.bandit red green blue",
                    () -> new BanditCommand(BanditCommand.Action.NEW)),
            new Entry(
                    "bandit add",
                    "Add arms",
                    "banner.bandit purple",
                    () -> new BanditCommand(BanditCommand.Action.ADD)),
            new Entry(
                    "bandit choose",
                    "Choose an arm, and print its name",
                    "banner.bandit --eligible red,blue",
                    () -> new BanditCommand(BanditCommand.Action.CHOOSE)),
            new Entry(
                    "bandit reward",
                    "Report an arm's reward",
                    "banner.bandit red 1",
                    () -> new BanditCommand(BanditCommand.Action.REWARD)),
            new Entry(
                    "bandit status",
                    "Show each arm's record and its chance of being the best",
                    "banner.bandit",
                    () -> new BanditCommand(BanditCommand.Action.STATUS)),
            new Entry(
                    "bandit merge",
                    "Add what other replicas have learnt",
                    "banner.bandit east.bandit west.bandit",
                    () -> new BanditCommand(BanditCommand.Action.MERGE)),
            new Entry(
                    "bandit simulate",
                    "Compare the policies' regret on known arms",
                    "--means 0.05,0.04,0.03 --steps 20000 --report regret.html",
                    BanditSimulateCommand::new),
            new Entry(
                    "bandit replay",
                    "Estimate a policy's value from a log",
                    "log.csv --arm item --reward click --propensity chance",
                    BanditReplayCommand::new));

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
                "",
                "latent COMMAND --help gives a command's options.",
                "latent --version gives the version, and latent --completion a completion script for bash and zsh.",
                "Example: latent explore customers.csv"));
        return lines;
    }

    private static void list(String title, List<Entry> entries, String prefix, List<String> lines) {
        List<Entry> shown = entries.stream()
                .filter(entry -> entry.name().startsWith(prefix))
                .toList();
        if (!shown.isEmpty()) {
            lines.addAll(List.of("", title));
            shown.forEach(entry -> lines.add("  " + Summary.pad(entry.name(), 23) + entry.summary()));
        }
    }
}
