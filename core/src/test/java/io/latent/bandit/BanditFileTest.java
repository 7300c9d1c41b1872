package io.latent.bandit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes share one file, and one of them is killed. */
class BanditFileTest {
    @Test
    void noAcknowledgedRewardIsLost(@TempDir Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("shared.bandit");
        BanditFile.create(file, Policy.defaults().start("steady", "killed"));
        Process steady = writer(file, "steady", 60);
        Process killed = writer(file, "killed", 5_000);
        int acknowledged = killed.getInputStream().readNBytes(30).length;
        killed.toHandle().destroyForcibly();
        acknowledged += killed.getInputStream().readAllBytes().length;
        assertThat(steady.waitFor()).isZero();

        List<Bandit.Status> arms = Bandit.load(file).status();
        assertThat(arms.get(0).rewards()).isEqualTo(60);
        // It may have died between saving a reward and saying so.
        assertThat((int) arms.get(1).rewards()).isGreaterThanOrEqualTo(30).isBetween(acknowledged, acknowledged + 1);
        assertThatThrownBy(() -> BanditFile.create(file, Policy.defaults().start("other")))
                .hasMessageContaining("exists");
    }

    private static Process writer(Path file, String arm, int rewards) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-Dlatent.kernels=scalar",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Rewarder.class.getName(),
                        file.toString(),
                        arm,
                        String.valueOf(rewards))
                .start();
    }

    /** Prints one byte for each reward that has been saved. */
    static final class Rewarder {
        private Rewarder() {}

        public static void main(String[] words) throws IOException {
            for (int reward = 0; reward < Integer.parseInt(words[2]); reward++) {
                BanditFile.update(Path.of(words[0]), bandit -> {
                    bandit.reward(words[1], 1);
                    return bandit;
                });
                System.out.print('.');
                System.out.flush();
            }
        }
    }
}
