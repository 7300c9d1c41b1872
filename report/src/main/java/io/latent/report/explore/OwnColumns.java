package io.latent.report.explore;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The columns of a wide sparse table that one group fills far more often than the other rows do. No one of them need be
 * common in it: a topic is its vocabulary.
 *
 * @param names the most used first
 * @param inside their share of the group's entries
 * @param outside their share of the other rows' entries
 */
record OwnColumns(List<String> names, double inside, double outside) {
    private static final double TIMES_AS_OFTEN = 4;
    private static final int NAMED = 4;

    /** Takes rows of the prepared matrix, and returns nothing unless that is wide and sparse. */
    static Optional<OwnColumns> of(Survey survey, Space space, int[] members, int[] others) {
        if (!survey.isWideAndSparse() || !(space.prepared().matrix() instanceof SparseMatrix matrix)) {
            return Optional.empty();
        }
        double[] within = uses(matrix, members);
        double[] without = uses(matrix, others);
        int[] own = Arrays.stream(Doubles.order(Doubles.scaled(-1, within)))
                .filter(column -> within[column] > 1
                        && within[column] * others.length > TIMES_AS_OFTEN * without[column] * members.length)
                .toArray();
        List<String> names = Arrays.stream(own)
                .mapToObj(column -> survey.measures().get(column).name())
                .toList();
        return own.length == 0
                ? Optional.empty()
                : Optional.of(new OwnColumns(names, share(within, own), share(without, own)));
    }

    private static double[] uses(SparseMatrix matrix, int[] rows) {
        double[] uses = new double[matrix.columns()];
        for (int row : rows) {
            for (int entry = matrix.start(row); entry < matrix.start(row + 1); entry++) {
                uses[matrix.index(entry)] += matrix.value(entry) == 0 ? 0 : 1;
            }
        }
        return uses;
    }

    private static double share(double[] uses, int[] columns) {
        return Arrays.stream(columns).mapToDouble(column -> uses[column]).sum() / Math.max(1, Doubles.sum(uses));
    }

    String phrase() {
        return Words.percent(inside) + " of its entries lie in " + Words.count(names.size(), "column")
                + " that other rows seldom use (" + Words.percent(outside) + " of theirs), such as "
                + Words.list(names.subList(0, Math.min(NAMED, names.size())));
    }
}
