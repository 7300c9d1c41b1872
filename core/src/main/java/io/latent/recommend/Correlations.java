package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.internal.Shortlist;
import io.latent.model.Options;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The similarities of one row of deviations with every row of a matrix, and the predictions that follow from them. */
final class Correlations {
    /** The neighbours behind one prediction: each adds its share of its deviation. */
    record Vote(int[] neighbors, double[] shares, double[] deviations) {
        double total() {
            return Doubles.dot(shares, deviations);
        }
    }

    private static final int SUMS = 4;

    private final Options options;
    private final SparseMatrix rows;
    private final SparseMatrix columns;
    private final @Nullable Kinship kinship;
    private final float[] squaredLengths;

    /** Takes a matrix of deviations, with a row for each possible neighbour, and its transpose. */
    Correlations(Options options, SparseMatrix rows, SparseMatrix columns, @Nullable Kinship kinship) {
        this.kinship = kinship;
        this.options = options;
        this.rows = rows;
        this.columns = columns;
        squaredLengths = new float[rows.rows()];
        for (int entry = 0; entry < columns.entries(); entry++) {
            squaredLengths[columns.index(entry)] += columns.value(entry) * columns.value(entry);
        }
    }

    History row(int row) {
        return new History(rows, row, row);
    }

    History column(int column) {
        return new History(columns, column, -1);
    }

    /** Returns a row's similarity with any other, which is 0 with itself. */
    IntToDoubleFunction of(History row) {
        float[] sums = new float[SUMS * rows.rows()];
        float length = 0;
        for (int place = 0; place < row.size(); place++) {
            addColumn(row.item(place), row.cell(place), sums);
            length += row.cell(place) * row.cell(place);
        }
        double squaredLength = length;
        boolean cosine = options.get(Neighbors.SIMILARITY) == Neighbors.Similarity.COSINE;
        int leastOverlap = options.get(Neighbors.MIN_OVERLAP);
        double shrinkage = options.get(Neighbors.SHRINKAGE);
        IntToDoubleFunction expected = kinship == null ? other -> 0 : kinship.of(row);
        return other -> {
            int at = SUMS * other;
            double overlap = sums[at];
            double squares = cosine ? squaredLength * squaredLengths[other] : (double) sums[at + 2] * sums[at + 3];
            if (overlap < leastOverlap || overlap + shrinkage == 0 || other == row.user()) {
                return 0;
            }
            double correlation = squares == 0 ? 0 : sums[at + 1] / Math.sqrt(squares);
            return (overlap * correlation + shrinkage * expected.applyAsDouble(other)) / (overlap + shrinkage);
        };
    }

    /** A row's overlap, products and two sums of squares lie side by side, in one line of the cache. */
    private void addColumn(int column, float own, float[] sums) {
        for (int entry = columns.start(column), end = columns.start(column + 1); entry < end; entry++) {
            int at = SUMS * columns.index(entry);
            float other = columns.value(entry);
            sums[at]++;
            sums[at + 1] += own * other;
            sums[at + 2] += own * own;
            sums[at + 3] += other * other;
        }
    }

    /** Chooses neighbours among the rows that have a deviation in one column. */
    Vote vote(IntToDoubleFunction similarities, History column) {
        Neighbors.Selection selection = options.get(Neighbors.SELECTION);
        int most = selection == Neighbors.Selection.ALL
                ? column.size()
                : Math.min(column.size(), options.get(Neighbors.K));
        Shortlist nearest = new Shortlist(Math.max(1, most));
        for (int place = 0; place < column.size(); place++) {
            double similarity = similarities.applyAsDouble(column.item(place));
            double strength = selection == Neighbors.Selection.RAW ? similarity : Math.abs(similarity);
            if (strength > 0) {
                nearest.offer((float) -strength, place);
            }
        }
        int count = nearest.cut();
        Vote vote = new Vote(new int[count], new double[count], new double[count]);
        for (int rank = 0; rank < count; rank++) {
            vote.neighbors[rank] = column.item(nearest.id(rank));
            vote.shares[rank] = similarities.applyAsDouble(vote.neighbors[rank]);
            vote.deviations[rank] = column.cell(nearest.id(rank));
        }
        double total = Doubles.sumOfMagnitudes(vote.shares) + options.get(Neighbors.DAMPING);
        return new Vote(vote.neighbors, Doubles.scaled(1 / total, vote.shares), vote.deviations);
    }
}
