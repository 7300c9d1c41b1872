package io.latent.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarkovTest {
    private static final Sequences ENDING = Sequences.parse("a b z", "a z", "a b b z");

    @Test
    void aSymbolSeenOnlyAtEndsLeadsToItself() {
        Chain chain = Markov.of(1).fit(ENDING).chain();
        assertThat(chain.transitions("a")).containsExactly(0, 2 / 3.0, 1 / 3.0);
        assertThat(chain.transitions("b")).containsExactly(0, 1 / 3.0, 2 / 3.0);
        assertThat(chain.transitions("z")).containsExactly(0, 0, 1);
        assertThat(chain.stationary()).containsExactly(new double[] {0, 0, 1}, within(1e-12));
    }

    @Test
    void anyOrderMatchesCountingByHand() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> lines = IntStream.range(0, 50)
                .mapToObj(
                        line -> random.ints(12, 0, 3).mapToObj(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
        for (int order = 1; order <= 5; order++) {
            String text = lines.stream()
                    .map(line -> "^^^^^" + line.replace(" ", "") + "|")
                    .collect(Collectors.joining());
            String probe = "^^^^^0120021";
            double expected = 0;
            for (int step = 5; step < probe.length(); step++) {
                String history = probe.substring(step - order, step);
                double total = occurrences(text, history + 0)
                        + occurrences(text, history + 1)
                        + occurrences(text, history + 2);
                expected += Math.log((occurrences(text, history + probe.charAt(step)) + 0.5) / (total + 1.5));
            }
            MarkovModel model = Markov.of(order).smoothing(0.5).fit(Sequences.parse(lines.toArray(String[]::new)));
            assertThat(model.score(Sequences.parse("0 1 2 0 0 2 1"))[0]).isCloseTo(expected, within(1e-12));
            assertThat(model.perplexity(Sequences.parse("0 1 2 0 0 2 1")))
                    .isCloseTo(Math.exp(-expected / 7), within(1e-12));
        }
    }

    private static double occurrences(String text, String part) {
        return (double) IntStream.range(0, text.length())
                .filter(at -> text.startsWith(part, at))
                .count();
    }

    @Test
    void statesThatLeakAwayAreTransient() {
        Chain chain = Markov.of(1)
                .fit(Sequences.parse("a b a", "c d ".repeat(10) + "a"))
                .chain();
        assertThat(chain.transitions("d")).containsExactly(0.1, 0, 0.9, 0);
        assertThat(chain.recurrentClasses()).containsExactly(new Chain.RecurrentClass(List.of("a", "b"), 2));
        assertThat(chain.stationary()).containsExactly(new double[] {0.5, 0.5, 0, 0}, within(1e-12));
    }

    @Test
    void aFairGamblerWinsInProportionToTheStake() {
        Chain chain =
                Markov.of(1).fit(Sequences.parse("1 0", "1 2 3 4", "3 2 1")).chain();
        assertThat(chain.symbols()).containsExactly("1", "0", "2", "3", "4");
        assertThat(chain.absorption("4")).containsExactly(new double[] {0.25, 0, 0.5, 0.75, 1}, within(1e-12));
        assertThat(chain.absorption("4", "2")[3]).isCloseTo(0.5, within(1e-12));
        assertThat(chain.stationary()[4]).isCloseTo(2 / 3.0 * 0.25 + 0.75 / 3, within(1e-12));
    }

    @Test
    void largeChainsAreSolvedByIteration() {
        SplittableRandom random = new SplittableRandom(2);
        Sequences data = Sequences.of(IntStream.range(0, 3000)
                .mapToObj(line ->
                        random.ints(8, 0, 1200).mapToObj(String::valueOf).toList())
                .toList());
        Chain chain = Markov.of(1).smoothing(0.001).fit(data).chain();
        double[] shares = chain.stationary();
        double[] after = new double[shares.length];
        for (int state = 0; state < shares.length; state++) {
            Doubles.addScaled(shares[state], chain.transitions(chain.symbols().get(state)), after);
        }
        assertThat(after).containsExactly(shares, within(1e-12));
        assertThat(Doubles.sum(shares)).isCloseTo(1, within(1e-9));
        double[] wins = chain.absorption("7", "8");
        assertThat(wins[chain.symbols().indexOf("9")])
                .isBetween(0.2, 0.8)
                .isCloseTo(Doubles.dot(chain.transitions("9"), wins), within(1e-9));
    }

    @Test
    void aClickLogGivesBouncesAndTheChanceOfBuying() {
        MarkovModel model =
                Markov.of(1).fit(Sequences.parse("home", "home cart", "home cart pay", "home cart pay", "blog"));
        assertThat(model.bounceRate("home")).isEqualTo(0.25);
        assertThat(model.exitRate("cart")).isEqualTo(1 / 3.0);
        assertThat(model.chain().reach("pay")).containsExactly(new double[] {0.5, 2 / 3.0, 1, 0}, within(1e-12));
        assertThat(model.predict(Sequences.parse("home", "home cart", "unseen")))
                .containsExactly("cart", "pay", "");
        assertThat(model.sample(4000, 1).stream()
                        .filter(visit -> visit.contains("pay"))
                        .count())
                .isBetween(1500L, 1700L);
        assertThat(model.generate(9, 1)).hasSize(9);
    }

    @Test
    void theUnseenGetsAClearAnswer() {
        MarkovModel model = Markov.of(1).fit(ENDING);
        assertThat(model.score(Sequences.parse("a a", "a q", "")))
                .containsExactly(Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, 0);
        assertThatThrownBy(() -> model.next("q")).hasMessageContaining("never seen 'q'");
        assertThatThrownBy(() -> Markov.of(1).fit(Sequences.parse(""))).hasMessageContaining("nothing to learn");
    }

    @Test
    void aClassifierFollowsBayesRule() {
        Sequences data = Sequences.parse("a a", "a a", "b a").classed(List.of("x", "x", "y"));
        Matrix chances = SequenceClassifier.defaults()
                .order(1)
                .smoothing(1)
                .fit(data)
                .probabilities(Sequences.parse("a a"), Context.defaults());
        double x = 2 / 3.0 * 0.75 * 0.75;
        double y = 1 / 3.0 * (1 / 3.0) * 0.5;
        assertThat(chances.get(0, 0)).isCloseTo(x / (x + y), within(1e-12));
        assertThat(SequenceClassifier.defaults()
                        .order(2)
                        .fit(Sequences.parse("a b a a b a", "a b b a b b").classed(List.of("x", "y")))
                        .predict(Sequences.parse("a b b")))
                .containsExactly("y");
    }
}
