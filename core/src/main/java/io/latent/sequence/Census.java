package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.parallel.Context;
import io.latent.sequence.internal.SequenceParts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The sequences of one fit, in memory or in parts, with what is known of them as a whole.
 *
 * @param parts all of which number their symbols alike
 * @param symbols in order of first appearance; none if the steps are numbers
 */
record Census(Parts<SequenceParts.Part> parts, TableLayout layout, List<String> symbols, long steps, long observed) {
    // Enough for a start, which the first iterations on all steps then improve.
    private static final double SAMPLE_STEPS = 200_000;

    private record Survey(List<String> symbols, int columns, int steps, int observed) implements Serializable {
        static Survey of(Sequences part) {
            return new Survey(
                    part.hasSymbols() ? part.symbols().names() : List.of(),
                    part.hasSymbols() ? 0 : part.rows().columns(),
                    part.steps(),
                    part.observed());
        }
    }

    static Census of(Sequences whole) {
        whole.requireObserved();
        List<String> symbols = whole.hasSymbols() ? whole.symbols().names() : List.of();
        return new Census(
                Parts.of(new SequenceParts.Part(0, whole)), whole.layout(), symbols, whole.steps(), whole.observed());
    }

    static Census of(SequenceParts data, Context context) {
        List<Survey> surveys = data.parts().collect((part, local) -> Survey.of(part.sequences()), context);
        long observed = surveys.stream().mapToLong(Survey::observed).sum();
        Sequences.requireObserved(observed);
        if (surveys.stream().map(Survey::columns).distinct().count() > 1) {
            throw new InvalidInputException("the steps do not all have the same number of values");
        }
        Alphabet alphabet = new Alphabet(surveys.stream()
                .flatMap(survey -> survey.symbols.stream())
                .distinct()
                .toList());
        return new Census(
                data.parts()
                        .map(
                                (part, local) -> new SequenceParts.Part(
                                        part.id(), part.sequences().spelt(alphabet)),
                                context),
                data.layout(),
                alphabet.symbols(),
                surveys.stream().mapToLong(Survey::steps).sum(),
                observed);
    }

    /** Returns all the sequences if they are in memory or few, and otherwise a sample of whole ones. */
    Sequences sample(long seed, Context context) {
        if (parts.whole().isPresent()) {
            return parts.whole().get().sequences();
        }
        for (double share = SAMPLE_STEPS / (double) observed; ; share *= 2) {
            double chance = share;
            List<Sequences> pieces = parts.collect(
                    (part, local) -> {
                        SplittableRandom random = new SplittableRandom(seed + part.id());
                        return part.sequences()
                                .select(IntStream.range(0, part.sequences().count())
                                        .filter(sequence -> random.nextDouble() < chance)
                                        .toArray());
                    },
                    context);
            if (pieces.stream().anyMatch(piece -> piece.observed() > 0)) {
                return join(pieces);
            }
        }
    }

    private Sequences join(List<Sequences> pieces) {
        int[] lengths = pieces.stream()
                .flatMapToInt(piece -> IntStream.range(0, piece.count()).map(piece::length))
                .toArray();
        if (!symbols.isEmpty()) {
            int[] codes = pieces.stream()
                    .flatMapToInt(piece -> Arrays.stream(piece.symbols().codes()))
                    .toArray();
            return Sequences.of(new Categories(symbols, codes), lengths);
        }
        List<double[]> rows = new ArrayList<>();
        for (Sequences piece : pieces) {
            for (int step = 0; step < piece.steps(); step++) {
                rows.add(Doubles.scaled(
                        piece.isMissing(step) ? Double.NaN : 1, piece.rows().row(step)));
            }
        }
        return Sequences.of(Matrix.of(rows.toArray(new double[0][])), lengths);
    }
}
