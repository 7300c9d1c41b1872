package io.latent.text;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.distance.internal.Shortlist;
import io.latent.distance.internal.UnitRows;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A vector for each word, compared by cosine. A word that is unknown as it is written is sought in lower case. Immutable. */
public final class WordVectors {
    private static final int QUERIES_AT_ONCE = 64;

    private final List<String> words;
    private final Map<String, Integer> rows = new HashMap<>();
    private final FloatMatrix matrix;
    private final Lazy<FloatMatrix> units;

    /** A word, and its cosine with what was asked for. */
    public record Match(String word, double similarity) {}

    private WordVectors(List<String> words, FloatMatrix matrix) {
        this.words = List.copyOf(words);
        this.matrix = matrix;
        for (int row = 0; row < words.size(); row++) {
            rows.putIfAbsent(words.get(row), row);
        }
        units = Lazy.of(() -> (FloatMatrix) UnitRows.of(matrix, Context.defaults()));
    }

    /** Takes a row for each word. Of a word that is there twice, the first counts. */
    public static WordVectors of(List<String> words, FloatMatrix matrix) {
        if (words.size() != matrix.rows() || words.isEmpty()) {
            throw InvalidInputException.of(
                    "there are %s and %s", Words.count(words.size(), "word"), Words.count(matrix.rows(), "vector"));
        }
        matrix.requireFinite(Context.defaults());
        return new WordVectors(words, matrix);
    }

    public List<String> words() {
        return words;
    }

    public FloatMatrix matrix() {
        return matrix;
    }

    /** Returns whether a word is there exactly as it is written. */
    public boolean contains(String word) {
        return rows.containsKey(word);
    }

    /** Returns a word's row, or -1. */
    public int indexOf(String word) {
        Integer row = rows.get(word);
        return row != null ? row : rows.getOrDefault(word.toLowerCase(Locale.ROOT), -1);
    }

    private int require(String word) {
        int row = indexOf(word);
        if (row < 0) {
            throw InvalidInputException.of(
                    "'%s' is not among the %s: it was absent from the text, or too rare in it",
                    word, Words.count(words.size(), "word"));
        }
        return row;
    }

    public double[] vector(String word) {
        return matrix.row(require(word));
    }

    public double similarity(String first, String second) {
        return Doubles.dot(Doubles.normalised(vector(first)), Doubles.normalised(vector(second)));
    }

    /** Returns the words most like one, the nearest first. */
    public List<Match> similar(String word, int count) {
        return similar(List.of(word), List.of(), count);
    }

    /** Returns the words nearest to a sum of unit vectors, such as king + woman - man, leaving out those in it. */
    public List<Match> similar(List<String> plus, List<String> minus, int count) {
        int[] terms = Stream.concat(plus.stream(), minus.stream())
                .mapToInt(this::require)
                .toArray();
        Shortlist nearest = nearest(
                        List.of(terms), plus.size(), Math.min(count, words.size()), words.size(), Context.defaults())
                .get(0);
        return IntStream.range(0, nearest.sort())
                .mapToObj(rank -> new Match(words.get(nearest.id(rank)), -nearest.score(rank)))
                .toList();
    }

    /** Answers many sums at once, among the first so many words. The first terms of each are added, and the rest taken off. */
    List<Shortlist> nearest(List<int[]> sums, int added, int count, int among, Context context) {
        FloatMatrix unit = units.get();
        List<Shortlist> answers =
                sums.stream().map(terms -> new Shortlist(count)).toList();
        Blocks.of(sums.size(), QUERIES_AT_ONCE).forEach(context, (first, end) -> {
            double[][] queries = sums.subList(first, end).stream()
                    .map(terms -> sum(unit, terms, added))
                    .toArray(double[][]::new);
            Panels panels = Panels.ofTransposed(Tiles.of(queries));
            for (int top = 0; top < among; top += Matrix.ALIGNMENT) {
                Tile cosines = Tiles.times(unit.tile(top, Math.min(among, top + Matrix.ALIGNMENT)), panels);
                for (int query = first; query < end; query++) {
                    offer(cosines, query - first, top, sums.get(query), answers.get(query));
                }
            }
        });
        return answers;
    }

    private static double[] sum(FloatMatrix unit, int[] terms, int added) {
        double[] sum = new double[unit.columns()];
        for (int i = 0; i < terms.length; i++) {
            Doubles.addScaled(i < added ? 1 : -1, unit.row(terms[i]), sum);
        }
        return Doubles.normalised(sum);
    }

    private static void offer(Tile cosines, int column, int firstRow, int[] terms, Shortlist nearest) {
        for (int row = 0; row < cosines.rows(); row++) {
            int word = firstRow + row;
            float score = -cosines.get(row, column);
            if (score < nearest.bound() && Arrays.stream(terms).noneMatch(term -> term == word)) {
                nearest.offer(score, word);
            }
        }
    }

    /** Returns a column of the words, and one for each dimension. */
    public Table toTable() {
        return Table.of(new TextColumn("word", words))
                .append(Table.of(matrix, Table.numbered("dimension", 1, matrix.columns())));
    }
}
