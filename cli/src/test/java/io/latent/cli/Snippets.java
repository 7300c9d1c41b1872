package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles and runs the manual's Java. A snippet may use every public package, a matrix {@code data} and its {@code row}. */
final class Snippets {
    private static final String CLASS = """
            import java.nio.file.*;
            import java.util.*;
            import java.util.concurrent.atomic.*;
            %s
            public class Snippet {
                static Matrix data;
                static double[] row;

                public static void run(Path manualFolder) throws Exception {
                    data = Preparation.defaults()
                            .scale(Preparation.Scale.STANDARD)
                            .prepare(TableReader.defaults().read(Path.of(System.getProperty("latent.root"), "examples/penguins.csv")), Context.defaults())
                            .matrix();
                    row = data.row(0);
                    %s
                }
            }
            """;

    private Snippets() {}

    /** Runs a snippet as if the folder were the working directory. */
    static void run(String snippet, Path folder) throws IOException, ReflectiveOperationException {
        Map<Boolean, String> isImport = snippet.replace("Path.of(", "manualFolder.resolve(")
                .lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        Path classes = Files.createTempDirectory(folder, "snippet");
        Path source = Files.writeString(
                classes.resolve("Snippet.java"), CLASS.formatted(imports() + isImport.get(true), isImport.get(false)));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        String classPath = System.getProperty("java.class.path");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        complaints,
                        complaints,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        classPath,
                        source.toString());
        assertThat(status).as(complaints.toString(StandardCharsets.UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            loader.loadClass("Snippet").getMethod("run", Path.class).invoke(null, folder);
        }
    }

    private static String imports() throws IOException {
        Set<String> imports = new TreeSet<>();
        for (String module : List.of("core", "io", "report")) {
            Path sources = Shell.ROOT.resolve(module + "/src/main/java");
            try (Stream<Path> files = Files.walk(sources)) {
                files.filter(file -> file.endsWith("package-info.java"))
                        .map(file ->
                                sources.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
                        .forEach(name -> imports.add("import " + name + ".*;\n"));
            }
        }
        return String.join("", imports);
    }
}
