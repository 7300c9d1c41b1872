package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Categories;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.parallel.Context;
import io.latent.sequence.SequenceModel;
import io.latent.sequence.Sequences;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Labelled sequences: of symbols, or of rows where the terms declare {@code numbers}. */
final class SequencesSubject implements Subject<Sequences> {
    @Override
    public Sequences ordinary(Terms terms) {
        return ofSize(1, terms);
    }

    @Override
    public Sequences ofSize(int multiple, Terms terms) {
        return terms.declares("numbers") ? numbers(30 * multiple, 1, 0) : symbols(30 * multiple);
    }

    @Override
    public Sequences showing(Option<?> option, Sequences ordinary) {
        return option.name().equals("order") ? symbols(30) : ordinary;
    }

    private static Sequences symbols(int count) {
        SplittableRandom random = new SplittableRandom(1);
        return classed(Sequences.of(IntStream.range(0, count)
                .mapToObj(line -> random.ints(50, 0, 4 + line % 2)
                        .mapToObj(symbol -> "s" + symbol)
                        .toList())
                .toList()));
    }

    /** Spells of ten steps at each of three levels. */
    private static Sequences numbers(int count, double scale, double origin) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] rows = new double[count * 50][2];
        for (int step = 0; step < rows.length; step++) {
            int level = step / 10 % 3;
            Arrays.setAll(rows[step], column -> origin + scale * (3 * level + random.nextGaussian()));
        }
        return classed(Sequences.of(
                Matrix.of(rows), IntStream.range(0, count).map(line -> 50).toArray()));
    }

    private static Sequences classed(Sequences data) {
        return data.classed(IntStream.range(0, data.count())
                .mapToObj(line -> line % 2 == 0 ? "even" : "odd")
                .toList());
    }

    @Override
    public Map<String, Sequences> awkward(Terms terms) {
        double gap = Double.NaN;
        return Map.of(
                "empty", Sequences.parse(),
                "blank lines", classed(Sequences.parse("", "")),
                "one symbol", classed(Sequences.parse("a a a a", "a a a", "")),
                "single steps", classed(Sequences.parse("a", "b", "c", "a", "b", "c")),
                "missing symbols",
                        classed(Sequences.of(List.of(List.of("", "a", "b", "", "a"), List.of("b", "c", "a", "")))),
                "constant", classed(Sequences.of(Matrix.of(new double[40][2]), 20, 20)),
                "gaps", classed(Sequences.of(Matrix.column(1, gap, 2, 5, gap, 3, 4, 9), 4, 4)),
                "only gaps", classed(Sequences.of(Matrix.column(gap, gap), 1, 1)));
    }

    @Override
    public Object contents(Sequences data) {
        return Arrays.deepToString(
                data.hasSymbols()
                        ? new int[][] {data.symbols().codes()}
                        : data.rows().toArray());
    }

    @Override
    public Map<String, double[][]> outputs(Model model, Sequences data, Context context) {
        SequenceModel fitted = (SequenceModel) model;
        return Map.of(
                "score",
                new double[][] {fitted.score(data, context)},
                "probabilities",
                fitted.probabilities(data, context).toArray());
    }

    @Override
    public void checkResult(Fitted<?> fitted, Sequences data, Terms terms) {
        SequenceModel model = (SequenceModel) fitted.model();
        Table expected = model.apply(data, model.defaultOutput(), Context.defaults());
        assertThat(expected.rows()).isEqualTo(model.isPerStep(model.defaultOutput()) ? data.steps() : data.count());
        assertThat(Categories.of(fitted.result().columns().get(0)))
                .usingRecursiveComparison()
                .isEqualTo(Categories.of(expected.columns().get(0)));
    }

    @Override
    public void checkOneAtATime(Model model, Sequences data, Terms terms) {
        SequenceModel fitted = (SequenceModel) model;
        assertThat(fitted.score(data.select(7))[0]).isCloseTo(fitted.score(data)[7], within(1e-9));
    }

    /** A change of units shifts a log-density by a known amount. Symbols have no units, and only a spelling. */
    @Override
    public void checkScales(Estimator<Sequences, ?, ?> estimator, Terms terms) {
        if (!terms.declares("numbers")) {
            Sequences data = symbols(30);
            List<String> names = List.of("10", "10.0", "010", "1e1", "+10");
            Sequences respelt = classed(Sequences.of(
                    new Categories(names, data.symbols().codes()),
                    IntStream.range(0, 30).map(data::length).toArray()));
            assertThat(perStep(estimator, respelt)).isCloseTo(perStep(estimator, data), within(1e-3));
            return;
        }
        double usual = perStep(estimator, numbers(30, 1, 0));
        for (double[] units : new double[][] {{1e-9, 0}, {1e9, 0}, {1, 1e8}}) {
            assertThat(perStep(estimator, numbers(30, units[0], units[1])) + 2 * Math.log(units[0]))
                    .isCloseTo(usual, within(0.01));
        }
    }

    private static double perStep(Estimator<Sequences, ?, ?> estimator, Sequences data) {
        return Doubles.sum(((SequenceModel) estimator.fit(data)).score(data)) / data.steps();
    }
}
