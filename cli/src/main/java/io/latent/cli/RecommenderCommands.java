package io.latent.cli;

import java.util.List;

/** The commands and kinds of input for recommenders and ranking. */
final class RecommenderCommands {
    static final List<Commands.Entry> TOOLS = List.of(
            new Commands.Entry(
                    "recommend",
                    "List the best items that a user has not seen",
                    "films.latent --user 42 -n 10 --items films.csv",
                    RecommendCommand::new),
            new Commands.Entry(
                    "rank",
                    "Order posts or products by their votes",
                    "posts.csv --by hacker-news -o front-page.csv",
                    RankCommand::new),
            new Commands.Entry(
                    "evaluate recommenders",
                    "Compare recommenders on held-out ratings",
                    "ratings.csv --split time --report comparison.html",
                    EvaluateRecommendersCommand::new));
    static final List<InputKind> KINDS = List.of(new BasketsKind(), new RatingsKind());

    private RecommenderCommands() {}
}
