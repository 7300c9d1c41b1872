package io.latent.search;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.distance.Metric;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Rows that can be searched. A row's number is its place, from 0, in the order that rows were given, and its id is that
 * number unless it was given another. What it predicts for a row is the nearest list.
 *
 * <pre>{@code
 * IndexModel index = Index.of(Metric.COSINE).fit(vectors).withIds(names);
 * Searcher searcher = index.searcher(10).recall(0.99);
 * List<Hits.Hit> nearest = searcher.search(query);
 * }</pre>
 */
public final class IndexModel extends MatrixModel implements Predictor {
    private static final int CALIBRATED_DEPTH = 100;
    private static final int USUAL_HITS = 10;
    // With a given number of lists, so many candidates a hit that the lists alone decide the recall.
    private static final int CANDIDATES_PER_HIT = 10;

    private final InvertedFile file;
    private final RowNames names;
    private final Calibration calibration;
    private final Probe probe;

    private IndexModel(Options options, InvertedFile file, RowNames names, Calibration calibration) {
        super(options, FitReport.solved(List.of()));
        this.file = file;
        this.names = names;
        this.calibration = calibration;
        probe = new Probe(file, null);
    }

    static IndexModel calibrated(Options options, InvertedFile file, RowNames names, Context context) {
        return new IndexModel(options, file, names, Calibration.of(file, CALIBRATED_DEPTH, options.random(), context));
    }

    /** Returns the number of rows. */
    public int size() {
        return file.rows();
    }

    public Metric metric() {
        return file.space().metric();
    }

    /** Returns every row's id. */
    public List<String> ids() {
        return IntStream.range(0, size()).mapToObj(names::id).toList();
    }

    /** Returns the same index, with a distinct id for each row. */
    public IndexModel withIds(List<String> ids) {
        return new IndexModel(options(), file, new RowNames(names.numbers(), names.next(), ids), calibration);
    }

    /** Returns the same index with other row numbers, such as their places in a table that had more rows. */
    public IndexModel withRowNumbers(int[] numbers, int nextNumber) {
        boolean rising = numbers.length == size()
                && numbers[0] >= 0
                && numbers[numbers.length - 1] < nextNumber
                && IntStream.range(1, size()).allMatch(row -> numbers[row - 1] < numbers[row]);
        if (!rising) {
            throw InvalidInputException.of(
                    "the index needs %d rising row numbers, from 0 and under %d", size(), nextNumber);
        }
        return new IndexModel(options(), file, new RowNames(numbers.clone(), nextNumber, names.ids()), calibration);
    }

    /** Returns a search for each query's n nearest rows. Keep it for many queries. */
    public Searcher searcher(int n) {
        if (n < 1) {
            throw InvalidInputException.of("n must be a whole number, 1 or more, not %d", n);
        }
        return new Searcher(this, n, options(), null, probe);
    }

    /**
     * Returns an index that also has the given rows, each in its nearest list. Nothing is trained again, but the rows are
     * copied and the recall is calibrated again, so add many at a time.
     *
     * @param ids one for each new row if the index has ids, and otherwise none
     */
    public IndexModel adding(Matrix rows, List<String> ids, Context context) {
        file.space().requireUsable(rows, context);
        RowNames longer = names.append(rows.rows(), ids);
        return calibrated(
                options(), file.refilled(stacked(file.space().rows(), rows, context), context), longer, context);
    }

    private static Matrix stacked(Matrix top, Matrix bottom, Context context) {
        int rows = top.rows() + bottom.rows();
        // Widening float32 rows for the sake of a few new ones would double the index.
        DenseMatrix all = top instanceof DoubleMatrix
                ? DoubleMatrix.zeros(rows, top.columns(), context)
                : FloatMatrix.zeros(rows, top.columns(), context);
        Blocks.of(rows, Matrix.ALIGNMENT).forEach(context, () -> new double[top.columns()], (cells, from, to) -> {
            for (int row = from; row < to; row++) {
                (row < top.rows() ? top : bottom).copyRow(row < top.rows() ? row : row - top.rows(), cells);
                all.setRow(row, cells);
            }
        });
        return all;
    }

