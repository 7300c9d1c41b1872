package io.latent.cli;

import io.latent.bandit.Bandit;
import io.latent.bandit.BanditFile;
import io.latent.bandit.Choice;
import io.latent.bandit.Policy;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** {@code latent bandit new|add|choose|reward|status|merge STATE}: a bandit that lives in a file. */
final class BanditCommand implements Command {
    private static final Option<List<String>> ELIGIBLE = Option.names("eligible", "Choose among only these arms");
    private static final Option<List<Double>> CONTEXT =
            Option.of("context", OptionType.listOf(OptionType.REAL, ","), "The numbers that linucb chooses by");
    private static final Option<Double> CHOSEN_WITH =
            Option.share("propensity", "The choice's propensity, for exp3; auto is the arm's present one");
    private static final Option<Double> REWARD = Option.of("reward", OptionType.REAL, "");

    enum Action {
        NEW,
        ADD,
        CHOOSE,
        REWARD,
        STATUS,
        MERGE
    }

    private final Action action;

    BanditCommand(Action action) {
        this.action = action;
    }

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("STATE", "The bandit's file");
        switch (action) {
            case NEW -> syntax.arguments("ARM", "The arms' names").options(Policy.OPTIONS);
            case ADD -> syntax.arguments("ARM", "The new arms' names");
            case CHOOSE ->
                syntax.option(ELIGIBLE)
                        .option(CONTEXT)
                        .flag("--propensity", "Also print, after a tab, the chance that the arm had");
            case REWARD ->
                syntax.argument("ARM", "The arm that was chosen")
                        .argument("REWARD", "What it earned")
                        .option(CONTEXT)
                        .option(CHOSEN_WITH);
            case MERGE -> syntax.arguments("OTHER", "Other replicas' files, which are left as they are");
            case STATUS -> {}
        }
    }

    @Override
    public void run(Call call) throws IOException {
        List<String> words = call.arguments().positional();
        String file = words.get(0);
        List<String> rest = words.subList(1, words.size());
        switch (action) {
            case NEW -> create(call, file, rest);
            case ADD ->
                call.finish(status(update(call, file, bandit -> {
                    rest.forEach(bandit::addArm);
                    return bandit;
                })));
            case CHOOSE -> choose(call, file);
            case REWARD -> reward(call, file, rest);
            case STATUS -> call.finish(status(call.read(file, Bandit::load)));
            case MERGE -> merge(call, file, rest);
        }
    }

    private static <T> T update(Call call, String file, Function<Bandit, T> change) throws IOException {
        return call.about(file, () -> BanditFile.update(Path.of(file), change));
    }

    private static void create(Call call, String file, List<String> arms) throws IOException {
        Bandit bandit = Policy.of(call.arguments().fill(Policy.OPTIONS)).start(arms);
        call.about(file, () -> {
            BanditFile.create(Path.of(file), bandit);
            return bandit;
        });
        call.finish(status(bandit));
    }

    private static void choose(Call call, String file) throws IOException {
        List<String> eligible = call.arguments().find(ELIGIBLE).orElseThrow();
        double[] context = context(call);
        boolean withPropensity = call.arguments().has("--propensity");
        Choice choice = update(
                call,
                file,
                bandit -> bandit.choose(eligible.isEmpty() ? bandit.arms() : eligible, context, withPropensity));
        if (call.arguments().has("--json")) {
            call.finish(new Summary("bandit").figure("arm", choice.arm()).figure("propensity", choice.propensity()));
        } else {
            call.terminal()
                    .printExactly(Terminal.visible(choice.arm()) + (withPropensity ? "\t" + choice.propensity() : ""));
        }
    }

    private static void reward(Call call, String file, List<String> words) throws IOException {
        double reward = Options.of("bandit reward", List.of(REWARD))
                .with(REWARD.name(), words.get(1))
                .get(REWARD);
        Choice choice =
                new Choice(words.get(0), call.arguments().find(CHOSEN_WITH).orElse(Double.NaN), context(call));
        update(call, file, bandit -> {
            bandit.reward(choice, reward);
            return bandit;
        });
        call.finish(new Summary("bandit").figure("arm", choice.arm()).figure("reward", reward));
    }

    private static void merge(Call call, String file, List<String> names) throws IOException {
        List<Bandit> others = new ArrayList<>();
        for (String name : names) {
            others.add(call.read(name, Bandit::load));
        }
        call.finish(status(update(call, file, bandit -> {
            others.forEach(bandit::merge);
            return bandit;
        })));
    }

    private static double[] context(Call call) {
        return call.arguments().find(CONTEXT).orElse(List.of()).stream()
                .mapToDouble(value -> value)
                .toArray();
    }

    private static Summary status(Bandit bandit) {
        List<String> names = List.of("arm", "choices", "rewards", "mean", "chance_of_best");
        List<List<Object>> rows = bandit.status().stream()
                .map(arm -> List.<Object>of(arm.arm(), arm.choices(), arm.rewards(), arm.mean(), arm.chanceOfBest()))
                .toList();
        return new Summary("bandit")
                .options(bandit.policy().options())
                .figure("policy", OptionType.word(bandit.policy().rule()))
                .records("arms", names, rows);
    }
}
