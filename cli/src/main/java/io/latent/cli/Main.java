package io.latent.cli;

import io.latent.model.AtomicFiles;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;

/** The entry point of {@code latent}. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        loadVectorModule();
        Runtime.getRuntime().addShutdownHook(new Thread(AtomicFiles::discardUnfinished));
        Terminal terminal = new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("latent.terminal"));
        System.exit(Cli.run(List.of(arguments), terminal));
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