    /** Returns an index without the rows whose ids pass a test, at the same cost as {@link #adding}. */
    public IndexModel removing(Predicate<String> id, Context context) {
        int[] kept = IntStream.range(0, size())
                .filter(row -> !id.test(names.id(row)))
                .toArray();
        if (kept.length == 0) {
            throw new InvalidInputException("no row would be left in the index");
        }

        return calibrated(
                options(), file.refilled(file.space().rows().select(kept), context), names.select(kept), context);
    }

    InvertedFile file() {
        return file;
    }

    RowNames names() {
        return names;
    }

    /** Returns the effort for n hits, under this index's options or a search's own. */
    Effort effort(int n, Options settings, Context context) {
        Optional<Integer> probes = settings.find(Index.PROBES);
        if (probes.isPresent()) {
            return new Effort(
                    Math.min(probes.get(), file.lists()),
                    0,
                    file.isLossy() ? (int) Math.min(size(), (long) CANDIDATES_PER_HIT * n) : n);
        }
        double recall = settings.get(Index.RECALL);
        if (recall == 1 || n > size() / 4) {
            return new Effort(1, size(), n);
        }
        Calibration deepEnough = n <= CALIBRATED_DEPTH
                ? calibration
                : Calibration.of(file, n, options().random(), context);
        return deepEnough.effortFor(file, n, recall);
    }

    @Override
    public int columns() {
        return file.space().rows().columns();
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        file.space().requireUsable(data, context);
        int[] lists = new int[data.rows()];
        probe.run(data, new Effort(1, 0, 1), context, (query, route, candidates) -> lists[query] = route[0]);
        return lists;
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    protected String resultName(Output output) {
        return "list";
    }

    /** Returns about how many rows a search for ten hits scans. */
    private long usualScan() {
        Effort effort = effort(USUAL_HITS, options(), Context.defaults());
        return Math.max(effort.rows(), (long) effort.lists() * size() / file.lists());
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("size", size());
        figures.put("lists", file.lists());
        figures.put("scanned_columns", Math.min(columns(), file.sketch().width()));
        figures.put("scanned_rows_for_10", usualScan());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        Frame frame = file.space().frame();
        state.put("rows", file.space().rows())
                .put("centres", Matrix.of(file.means()))
                .put("lists", file.labels())
                .put("numbers", names.numbers())
                .put("ids", names.ids());
        state.put("counts", new int[] {names.next(), calibration.depth()}).put("usual-scan", new long[] {usualScan()});
        state.put("origin", frame.origin()).put("scale", frame.scale());
        state.put("rows-before", calibration.rowsBefore()).put("ranks", calibration.ranks());
        if (file.sketch().shortens()) {
            state.put("mean-and-axes", Matrix.of(file.sketch().meanAndAxes()));
        }
    }

    static IndexModel read(Options options, ModelState state) {
        Context context = Context.defaults();
        Matrix rows = state.matrix("rows", Matrix.class, ModelState.ANY, ModelState.ANY);
        int[] counts = state.indices("counts", 2, Integer.MAX_VALUE);
        // The scale is a power of two, which data of this magnitude is given again.
        double scale = state.number("scale");
        Frame frame = Frame.around(state.doubles("origin", rows.columns()), 0x1p10 / scale);
        state.require(rows.rows() > 0 && counts[1] < rows.rows(), "its counts do not agree");
        SearchSpace space = new SearchSpace(rows, options.get(Index.METRIC), frame, context);
        Sketch sketch = new Sketch(
                space.width(),
                state.has("mean-and-axes")
                        ? state.rows("mean-and-axes", ModelState.ANY, space.width())
                        : new double[0][]);
        double[][] means = state.rows("centres", ModelState.ANY, sketch.width());
        InvertedFile file =
                new InvertedFile(space, sketch, means, state.indices("lists", rows.rows(), means.length), context);
        RowNames names = new RowNames(
                state.indices("numbers", rows.rows(), counts[0]), counts[0], state.strings("ids", ModelState.ANY));
        int[] rowsBefore = state.indices("rows-before", ModelState.ANY, rows.rows() + 1);
        return new IndexModel(
                options, file, names, new Calibration(counts[1], rowsBefore, state.ints("ranks", rowsBefore.length)));
    }
}
