package io.latent.io;

import io.latent.data.Table;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads a table from a file as people save it: delimited text, xlsx, Parquet, JSON Lines, npy, Matrix Market, LIBSVM,
 * fvecs or IDX, gzipped or not. Immutable.
 *
 * <pre>{@code
 * Table table = TableReader.defaults().read(Path.of("customers.csv"));
 * }</pre>
 *
 * <p>What cannot be read gets an {@link io.latent.data.InvalidInputException} with the place and the cause. A column
 * that is meant as numbers but has a stray word, or a decimal mark in doubt, comes back as text with a
 * {@linkplain io.latent.data.TextColumn#fault fault}, which is raised as soon as its numbers are asked for.
 * {@link Table#place} gives the line of a row.
 */
public final class TableReader {
    /** Whether the first row of a table names its columns. */
    public enum Header {
        AUTO,
        YES,
        NO
    }

    /** The mark before the decimals of numbers in text. */
    public enum Decimal {
        AUTO,
        POINT,
        COMMA
    }

    /** The encoding of text that has no byte-order mark. A command that reads only raw text may take this alone. */
    public static final Option<String> ENCODING = Option.of("encoding", OptionType.TEXT, "Encoding of the input's text")
            .where(Charset::isSupported, "the name of an encoding, such as windows-1252")
            .byDefault("utf-8");

    static final Option<Format> FORMAT =
            Option.of("input-format", OptionType.choice(Format.class), "Format of the input");
    public static final Option<Separator> SEPARATOR = Option.of("separator", separators(), "What lies between cells");
    static final Option<Decimal> DECIMAL = Option.choice("decimal", Decimal.AUTO, "The decimal mark");
    static final Option<Header> HEADER = Option.choice("header", Header.AUTO, "Whether a row names the columns");
    static final Option<Integer> SKIP =
            Option.integer("skip", 0, "Lines to skip at the top of the input").byDefault(0);
    static final Option<List<String>> NA = Option.names("na", "More spellings of a missing number");
    static final Option<String> SHEET = Option.of("sheet", OptionType.TEXT, "Sheet of a workbook, by name or from 1");

    /** The reader's options, which every command that reads a table takes. */
    public static final Options OPTIONS =
            Options.of("reading", List.of(FORMAT, ENCODING, SEPARATOR, DECIMAL, HEADER, SKIP, NA, SHEET));

    private static final long BLOCK_BYTES = 16 << 20;

    private final ReadSettings settings;

    private TableReader(ReadSettings settings) {
        this.settings = settings;
    }

    private static OptionType<Separator> separators() {
        OptionType<Separator> words = OptionType.choice(Separator.class);
        return new OptionType<>(words.label(), words.expectation(), Separator::parse, words.formatter(), words.valid());
    }

    public static TableReader defaults() {
        return of(OPTIONS);
    }

    /** Takes values for {@link #OPTIONS}. */
    public static TableReader of(Options options) {
        return new TableReader(new ReadSettings(options, Set.of(), Set.of()));
    }

    public TableReader inputFormat(Format format) {
        return with(FORMAT, format);
    }

    public TableReader encoding(Charset charset) {
        return with(ENCODING, charset.name());
    }

    public TableReader separator(Separator separator) {
        return with(SEPARATOR, separator);
    }

    public TableReader decimal(Decimal mark) {
        return with(DECIMAL, mark);
    }

    public TableReader header(Header header) {
        return with(HEADER, header);
    }

    /** Skips lines of text, or rows of a sheet, before looking for the table. */
    public TableReader skip(int lines) {
        return with(SKIP, lines);
    }

    /** Counts these cells as missing in a column of numbers, as well as NA and its usual spellings. */
    public TableReader na(String... spellings) {
        return with(NA, List.of(spellings));
    }

    /** Chooses a workbook's sheet by its name, or by its number from 1. */
    public TableReader sheet(String sheet) {
        return with(SHEET, sheet);
    }

    /** Also keeps these columns as exact text, so that 7, 07 and 7.0 differ. Letter case and absent names are ignored. */
    public TableReader textColumns(String... names) {
        Set<String> all = new HashSet<>(settings.textNames());
        Arrays.stream(names).forEach(name -> all.add(name.toLowerCase(Locale.ROOT)));
        return new TableReader(new ReadSettings(settings.options(), all, settings.textPositions()));
    }

    /** Also keeps the columns at these positions, from 0, as exact text. */
    public TableReader textColumnsAt(int... positions) {
        Set<Integer> all = new HashSet<>(settings.textPositions());
        Arrays.stream(positions).forEach(all::add);
        return new TableReader(new ReadSettings(settings.options(), settings.textNames(), all));
    }

    private <T> TableReader with(Option<T> option, T value) {
        return new TableReader(new ReadSettings(
                settings.options().with(option, value), settings.textNames(), settings.textPositions()));
    }

    /** Reads a file, or a folder of Parquet files. */
    public Table read(Path path) throws IOException {
        return read(path, Context.defaults());
    }

    public Table read(Path path, Context context) throws IOException {
        try (Input input = Input.of(path, settings)) {
            return input.read(context);
        }
    }

    /** Reads a stream in any format that its first bytes show, and leaves it open. */
    public Table read(InputStream in, Context context) throws IOException {
        try (Input input = Input.of(in, settings)) {
            return input.read(context);
        }
    }

    /**
     * Passes on a file's rows in order, as tables from about 16 MB of it each, so that it need not fit in memory. That
     * holds for delimited text, npy, fvecs and IDX; another format comes as one block. Every block has the same column
     * names and at least one row. A column's type is judged within each block.
     */
    public void forEachBlock(Path path, Context context, Consumer<Table> action) throws IOException {
        try (Input input = Input.of(path, settings)) {
            input.forEachBlock(BLOCK_BYTES, context, action);
        }
    }

    /** Passes on a stream's rows a block at a time, and leaves it open. */
    public void forEachBlock(InputStream in, Context context, Consumer<Table> action) throws IOException {
        try (Input input = Input.of(in, settings)) {
            input.forEachBlock(BLOCK_BYTES, context, action);
        }
    }

    /** Opens a file as text: unpacked, without its byte-order mark, and refusing bad bytes with their line. */
    public BufferedReader openText(Path path) throws IOException {
        return openText(Input.open(path));
    }

    /** Opens a stream as text. Closing the text closes the stream. */
    public BufferedReader openText(InputStream in) throws IOException {
        return DecodedText.Encoded.of(Gzip.unpacked(in), settings.charset()).text();
    }
}
