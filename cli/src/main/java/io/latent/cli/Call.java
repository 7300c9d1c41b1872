package io.latent.cli;

import io.latent.catalogue.Models;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.io.TableReader;
import io.latent.io.TableWriter;
import io.latent.model.Model;
import io.latent.model.ModelFile;
import io.latent.model.ModelState;
import io.latent.model.internal.AtomicFiles;
import io.latent.parallel.Context;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One run of a command: its arguments, its files, its clock and its terminal. */
final class Call {
    /** The name that stands for standard input or output. */
    static final String STANDARD = "-";

    private final Arguments arguments;
    private final Terminal terminal;
    private final Context context;
    private final Stopwatch stopwatch = new Stopwatch();
    private final FileGuard files = new FileGuard();
    private final List<String> written = new ArrayList<>();
    private boolean resultOnStandardOutput;

    /** Reads something from a file. */
    @FunctionalInterface
    interface Reading<T> {
        T from(Path path) throws IOException;
    }

    Call(Arguments arguments, Terminal terminal) {
        this.arguments = arguments;
        this.terminal = terminal;
        Context base = Context.defaults();
        base = base.threads(arguments.find(Syntax.THREADS).orElse(base.threads()));
        context = terminal.showsProgress() && !arguments.has("--quiet")
                ? base.onProgress(new ProgressLine(terminal))
                : base;
    }

    Arguments arguments() {
        return arguments;
    }

    Context context() {
        return context;
    }

    Terminal terminal() {
        return terminal;
    }

    /** Claims the file that an option names for writing, or refuses it. Do this before the work. */
    Optional<Path> claim(String flag) throws IOException {
        Optional<String> name = arguments.text(flag);
        return name.isEmpty() ? Optional.empty() : Optional.of(claim(Path.of(name.get())));
    }

    Path claim(Path path) throws IOException {
        if (path.toString().equals(STANDARD)) {
            throw new InvalidInputException("only a table can go to standard output: name a file");
        }
        for (String argument : arguments.positional()) {
            files.protect(argument);
        }
        files.claim(path);
        return path;
    }

    /** Claims a file for a table, which may also be standard output. */
    Optional<Path> claimTable(String flag) throws IOException {
        Optional<String> name = arguments.text(flag);
        if (name.isPresent() && name.get().equals(STANDARD)) {
            if (arguments.has("--json")) {
                throw InvalidInputException.of("--json and %s - would both write to standard output", flag);
            }
            resultOnStandardOutput = true;
            return Optional.of(Path.of(STANDARD));
        }
        Optional<Path> path = claim(flag);
        path.ifPresent(TableWriter::requireFormat);
        return path;
    }

    /** Reads a file, on the clock for reading. A complaint about it gets its name. */
    <T> T read(String name, Reading<T> reading) throws IOException {
        files.protect(name);
        return stopwatch.reading(() -> about(name, () -> reading.from(Path.of(name))));
    }

    /** Does work on a part of a file that is still being read, on the clock for computing. */
    void computing(Runnable work) {
        stopwatch.computing(work);
    }

    Table readTable(String name) throws IOException {
        return readTable(name, tableReader());
    }

    /** Returns a reader with the call's options, to which a command may add its columns of text. */
    TableReader tableReader() {
        return TableReader.of(arguments.fill(TableReader.OPTIONS));
    }

    Table readTable(String name, TableReader reader) throws IOException {
        return read(
                name,
                path -> name.equals(STANDARD) ? reader.read(terminal.input(), context) : reader.read(path, context));
    }

    /** Opens a file or standard input as text. Call it within {@link #read} or {@link #about}. */
    BufferedReader openText(String name) throws IOException {
        files.protect(name);
        return name.equals(STANDARD)
                ? tableReader().openText(terminal.input())
                : tableReader().openText(Path.of(name));
    }

    Model readModel(String name) throws IOException {
        return read(name, path -> Models.load(path, Model.class));
    }

    /** Does work on a file's contents. A complaint about them gets its name. */
    <T> T about(String name, Stopwatch.Work<T> work) throws IOException {
        String shown = name.equals(STANDARD) ? "standard input" : name;
        try {
            return work.run();
        } catch (InvalidInputException fault) {
            throw new InvalidInputException(shown + ": " + fault.getMessage(), fault);
        } catch (IOException fault) {
            // Its subclasses name the file themselves.
            if (fault.getClass() != IOException.class) {
                throw fault;
            }
            if (Files.isDirectory(Path.of(name))) {
                throw new InvalidInputException(shown + ": this is a folder, not a file", fault);
            }
            throw new IOException(shown + ": " + fault.getMessage(), fault);
        }
    }

    /** Writes a claimed file whole, on the clock for writing. */
    void write(Path path, AtomicFiles.Content content) throws IOException {
        writing(path, file -> AtomicFiles.write(file, content));
    }

    /** Writes a claimed file through a writer that makes it whole by itself. */
    void writing(Path path, AtomicFiles.FileContent writer) throws IOException {
        try {
            stopwatch.writing(() -> {
                writer.writeTo(path);
                return path;
            });
        } catch (IOException | RuntimeException failed) {
            // Some writers wrap the failure in an unchecked exception.
            Throwable cause = failed.getCause() instanceof IOException wrapped ? wrapped : failed;
            if (!(cause instanceof IOException) || path.toString().equals(STANDARD)) {
                throw failed;
            }
            throw new IOException(path + ": could not be written: " + cause.getMessage(), failed);
        }
        if (!path.toString().equals(STANDARD)) {
            written.add(path.toString());
        }
    }

    void writeModel(Path path, Model model) throws IOException {
        // Gathering the state may compute what a model had put off, which is not writing.
        ModelState state = model.state();
        write(path, out -> ModelFile.write(state, out));
    }

    void writeTable(Path path, Table table) throws IOException {
        boolean standard = path.toString().equals(STANDARD);
        writing(path, file -> {
            if (standard && terminal.printsToScreen()) {
                ByteArrayOutputStream csv = new ByteArrayOutputStream();
                TableWriter.write(table, csv, context);
                csv.toString(StandardCharsets.UTF_8).lines().forEach(terminal::print);
            } else if (standard) {
                TableWriter.write(table, terminal.output(), context);
            } else {
                TableWriter.write(table, file, context);
            }
        });
    }

    /** Writes a result that has a row for each row of the input: after the input's columns, where the format has names. */
    void writeResult(Path path, Table input, Table result) throws IOException {
        if (TableWriter.holdsNumbersAlone(path)) {
            writeTable(path, result);
            return;
        }
        // Written out, sparse columns would be nearly all zeros.
        List<Column> carried = new ArrayList<>(input.columns());
        carried.removeIf(column -> column instanceof NumberColumn numbers && numbers.matrix() instanceof SparseMatrix);
        writeTable(path, Table.of(carried).append(result));
    }

    /** Ends the command with its summary, as the call asks for it. */
    void finish(Summary summary) {
        if (arguments.has("--json")) {
            terminal.printExactly(summary.json(stopwatch.seconds()));
        } else if (!arguments.has("--quiet") && !resultOnStandardOutput) {
            summary.lines().forEach(terminal::print);
            if (!written.isEmpty()) {
                terminal.print("Wrote " + Words.list(written) + ".");
            }
        }
    }
}
