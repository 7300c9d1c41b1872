package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Memory;
import io.latent.kernels.Backend;
import io.latent.model.FitFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns whatever goes wrong into a message and an exit code. */
final class Cli {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int BAD_INPUT = 2;

    private Cli() {}

    static int run(List<String> arguments, Terminal terminal) {
        try {
            dispatch(arguments, terminal);
            terminal.flush();
            return SUCCESS;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError thrown) {
            Throwable cause = underlying(thrown);
            terminal.fail(message(cause), arguments.contains("--debug") ? thrown : null);
            boolean callersFault = cause instanceof InvalidInputException
                    || cause instanceof ParameterException
                    || cause instanceof InvalidPathException
                    || cause instanceof NoSuchFileException
                    || cause instanceof AccessDeniedException;
            return callersFault ? BAD_INPUT : FAILURE;
        }
    }

    private static void dispatch(List<String> arguments, Terminal terminal) throws IOException {
        if (arguments.isEmpty() || List.of("--help", "-h", "help").contains(arguments.get(0))) {
            if (arguments.size() > 1 && !arguments.get(1).startsWith("-")) {
                dispatch(
                        Stream.concat(arguments.stream().skip(1), Stream.of("--help"))
                                .toList(),
                        terminal);
            } else {
                Commands.overview("").forEach(terminal::print);
            }
            return;
        }
        if (arguments.get(0).equals("--version")) {
            String version =
                    Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
            terminal.print("latent " + version + ", Java " + Runtime.version() + ", kernels " + Backend.describe());
            return;
        }
        if (arguments.get(0).equals("--completion")) {
            Completion.script().lines().forEach(terminal::printExactly);
            return;
        }
        if (Commands.isGroup(arguments.get(0))
                && arguments.subList(1, arguments.size()).equals(List.of("--help"))) {
            Commands.overview(arguments.get(0) + " ").forEach(terminal::print);
            return;
        }
        Commands.Entry entry = Commands.find(arguments);
        Command command = entry.factory().get();
        Syntax syntax = Syntax.of(entry, command);
        Arguments parsed = syntax.parse(arguments.subList(entry.words(), arguments.size()));
        if (parsed.has("--help")) {
            syntax.help().forEach(terminal::print);
        } else {
            command.run(new Call(parsed, terminal));
        }
    }

    /** Returns the failure inside a wrapper. Memory can run out anywhere, even while a class is being set up. */
    private static @Nullable Throwable underlying(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return cause;
            }
        }
        return thrown instanceof UncheckedIOException unchecked ? unchecked.getCause() : thrown;
    }

    private static String message(@Nullable Throwable cause) {
        if (cause instanceof ParameterException wrong) {
            return wrong.getMessage() + ". See " + wrong.getCommandLine().getCommandName() + " --help";
        }
        if (cause instanceof NoSuchFileException absent) {
            return absent.getFile() + ": there is no such file";
        }
        if (cause instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission is denied";
        }
        if (cause instanceof OutOfMemoryError) {
            double limit = (double) Runtime.getRuntime().maxMemory();
            return "out of memory: the job needs more than the heap's limit of " + Memory.describe(limit) + ": "
                    + Memory.remedy(1.5 * limit);
        }
        boolean expected = cause instanceof InvalidInputException
                || cause instanceof InvalidPathException
                || cause instanceof FitFailedException
                || cause instanceof IOException;
        return expected && cause != null && cause.getMessage() != null
                ? cause.getMessage()
                : "a fault in Latent itself: " + cause + ". --debug shows where";
    }
}
