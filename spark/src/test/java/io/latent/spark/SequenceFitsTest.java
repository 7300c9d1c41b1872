package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Categories;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.TextColumn;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Output;
import io.latent.parallel.Context;
import io.latent.sequence.Hmm;
import io.latent.sequence.HmmModel;
import io.latent.sequence.Markov;
import io.latent.sequence.MarkovModel;
import io.latent.sequence.Sequences;
import io.latent.sequence.Tagger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Sequence models on the cluster match those in memory. */
@ExtendWith(Cluster.class)
class SequenceFitsTest {
    private static final int LENGTH = 40;

    /** Returns a long table of sequences that dwell in one of two regimes. */
    private static List<Row> steps(int sequences) {
        SplittableRandom random = new SplittableRandom(1);
        List<Row> rows = new ArrayList<>();
        for (int sequence = 0; sequence < sequences; sequence++) {
            int regime = random.nextInt(2);
            for (int step = 0; step < LENGTH; step++) {
                regime = random.nextInt(10) == 0 ? 1 - regime : regime;
                String symbol = sequence == 7 && step == 3 ? "rare" : "s" + (2 * regime + random.nextInt(3));
                rows.add(RowFactory.create(
                        sequence, step, step == 20 ? null : symbol, 3 * regime + random.nextGaussian()));
            }
        }
        return rows;
    }

    private static Dataset<Row> shuffled(List<Row> steps) {
        List<Row> rows = new ArrayList<>(steps);
        Collections.shuffle(rows, new Random(2));
        return Cluster.frame("visit int, t int, page string, x double", rows, 3);
    }

    private static LatentEstimator inLongTable(Estimator<Sequences, ?, ?> estimator) {
        return LatentEstimator.of(estimator).with("sequenceColumn", "visit").with("orderColumn", "t");
    }

    private static int[] lengths(List<Row> steps) {
        return IntStream.generate(() -> LENGTH).limit(steps.size() / LENGTH).toArray();
    }

    private static Sequences symbols(List<Row> steps) {
        List<String> pages = steps.stream().map(row -> Packer.text(row.get(2))).toList();
        return Sequences.of(Categories.of(new TextColumn("page", pages)), lengths(steps));
    }

    /** Returns the steps in the order in which the cluster holds their sequences, from which a start is drawn. */
    private static List<Row> asOnCluster(Dataset<Row> data) {
        return data.repartition(functions.col("visit"))
                .sortWithinPartitions("visit", "t")
                .collectAsList();
    }

    @Test
    void aMarkovModelHasTheSameCounts() {
        List<Row> steps = steps(30);
        Markov markov = Markov.of(2).smoothing(0.1);
        MarkovModel local = markov.fit(symbols(steps));
        LatentModel fitted = inLongTable(markov).with("symbolColumn", "page").fit(shuffled(steps));
        MarkovModel cluster = (MarkovModel) fitted.model();
        assertThat(cluster.symbols()).containsExactlyInAnyOrderElementsOf(local.symbols());
        assertThat(cluster.score(symbols(steps))).containsExactly(local.score(symbols(steps)));
        assertThat(cluster.exitRate("s1")).isEqualTo(local.exitRate("s1"));
        assertThat((double) cluster.figures().get("perplexity"))
                .isCloseTo(local.perplexity(symbols(steps)), within(1e-9));

        Dataset<Row> scored = fitted.with("scoreCol", "score")
                .transform(shuffled(steps))
                .where("t = 9")
                .orderBy("visit");
        assertThat(Cluster.<Double>column(scored, "score").stream()
                        .mapToDouble(score -> score)
                        .toArray())
                .containsExactly(local.score(symbols(steps)));
    }

    @Test
    void baumWelchTakesTheSameStepsOnSymbols() {
        Dataset<Row> data = shuffled(steps(30));
        Hmm hmm = Hmm.of(2).restarts(1).maxIterations(5).tolerance(0);
        FitReport local = hmm.fit(symbols(asOnCluster(data))).report();
        FitReport cluster =
                inLongTable(hmm).with("symbolColumn", "page").fit(data).report();
        assertThat(cluster.objective())
                .hasSize(5)
                .zipSatisfy(local.objective(), (a, b) -> assertThat(a).isCloseTo(b, within(1e-9)));
    }

    @Test
    void aGaussianHmmMatchesAndGivesEachStepItsState() {
        Dataset<Row> data = shuffled(steps(30));
        List<Row> steps = asOnCluster(data);
        Sequences numbers = Sequences.of(
                Matrix.column(
                        steps.stream().mapToDouble(row -> row.getDouble(3)).toArray()),
                lengths(steps));
        Hmm hmm = Hmm.of(2).restarts(1).maxIterations(5).tolerance(0);
        HmmModel local = hmm.fit(numbers);
        LatentModel cluster = inLongTable(hmm).with("columns", "x").fit(data);
        assertThat(((HmmModel) cluster.model()).score(numbers)).containsExactly(local.score(numbers), within(1e-4));
        assertThat(Cluster.<Integer>column(cluster.transform(data), "prediction").stream()
                        .mapToDouble(state -> state)
                        .toArray())
                .isEqualTo(((NumberColumn) local.apply(numbers, Output.PREDICT, Context.defaults())
                                .columns()
                                .get(0))
                        .toArray());
    }

    @Test
    void aTaggerFitsOnASampleOfWholeSequences() {
        Dataset<Row> data = shuffled(steps(30)).where("page IS NOT NULL").selectExpr("*", "upper(page) AS tag");
        LatentModel tagger = inLongTable(Tagger.ALGORITHM.estimator(Tagger.ALGORITHM.defaults()))
                .with("symbolColumn", "page")
                .with("target", "tag")
                .with("sample", 10)
                .fit(data);
        assertThat(tagger.transform(data).where("page <> 'rare'").collectAsList())
                .hasSize(30 * (LENGTH - 1) - 1)
                .allMatch(row -> row.getAs("tag").equals(row.getAs("prediction")));
    }
}
