package io.latent.spark;

import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Fits a {@link Preparation} to rows in parts. Categories and standard scaling come from all rows, and the rest from a sample. */
final class Preparing {
    /** Columns are named here, so there are none to ignore. */
    static final List<Option<?>> OPTIONS = Preparation.ALGORITHM.defaults().declared().stream()
            .filter(option -> !option.name().equals("ignore"))
            .toList();

    private static final int SAMPLE_CELLS = 1 << 21;
    private static final int FEWEST_ROWS = 1024;
    private static final int MOST_ROWS = 65_536;
    // No column with more than this can be categorical.
    private static final int MOST_LEVELS = 10_000;

    private Preparing() {}

    static Preparation of(Options options) {
        return Preparation.of(Stage.narrowed(options, Preparation.ALGORITHM.defaults()));
    }

    static List<String> columns(Options options) {
        return OptionType.NAMES.parser().apply(text(options, "columns"));
    }

    static List<String> categorical(Options options) {
        return OptionType.NAMES.parser().apply(text(options, "categorical"));
    }

    /** Returns whether these rows would come out as they went in. */
    static boolean leavesAsTheyAre(Options options, SlicedMatrix numbers) {
        return Double.isFinite(numbers.largestMagnitude())
                && text(options, "scale").equals("none")
                && categorical(options).isEmpty();
    }

    static boolean refusesGaps(Options options) {
        return text(options, "missing").equals("error");
    }

    private static String text(Options options, String name) {
        return options.texts().getOrDefault(name, "");
    }

    /** Takes the blocks, and their numbers as one matrix. */
    static PreparationModel fit(
            Options options, Packer packer, Parts<Packer.Block> blocks, SlicedMatrix numbers, Context context) {
        int size = Math.max(
                packer.texts().isEmpty() ? FEWEST_ROWS : MOST_LEVELS,
                Math.min(MOST_ROWS, SAMPLE_CELLS / Math.max(1, numbers.columns())));
        Slice sample = numbers.sample(size, options.random(), context);
        int rows = sample.matrix().rows();
        Table table = packer.table(
                new Packer.Block(sample, packer.texts().isEmpty() ? List.of() : levels(blocks, rows, context)));
        List<String> notes = rows == numbers.rows() || Double.isFinite(numbers.largestMagnitude())
                ? List.of()
                : List.of("Counts of missing cells are those of a sample of " + Words.count(rows, "row") + ".");
        PreparationModel model = packer.usingAll(of(options), numbers.columns())
                .fit(table.from(new Table.Origin(table.origin().places(), notes, false)), context);
        return text(options, "scale").equals("standard") && rows < numbers.rows() && !numbers.isSparse()
                ? standardising(model, numbers, !text(options, "missing").equals("drop"), context)
                : model;
    }

    /** Returns columns of so many rows, which hold every value that the text columns have in any block. */
    private static List<List<String>> levels(Parts<Packer.Block> blocks, int rows, Context context) {
        List<TreeSet<String>> levels = blocks.reduce(
                (block, local) -> block.texts().stream().map(TreeSet::new).toList(),
                (total, next) -> {
                    for (int column = 0; column < total.size(); column++) {
                        total.get(column).addAll(total.get(column).size() > MOST_LEVELS ? Set.of() : next.get(column));
                    }
                },
                context);
        return levels.stream()
                .map(List::copyOf)
                .map(values -> IntStream.range(0, rows)
                        .mapToObj(row -> values.get(values.size() - 1 - row % values.size()))
                        .toList())
                .toList();
    }

    private static PreparationModel standardising(
            PreparationModel model, SlicedMatrix numbers, boolean keepsGappedRows, Context context) {
        double[] origin = numbers.centralFrame(context).origin();
        Arrays.setAll(origin, column -> Double.isNaN(origin[column]) ? 0 : origin[column]);
        double[][] first =
                numbers.slices().sumRows((slice, local) -> moments(slice.matrix(), origin, keepsGappedRows), context);
        double[] means = new double[origin.length];
        Arrays.setAll(means, column -> origin[column] + first[1][column] / Math.max(1, first[0][column]));
        double[][] second =
                numbers.slices().sumRows((slice, local) -> moments(slice.matrix(), means, keepsGappedRows), context);
        double[] deviations = new double[origin.length];
        Arrays.setAll(
                deviations,
                column -> Doubles.unitOf(Math.sqrt(second[2][column] / Math.max(1, second[0][column])), means[column]));
        return model.standardising(means, deviations);
    }

    /** Returns each column's count of cells, and their sum and sum of squares about an origin. */
    private static double[][] moments(Matrix matrix, double[] origin, boolean keepsGappedRows) {
        double[][] sums = new double[3][origin.length];
        double[] cells = new double[origin.length];
        for (int row = 0; row < matrix.rows(); row++) {
            matrix.copyRow(row, cells);
            boolean kept = keepsGappedRows || !Double.isNaN(Doubles.sum(cells));
            for (int column = 0; kept && column < cells.length; column++) {
                double gap = cells[column] - origin[column];
                if (Double.isFinite(gap)) {
                    sums[0][column]++;
                    sums[1][column] += gap;
                    sums[2][column] += gap * gap;
                }
            }
        }
        return sums;
    }
}
