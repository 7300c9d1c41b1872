package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BanditCommandTest {
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void aBanditLearnsAcrossCommandsAndMergesWithItsCopy() throws IOException {
        shell.run("bandit new @a red green").succeeded();
        for (int round = 0; round < 25; round++) {
            String arm = shell.run("bandit choose @a").succeeded().strip();
            shell.run("bandit reward @a " + arm + (arm.equals("green") ? " 1" : " 0"))
                    .succeeded();
        }
        assertThat(shell.run("bandit choose @a --propensity").succeeded()).matches("green\t(0\\.9\\d*|1\\.0)\n");
        Files.copy(shell.file("a"), shell.file("b"));
        shell.run("bandit add @b blue").succeeded();
        shell.run("bandit reward @b blue -2.5").succeeded();
        shell.run("bandit merge @a @b @b").succeeded();
        assertThat(shell.run("bandit status @a --json").succeeded())
                .contains("{\"arm\":\"blue\",\"choices\":1,\"rewards\":1,\"mean\":-2.5,");
        shell.run("bandit new @a other").refused("exists");
        shell.run("bandit reward @a pink 1").refused("no arm 'pink'");
        shell.run("bandit reward @a red lots").refused("reward must be a number");
    }

    @Test
    void simulateAndReplayCompareThePolicies() throws IOException {
        assertThat(shell.run("bandit simulate --steps 500 --runs 2 -o @regret.csv")
                        .succeeded())
                .contains("thompson", "kl-ucb", "exp3");
        assertThat(shell.table("regret.csv").numbers("step").get(49)).isEqualTo(500);
        shell.write("log.csv", "action,click\n" + "a,1\nb,0\n".repeat(300));
        assertThat(shell.run("bandit replay @log.csv --json").succeeded())
                .containsPattern("\"replay\",\"mean_reward\":0\\.9");
    }
}
