package io.latent.bandit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.bandit.Policy.Rule;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BanditTest {
    private static final double[] NONE = {};

    private static void repeat(int times, Runnable step) {
        IntStream.range(0, times).forEach(time -> step.run());
    }

    @Test
    void ucb1RefreshesTheBoundsOfArmsThatWereNotPlayed() {
        Bandit bandit = Policy.of(Rule.UCB1).start("A", "B");
        repeat(2, () -> bandit.reward("A", 0.5));
        repeat(1000, () -> bandit.reward("B", 0.6));
        assertThat(bandit.indices(NONE)).containsExactly(new double[] {3.128641, 0.717556}, within(1e-6));
        bandit.addArm("C");
        assertThat(bandit.choose().arm()).isEqualTo("C");
    }

    @ParameterizedTest
    @CsvSource({"1000,999,0.731059", "-1000,-1001,0.731059", "10,0,0.999955", "0,-1000,1"})
    void softmaxNeitherOverflowsNorRescales(double first, double second, double chance) {
        Bandit bandit = Policy.of(Rule.SOFTMAX).temperature(1).start("A", "B");
        bandit.reward("A", first);
        bandit.reward("B", second);
        assertThat(bandit.chances(NONE, 0)).containsExactly(new double[] {chance, 1 - chance}, within(1e-6));
    }

    @Test
    void klUcbSolvesItsEquation() {
        Bandit bandit = Policy.of(Rule.KL_UCB).start("A", "B");
        repeat(10, () -> bandit.reward("A", 0.3));
        repeat(90, () -> bandit.reward("B", 0));
        double[] q = bandit.indices(NONE);
        assertThat(10 * (0.3 * Math.log(0.3 / q[0]) + 0.7 * Math.log(0.7 / (1 - q[0]))))
                .isCloseTo(Math.log(100), within(1e-4));
        assertThat(q[1]).isCloseTo(1 - Math.pow(100, -1 / 90.0), within(1e-6));
    }

    @Test
    void theChanceOfBeingBestFollowsThePosterior() {
        Bandit bandit = Policy.defaults().start("A", "B");
        bandit.reward("A", 1);
        bandit.reward("B", 0);
        // A draw from Beta(2, 1) exceeds one from Beta(1, 2) with chance 5/6.
        assertThat(bandit.status().get(0).chanceOfBest()).isCloseTo(5.0 / 6, within(0.01));
    }

    @ParameterizedTest
    @EnumSource(value = Rule.class, names = "LINUCB", mode = EnumSource.Mode.EXCLUDE)
    void propensitiesAreHowOftenEligibleArmsAreChosen(Rule rule) {
        Bandit bandit = Policy.of(rule).unrewarded(Policy.Unrewarded.IGNORE).start("A", "B", "C");
        IntStream.range(0, 30).forEach(i -> bandit.reward(i % 2 == 0 ? "A" : "C", i % 6 == 0 || i % 5 == 0 ? 1 : 0));
        Map<String, Long> counts = Stream.generate(
                        () -> bandit.choose(List.of("C", "A")).arm())
                .limit(20_000)
                .collect(Collectors.groupingBy(arm -> arm, Collectors.counting()));
        assertThat(counts).doesNotContainKey("B");
        Choice choice = bandit.choose(List.of("C", "A"), NONE, true);
        assertThat(choice.propensity()).isCloseTo(counts.get(choice.arm()) / 20_000.0, within(0.03));
    }

    @ParameterizedTest
    @EnumSource(
            value = Rule.class,
            names = {"THOMPSON", "THOMPSON_GAUSSIAN", "UCB1", "KL_UCB", "EPSILON_DECAYING"})
    void regretGrowsLikeTheLogarithm(Rule rule) {
        double[] curve = new Simulation(new double[] {0.8, 0.5, 0.3}, 0, false, 50_000, 4)
                .run(Policy.of(rule), Context.defaults())
                .curve();
        // From 1,000 steps to 50,000, a logarithm grows 1.6 times, a square root 7 times and a line 50 times.
        assertThat(curve[49] / curve[0]).isLessThan(4);
    }

    @Test
    void ucb1StaysUnderItsProvenBound() {
        double bound = 8 * Math.log(20_000) * (1 / 0.1 + 1 / 0.3) + (1 + Math.PI * Math.PI / 3) * (0.1 + 0.3);
        assertThat(new Simulation(new double[] {0.6, 0.5, 0.3}, 0, false, 20_000, 5)
                        .run(Policy.of(Rule.UCB1), Context.defaults())
                        .total())
                .isBetween(20.0, bound);
    }

    @Test
    void exp3StaysUnderItsBoundAndThompsonSuitsAnyScale() {
        double bound = 2.63 * Math.sqrt(20_000 * 3 * Math.log(3));
        assertThat(new Simulation(new double[] {0.6, 0.5, 0.3}, 0, false, 20_000, 3)
                        .run(Policy.of(Rule.EXP3), Context.defaults())
                        .total())
                .isLessThan(bound);
        assertThat(new Simulation(new double[] {1e9, 1e9 + 50}, 100, false, 5_000, 10)
                        .run(Policy.defaults(), Context.defaults())
                        .total())
                .isLessThan(50 * 150);
    }

    @Test
    void aDiscountFollowsRewardsThatDrift() {
        Simulation drifting = new Simulation(new double[] {0.7, 0.4}, 0, true, 20_000, 4);
        double steady = drifting.run(Policy.defaults(), Context.defaults()).total();
        assertThat(drifting.run(Policy.defaults().discount(0.998), Context.defaults())
                        .total())
                .isLessThan(steady / 2);
    }

    @Test
    void linUcbLearnsWhichArmSuitsWhichContext() {
        Bandit bandit = Policy.of(Rule.LINUCB).start("left", "right");
        SplittableRandom random = new SplittableRandom(1);
        repeat(1000, () -> {
            double x = random.nextDouble();
            Choice choice = bandit.choose(new double[] {x});
            // Only the clicks are reported.
            if (random.nextDouble() < (choice.arm().equals("right") ? x : 1 - x)) {
                bandit.reward(choice, 1);
            }
        });
        assertThat(bandit.indices(new double[] {0.9})[1]).isCloseTo(0.9, within(0.12));
        assertThat(bandit.choose(new double[] {0.1}).arm()).isEqualTo("left");
        assertThatThrownBy(() -> bandit.choose(new double[2])).hasMessage("the context has 2 numbers, and must have 1");
    }

    @Test
    void aRewardThatNeverComesMeansWhatThePolicySays() {
        for (Policy.Unrewarded meaning : Policy.Unrewarded.values()) {
            Bandit bandit = Policy.defaults().unrewarded(meaning).start("A");
            List<Choice> choices = Stream.generate(bandit::choose).limit(4).toList();
            bandit.reward(choices.get(0), 1);
            assertThat(bandit.status())
                    .containsExactly(new Bandit.Status("A", 4, 1, meaning == Policy.Unrewarded.ZERO ? 0.25 : 1, 1));
        }
    }

    @Test
    void mergingCountsEachRewardOnce() throws IOException {
        Bandit origin = Policy.defaults().start("A");
        origin.reward("A", 1);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        origin.save(file);
        Bandit east = Bandit.load(new ByteArrayInputStream(file.toByteArray()));
        Bandit west = Bandit.load(new ByteArrayInputStream(file.toByteArray()));
        east.reward("A", 0);
        west.addArm("B");
        west.reward("B", 0.5);
        west.reward("A", 0.5);
        repeat(2, () -> {
            east.merge(west);
            west.merge(east);
            origin.merge(west);
        });
        assertThat(origin.status()).extracting(Bandit.Status::rewards).containsExactly(3L, 1L);
        assertThat(origin.status().get(0).mean()).isCloseTo(0.5, within(1e-12));
        assertThat(east.status()).isEqualTo(origin.status());
        assertThatThrownBy(() -> east.merge(Policy.of(Rule.UCB1).start("A")))
                .hasMessageContaining("different policies");
    }

    @Test
    void threadsLoseNothing() {
        Bandit bandit = Policy.defaults().start("A", "B");
        Blocks.of(16, 1)
                .forEach(
                        Context.defaults().threads(16),
                        (from, to) -> repeat(2000, () -> bandit.reward(bandit.choose(), 1)));
        assertThat(bandit.status().stream()
                        .mapToLong(arm -> arm.rewards() + arm.choices())
                        .sum())
                .isEqualTo(64_000);
    }

    @Test
    void badRewardsAreRefusedAndChangeNothing() {
        Bandit bandit = Policy.of(Rule.UCB1).start("A");
        assertThatThrownBy(() -> bandit.reward("A", 5)).hasMessageContaining("max-reward");
        assertThatThrownBy(() -> bandit.reward("A", Double.NaN)).hasMessageContaining("finite");
        assertThatThrownBy(() -> bandit.reward("a", 1)).hasMessage("there is no arm 'a'. The arms are A");
        assertThat(bandit.status().get(0).choices()).isZero();
    }

    @Test
    void replayRecoversAKnownValueFromABiasedLog() {
        SplittableRandom random = new SplittableRandom(1);
        List<Replay.Event> log = Stream.generate(() -> random.nextDouble() < 0.9)
                .limit(40_000)
                .map(usual -> new Replay.Event(
                        new Choice(usual ? "A" : "B", usual ? 0.9 : 0.1, NONE),
                        random.nextDouble() < (usual ? 0.02 : 0.1) ? 1 : 0))
                .toList();
        Replay uniform = Replay.of(Policy.of(Rule.EPSILON_GREEDY).epsilon(1), log, Context.defaults());
        for (Replay.Estimate estimate : List.of(uniform.replay(), uniform.inversePropensity())) {
            assertThat(0.06).isBetween(estimate.low(), estimate.high());
            assertThat(estimate.high() - estimate.low()).isLessThan(0.02);
        }
        assertThat(uniform.logged().value()).isCloseTo(0.028, within(0.003));
        assertThat(Replay.of(Policy.defaults(), log, Context.defaults())
                        .inversePropensity()
                        .value())
                .isCloseTo(0.1, within(0.012));
    }
}
