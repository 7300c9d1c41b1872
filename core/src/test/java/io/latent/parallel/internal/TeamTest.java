package io.latent.parallel.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class TeamTest {
    @Test
    void everyJobOfEveryRoundRunsOnceAndMembersKeepTheirScratch() throws InterruptedException {
        int[] runs = new int[7];
        long[] byMember = new long[4];
        try (Team team = Team.of(4)) {
            for (int round = 1; round <= 3_000; round++) {
                team.run(runs.length, (member, job) -> {
                    runs[job]++;
                    byMember[member]++;
                });
                assertThat(runs).containsOnly(round);
                if (round % 500 == 0) {
                    Thread.sleep(2);
                }
            }
        }
        assertThat(Arrays.stream(byMember).sum()).isEqualTo(21_000);
    }

    @Test
    void aSleepingMemberIsWokenAndItsFailureReachesTheCaller() throws InterruptedException {
        try (Team team = Team.of(2)) {
            Thread.sleep(20);
            CountDownLatch both = new CountDownLatch(2);
            Team.Job meeting = (member, job) -> {
                both.countDown();
                while (both.getCount() > 0) {
                    Thread.onSpinWait();
                }
                if (member == 1) {
                    throw new IllegalStateException("from the helper");
                }
            };
            assertThatThrownBy(() -> team.run(2, meeting)).hasMessage("from the helper");
            int[] ran = new int[1];
            team.run(1, (member, job) -> ran[0]++);
            assertThat(ran).containsExactly(1);
        }
    }
}
