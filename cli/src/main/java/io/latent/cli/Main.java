package io.latent.cli;

import io.latent.model.internal.TemporaryFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;

/** The entry point of {@code latent}. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        loadVectorModule();
        HeadStart.begin(List.of(arguments));
        // Values are parsed as text, so picocli need not load the JDK's dates and databases.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        Terminal terminal = new Terminal(
                System.in,
                new StandardOutput(),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("latent.terminal"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // The command runs on for a moment after Ctrl-C, and would complain that its drafts are gone.
            terminal.silence();
            TemporaryFile.discardAll();
        }));
        Thread.setDefaultUncaughtExceptionHandler(Main::threadFailed);
        System.exit(Cli.run(List.of(arguments), terminal));
    }

    /** An idle or warming thread may be the first to find the heap full. Failed work reaches the command's own thread. */
    private static void threadFailed(Thread thread, Throwable thrown) {
        if (!thread.isDaemon()) {
            thrown.printStackTrace(System.err);
        }
    }

    /** Does what {@code --add-modules} would, without the warning that the flag prints on every run. */
    private static void loadVectorModule() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException | RuntimeException unavailable) {
            // The kernels then run in their scalar form, and say so.
        }
    }
}
