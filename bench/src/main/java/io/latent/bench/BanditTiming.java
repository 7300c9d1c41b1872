package io.latent.bench;

import io.latent.bandit.Bandit;
import io.latent.bandit.Choice;
import io.latent.bandit.Policy;
import io.latent.data.Table;
import io.latent.model.Options;
import java.util.LinkedHashMap;
import java.util.Map;

/** Times one choice, and one choice with its reward, among ten arms that have been played for a while. */
public final class BanditTiming {
    private static final int CALLS = 10_000;

    private BanditTiming() {}

    /** Takes the name of the rule. */
    public static void main(String[] words) {
        Options options = Policy.OPTIONS.with(Policy.RULE.name(), words[0]);
        Bandit bandit = Policy.of(options).start(Table.numbered("arm", 0, 10));
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put("choice and reward", Timing.secondsEach(CALLS, call -> {
            Choice choice = bandit.choose();
            bandit.reward(choice, call % 7 == 0 ? 1 : 0);
            return choice;
        }));
        seconds.put("choice", Timing.secondsEach(CALLS, call -> bandit.choose()));
        Timing.print(seconds);
    }
}
