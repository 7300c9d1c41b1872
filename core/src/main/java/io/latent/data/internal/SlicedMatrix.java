package io.latent.data.internal;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Weighted rows that lie in {@link Parts}, with what is known of them as a whole. Rows are numbered across the slices, so
 * that a sample or a {@link Frame} is the one that the same rows would give as a single matrix.
 */
public final class SlicedMatrix {
    private final Parts<Slice> slices;
    private final List<Survey> surveys;
    private final int rows;

    /** What one slice holds. */
    private record Survey(
            long id, int rows, int columns, boolean sparse, double magnitude, double weight, boolean allCount)
            implements Serializable {
        static Survey of(Slice slice, Context context) {
            Matrix matrix = slice.matrix();
            double[] weights = slice.given();
            return new Survey(
                    slice.id(),
                    matrix.rows(),
                    matrix.columns(),
                    matrix instanceof SparseMatrix,
                    matrix.largestMagnitude(context),
                    weights == null ? matrix.rows() : Doubles.sum(weights),
                    weights == null || arePositive(weights));
        }

        private static boolean arePositive(double[] weights) {
            for (double weight : weights) {
                if (weight == 0) {
                    return false;
                }
            }
            return true;
        }
    }

    /** The rows that one slice gave to a selection, and their places in it. */
    private record Picked(int[] places, Slice rows) implements Serializable {}

    private SlicedMatrix(Parts<Slice> slices, List<Survey> surveys) {
        this.slices = slices;
        this.surveys = surveys;
        long count = 0;
        for (Survey survey : surveys) {
            count += survey.rows;
            if (survey.columns != columns()) {
                throw InvalidInputException.of("some rows have %d values, and others %d", columns(), survey.columns);
            }
        }
        if (count > Integer.MAX_VALUE) {
            throw InvalidInputException.of("a fit takes at most %,d rows, not %,d", Integer.MAX_VALUE, count);
        }
        rows = (int) count;
    }

    /** Takes a matrix in memory as the only slice. */
    public static SlicedMatrix of(Matrix whole, Context context) {
        return of(Parts.of(new Slice(0, whole, null)), context);
    }

    /** Takes a matrix in memory, with a weight for each row, as the only slice. */
    public static SlicedMatrix of(Matrix whole, double[] weights, Context context) {
        return of(Parts.of(new Slice(0, whole, weights)), context);
    }

    /** Surveys slices in one pass. If any is sparse, all are taken so. */
    public static SlicedMatrix of(Parts<Slice> slices, Context context) {
        SlicedMatrix found = new SlicedMatrix(slices, slices.collect(Survey::of, context));
        for (Survey survey : found.surveys) {
            if (survey.sparse != found.isSparse()) {
                return found.map(
                        (slice, local) -> slice.matrix() instanceof SparseMatrix
                                ? slice
                                : slice.with(SparseMatrix.copyOf(slice.matrix())),
                        context);
            }
        }
        return found;
    }

    public Parts<Slice> slices() {
        return slices;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return surveys.get(0).columns;
    }

    public boolean isSparse() {
        return surveys.get(0).sparse;
    }

    /** Returns the largest absolute value, or NaN if a cell is missing. */
    public double largestMagnitude() {
        double largest = 0;
        for (Survey survey : surveys) {
            largest = Math.max(largest, survey.magnitude);
        }
        return largest;
    }

    public double totalWeight() {
        double total = 0;
        for (Survey survey : surveys) {
            total += survey.weight;
        }
        return total;
    }

    /** Returns the rows with each slice changed by a step. */
    public SlicedMatrix map(Parts.Step<Slice, Slice> step, Context context) {
        return of(slices.map(step, context), context);
    }

    /** Returns the rows that have any weight. A slice may be left empty. */
    public SlicedMatrix counted(Context context) {
        for (Survey survey : surveys) {
            if (!survey.allCount) {
                return map((slice, local) -> slice.counted(), context);
            }
        }
        return this;
    }

    /** Returns the frame that {@link Frame#of} gives for these rows. */
    public Frame frame(Context context) {
        return around(Frame.of(originSample(context), context).origin());
    }

    /** Returns the frame that {@link Frame#central} gives for these rows. */
    public Frame centralFrame(Context context) {
        return around(Frame.central(originSample(context), context).origin());
    }

    /** Returns the frame with this origin, and the scale that suits these rows. */
    public Frame around(double[] origin) {
        return Frame.around(origin, largestMagnitude());
    }

    private Matrix originSample(Context context) {
        return select(Sampling.evenly(rows, Frame.ORIGIN_SAMPLE), context);
    }

    /** Brings the given rows to this machine, in the given order. */
    public Matrix select(int[] picks, Context context) {
        return gather(picks, context).matrix();
    }

    /** Brings a uniform sample to this machine, with its weights. */
    public Slice sample(int count, SplittableRandom random, Context context) {
        return gather(Sampling.uniformly(rows, count, random), context);
    }

    private Slice gather(int[] picks, Context context) {
        Optional<Slice> whole = slices.whole();
        if (whole.isPresent()) {
            return whole.get().select(picks);
        }
        Map<Long, Integer> firstRows = new HashMap<>();
        int first = 0;
        for (Survey survey : surveys) {
            firstRows.put(survey.id, first);
            first += survey.rows;
        }
        List<Picked> pieces = slices.collect(
                (slice, local) -> pick(slice, Objects.requireNonNull(firstRows.get(slice.id())), picks), context);
        double[] weights = new double[picks.length];
        for (Picked piece : pieces) {
            double[] own = piece.rows.weights();
            for (int row = 0; row < own.length; row++) {
                weights[piece.places[row]] = own[row];
            }
        }
        return new Slice(0, join(pieces, picks.length), weights);
    }

    private static Picked pick(Slice slice, int first, int[] picks) {
        int[] places = IntStream.range(0, picks.length)
                .filter(place -> picks[place] >= first
                        && picks[place] - first < slice.matrix().rows())
                .toArray();
        return new Picked(
                places,
                slice.select(
                        Arrays.stream(places).map(place -> picks[place] - first).toArray()));
    }

    private Matrix join(List<Picked> pieces, int count) {
        if (isSparse()) {
            SparseMatrix.Builder joined = SparseMatrix.builder();
            for (Picked piece : pieces) {
                SparseMatrix sparse = (SparseMatrix) piece.rows.matrix();
                for (int row = 0; row < sparse.rows(); row++) {
                    for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
                        joined.add(piece.places[row], sparse.index(entry), sparse.value(entry));
                    }
                }
            }
            return joined.build(count, columns());
        }
        DenseMatrix joined = pieces.stream().allMatch(piece -> piece.rows.matrix() instanceof FloatMatrix)
                ? FloatMatrix.zeros(count, columns())
                : DoubleMatrix.zeros(count, columns());
        for (Picked piece : pieces) {
            for (int row = 0; row < piece.places.length; row++) {
                joined.setRow(piece.places[row], piece.rows.matrix().row(row));
            }
        }
        return joined;
    }
}
