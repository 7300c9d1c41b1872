package io.latent.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Categories;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.density.Covariance;
import io.latent.density.Gaussians;
import io.latent.parallel.Context;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HmmTest {
    private static final Context CONTEXT = Context.defaults();
    private static final List<String> ABC = List.of("a", "b", "c");
    private static final double[] START = {0.6, 0.4};
    private static final double[][] MOVES = {{0.7, 0.3}, {0.4, 0.6}};
    private static final double[][] STICKY = {{0.98, 0.02}, {0.02, 0.98}};
    private static final double[][] ONE_WAY = {{0.7, 0.3}, {0, 1}};

    private static double[][] randomRows(int rows, int columns, boolean zeros, SplittableRandom random) {
        double[][] chances = new double[rows][];
        Arrays.setAll(
                chances,
                row -> Chances.of(
                        IntStream.range(0, columns)
                                .mapToDouble(column -> zeros && column < row ? 0 : random.nextDouble())
                                .toArray(),
                        0));
        return chances;
    }

    private static Gaussians gaussians(double[] means, double... variances) {
        return Gaussians.of(
                Covariance.DIAGONAL,
                Matrix.column(means).toArray(),
                Arrays.stream(variances)
                        .mapToObj(variance -> new double[][] {{variance}})
                        .toArray(double[][][]::new));
    }

    @Test
    void everyAnswerMatchesEnumerationOfAllPaths() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 40; trial++) {
            int k = 1 + trial / 2 % 10;
            HmmModel model = HmmModel.of(
                    randomRows(1, k, false, random)[0],
                    randomRows(k, k, trial % 2 == 1, random),
                    ABC,
                    randomRows(k, 3, false, random));
            checkByEnumeration(model, random.ints(k < 5 ? 6 : 4, -1, 3).toArray());
        }
    }

    private static void checkByEnumeration(HmmModel model, int[] codes) {
        int k = model.k();
        double[][] moves = model.transitions();
        double[][] emissions = model.emissions();
        double[][] joint = new double[codes.length][k];
        ToDoubleFunction<int[]> chanceOf = path -> IntStream.range(0, codes.length)
                .mapToDouble(t -> (t == 0 ? model.start()[path[0]] : moves[path[t - 1]][path[t]])
                        * (codes[t] < 0 ? 1 : emissions[path[t]][codes[t]]))
                .reduce(1, (a, b) -> a * b);
        double best = 0;
        for (int number = 0; number < Math.pow(k, codes.length); number++) {
            int[] path = IntStream.iterate(number, rest -> rest / k)
                    .limit(codes.length)
                    .map(rest -> rest % k)
                    .toArray();
            double chance = chanceOf.applyAsDouble(path);
            best = Math.max(best, chance);
            for (int t = 0; t < codes.length; t++) {
                joint[t][path[t]] += chance;
            }
        }
        Sequences data = Sequences.of(new Categories(ABC, codes));
        assertThat(model.score(data)[0]).isCloseTo(Math.log(Doubles.sum(joint[0])), within(1e-11));
        assertThat(model.decode(data, CONTEXT).logProbabilities()[0]).isCloseTo(Math.log(best), within(1e-11));
        assertThat(chanceOf.applyAsDouble(model.predict(data))).isCloseTo(best, within(1e-15));
        Filter filter = model.filter();
        double[] latest = {};
        for (int t = 0; t < codes.length; t++) {
            assertThat(model.probabilities(data, CONTEXT).row(t))
                    .containsExactly(Chances.of(joint[t], 0), within(1e-11));
            latest = codes[t] < 0 ? filter.skip() : filter.observe(ABC.get(codes[t]));
        }
        assertThat(latest).containsExactly(Chances.of(joint[codes.length - 1], 0), within(1e-11));
        assertThat(filter.logLikelihood()).isCloseTo(model.score(data)[0], within(1e-11));
        assertThat(filter.forecast())
                .containsExactly(Doubles.times(new double[][] {latest}, model.transitions())[0], within(1e-11));
    }

    /** The figures are hmmlearn's scores after 10 iterations from the same starts, with covars_prior=0. */
    @Test
    void baumWelchMatchesHmmlearn() {
        int[] lengths = {700, 1, 799};
        Sequences symbols = Sequences.of(
                new Categories(
                        ABC,
                        IntStream.range(0, 1500)
                                .map(t -> (t * t / 7 + t / 40) % 3)
                                .toArray()),
                lengths);
        Sequences numbers = Sequences.of(
                Matrix.column(IntStream.range(0, 1500)
                        .mapToDouble(t -> Math.sin(t * t * 0.37) + 2 * (t / 25 % 2))
                        .toArray()),
                lengths);
        Gaussians two = gaussians(new double[] {0, 1}, 1, 1);
        assertThat(afterTen(HmmModel.of(START, MOVES, ABC, new double[][] {{0.5, 0.4, 0.1}, {0.1, 0.3, 0.6}}), symbols))
                .isCloseTo(-1648.458615, within(1e-5));
        assertThat(afterTen(HmmModel.of(START, MOVES, two), numbers)).isCloseTo(-1856.550986, within(1e-2));
        assertThat(afterTen(HmmModel.of(new double[] {1, 0}, ONE_WAY, two), numbers))
                .isCloseTo(-2395.637797, within(1e-2));
    }

    private static double afterTen(HmmModel start, Sequences data) {
        return Doubles.sum(
                Hmm.startingFrom(start).maxIterations(10).tolerance(0).fit(data).score(data));
    }

    @Test
    void longSequencesDoNotUnderflow() {
        double[][] nineTenths = {{0.9, 0.1}, {0.1, 0.9}};
        HmmModel model = HmmModel.of(new double[] {0.5, 0.5}, nineTenths, List.of("0", "1"), nineTenths);
        Sequences halves = Sequences.parse("0 ".repeat(5000) + "1 ".repeat(5000));
        assertThat(model.predict(halves)).isEqualTo(halves.symbols().codes());
        assertThat(model.decode(halves, CONTEXT).logProbabilities()[0]).isCloseTo(-2109.995324, within(1e-6));

        Sequences million = model.sample(1_000_000, 1);
        Filter filter = model.filter();
        Arrays.stream(million.symbols().codes())
                .forEach(code -> filter.observe(model.symbols().get(code)));
        assertThat(model.score(million)[0]).isCloseTo(filter.logLikelihood(), within(1e-3));
        assertThat(Doubles.sum(model.probabilities(million, CONTEXT).row(777_777)))
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void scalingAgreesWithLogarithmsAtTheEdgeOfItsRange() {
        double[][] frozen = {{1, 1e-20}, {1e-20, 1}};
        Parameters model = HmmModel.of(START, frozen, gaussians(new double[] {0, 30}, 1, 1))
                .parameters();
        Sequences data = Sequences.of(Matrix.column(new SplittableRandom(1)
                .ints(2000, 0, 7)
                .mapToDouble(level -> 5.0 * level)
                .toArray()));
        assertPassesAgree(data, model);
    }

    /** The stickier the chain and the fainter its evidence, the wider the margins that its pieces need. */
    @ParameterizedTest
    @ValueSource(doubles = {0.3, 1e-2, 1e-3, 1e-12})
    void cuttingSequencesChangesNothing(double leaving) {
        double stay = 1 - 2 * leaving;
        double[][] moves = {{stay, leaving, leaving}, {leaving, stay, leaving}, {leaving, leaving, stay}};
        Parameters model = new Parameters(
                new double[] {0.7, 0.2, 0.1},
                moves,
                new GaussianEmissions(
                        gaussians(new double[] {0, 0.002, 0.5}, 1, 1, 1), new double[][] {{1}, {1}, {1}}));
        SplittableRandom random = new SplittableRandom(5);
        int[] lengths = {3, 1, 700, 70_000, 2049, 2, 500, 500, 9000};
        Matrix rows = Matrix.column(DoubleStream.generate(random::nextGaussian)
                .limit(Arrays.stream(lengths).sum())
                .toArray());
        assertPassesAgree(Sequences.of(rows, lengths), model);
    }

    private static void assertPassesAgree(Sequences data, Parameters model) {
        int k = model.k();
        double[][] scores = new double[2][data.count()];
        double[][] chances = new double[2][data.steps() * k];
        IntFunction<Counts.Receiver> keep = side ->
                (from, to, posteriors) -> System.arraycopy(posteriors, 0, chances[side], from * k, (to - from) * k);
        Counts fast = new Passes(data, k).smooth(model, scores[0], part -> keep.apply(0), CONTEXT);
        Counts exact = new Passes(data, k)
                .logarithmic(
                        new Passes.Pass(model, model.emissions.on(data), scores[1], part -> keep.apply(1)), CONTEXT);
        assertThat(scores[0]).containsExactly(scores[1], within(1e-6));
        assertThat(new Passes(data, k).score(model, CONTEXT)).containsExactly(scores[1], within(1e-6));
        Doubles.addScaled(-1, chances[1], chances[0]);
        assertThat(Doubles.largestMagnitude(chances[0])).isLessThan(1e-6);
        assertThat(fast.starts).containsExactly(exact.starts, within(1e-6));
        for (int from = 0; from < k; from++) {
            assertThat(fast.moves[from]).containsExactly(exact.moves[from], within(1e-5));
        }
    }

    @Test
    void aStateFarBehindCanStillWin() {
        HmmModel model = HmmModel.of(new double[] {1, 0}, ONE_WAY, gaussians(new double[] {0, 100}, 1, 1));
        Sequences data = Sequences.of(Matrix.column(0, 100, 0, 0, 0));
        assertThat(model.probabilities(data, CONTEXT).get(1, 0)).isCloseTo(1, within(1e-9));
    }

    @Test
    void findsCalmAndWildSpellsAndTheirNumber() {
        Sequences series = HmmModel.of(START, STICKY, gaussians(new double[] {0, 0}, 1, 16))
                .sample(9000, 2);
        HmmModel model = Hmm.defaults().maxK(3).restarts(2).maxIterations(40).fit(series);
        assertThat(model.k()).isEqualTo(2);
        int[] path = model.predict(series);
        long same = IntStream.range(0, path.length)
                .filter(t -> path[t] == series.labels().codes()[t])
                .count();
        assertThat(Math.max(same, path.length - same)).isGreaterThan(8600);
        Hmm brief = Hmm.of(2).restarts(1).maxIterations(3);
        assertThat(brief.fit(series, CONTEXT.threads(1)).transitions())
                .isDeepEqualTo(brief.fit(series, CONTEXT.threads(3)).transitions());
    }

    @Test
    void mixturesFitAsWellAsTheTruth() {
        HmmModel truth = HmmModel.of(START, STICKY, gaussians(new double[] {0, 5, 12, 18}, 1, 1, 1, 1), new double[][] {
            {0.3, 0.7}, {0.5, 0.5}
        });
        Sequences series = truth.sample(3000, 3);
        HmmModel model = Hmm.of(2).components(2).fit(series);
        assertThat(model.score(series)[0] - truth.score(series)[0]).isBetween(0.0, 25.0);
        assertThat(model.report().objective()).isSortedAccordingTo((a, b) -> a > b + 1e-6 ? 1 : 0);
    }

    @Test
    void leftToRightKeepsItsZeros() {
        HmmModel model = Hmm.of(3)
                .topology(Hmm.Topology.LEFT_TO_RIGHT)
                .fit(Sequences.parse("a a b b b c", "a b c c", "a a a b c c c"));
        assertThat(model.predict(Sequences.parse("a b b c"))).containsExactly(0, 1, 1, 2);
        assertThat(model.transitions()[1][0]).isZero();
        assertThat(model.transitions()[0][2]).isZero();
    }

    @Test
    void savingKeepsZerosAndSymbolsThatLookLikeNumbers() throws IOException {
        List<String> symbols = List.of("10", "10.0", "010");
        HmmModel model = HmmModel.of(new double[] {1, 0}, new double[][] {{0.9, 0.1}, {0, 1}}, symbols, new double[][] {
            {0.5, 0.5, 0}, {0, 0.25, 0.75}
        });
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        model.save(file);
        HmmModel loaded = Models.load(new ByteArrayInputStream(file.toByteArray()), HmmModel.class);
        assertThat(loaded.symbols()).isEqualTo(symbols);
        assertThat(loaded.transitions()).isDeepEqualTo(model.transitions());
        Sequences data = Sequences.parse("10 10.0 010", "10 010 10", "10 unseen");
        assertThat(loaded.score(data)).isEqualTo(model.score(data));
        assertThat(loaded.score(data)[1]).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(loaded.score(data)[2]).isCloseTo(Math.log(0.5), within(1e-15));
        assertThatThrownBy(() -> loaded.predict(data)).hasMessageContaining("sequence 2 is impossible");
        assertThatThrownBy(() -> loaded.probabilities(data, CONTEXT)).hasMessageContaining("sequence 2 is impossible");
    }

    @Test
    void aTaggerCountsAndGuessesFromEndings() {
        Sequences data = Sequences.parse("dogs walked", "cats jumped", "walked dogs", "dogs dogs")
                .tagged(Sequences.parse("N V N V V N N N").symbols());
        HmmModel plain = Tagger.defaults().smoothing(0).fit(data);
        assertThat(plain.start()).containsExactly(0.75, 0.25);
        assertThat(plain.transitions()[0]).containsExactly(1 / 3.0, 2 / 3.0);
        assertThat(plain.emissions()[0]).containsExactly(0.8, 0, 0.2, 0);
        assertThat(Tagger.defaults().fit(data).predict(Sequences.parse("barked", "frogs")))
                .containsExactly(1, 0);
    }
}
