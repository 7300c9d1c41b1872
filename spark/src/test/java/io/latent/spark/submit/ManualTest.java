package io.latent.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.model.Model;
import io.latent.prepare.PipelineModel;
import io.latent.spark.Cluster;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands and the Java of docs/spark.md, and checks what they write. */
@ExtendWith(Cluster.class)
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("latent.root"));
    private static final Path JAR = ROOT.resolve("spark/target/latent-spark-submit.jar");

    @TempDir
    static Path data;

    private record Outcome(int status, String printed) {}

    @BeforeAll
    static void writeRatings() {
        Cluster.spark()
                .range(0, 2000, 1, 2)
                .selectExpr("id % 100 AS user", "concat('0', pmod(hash(id), 60)) AS item", "id % 5 + 1 AS rating")
                .write()
                .parquet(data.resolve("ratings.parquet").toString());
    }

    /** Returns the page's blocks in one language, with their paths made absolute. */
    private static List<String> blocks(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("docs/spark.md")))
                .results()
                .map(block -> block.group(1).replace("data/", data + "/").replace("examples/", ROOT + "/examples/"))
                .toList();
    }

    private static Outcome run(String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter printer = new PrintWriter(text, true);
        return new Outcome(Main.run(Cluster::spark, printer, printer, arguments), text.toString());
    }

    /** Submits the jar to a Spark of its own, which has nothing of Latent's on its class path. */
    private static Outcome submit(List<String> arguments) throws IOException, InterruptedException {
        String spark = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.endsWith(".jar")
                        && !Path.of(entry).getFileName().toString().matches("(latent|ejml|picocli|jspecify).*"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--add-"))
                .forEach(command::add);
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", spark, "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(
                List.of("--master", "local[1]", "--conf", "spark.ui.enabled=false", "--conf", "spark.log.level=ERROR"));
        command.addAll(
                List.of("--conf", "spark.serializer=org.apache.spark.serializer.KryoSerializer", JAR.toString()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), printed);
    }

    private static Dataset<Row> csv(String name) {
        return Cluster.spark()
                .read()
                .option("header", true)
                .csv(data.resolve(name).toString());
    }

    @Test
    void theCommandsRunAndTheFirstThroughSparkSubmit() throws Exception {
        List<String> lines = blocks("sh").stream().flatMap(String::lines).toList();
        for (String line : lines) {
            List<String> arguments = Stream.of(line.split(" ", -1)).skip(2).toList();
            Outcome outcome = line.equals(lines.get(0)) ? submit(arguments) : run(arguments.toArray(String[]::new));
            assertThat(outcome.status).as("%s%n%s", line, outcome.printed).isZero();
        }
        assertThat(Models.load(data.resolve("penguins.latent"), PipelineModel.class)
                        .preparation()
                        .columns())
                .containsExactly("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g");
        // Every Gentoo that was measured is in one cluster, and no other bird is.
        List<Row> groups = csv("clusters.csv")
                .where("prediction IS NOT NULL")
                .groupBy("prediction")
                .agg(Map.of("species", "min", "*", "count"))
                .where("`min(species)` = 'Gentoo'")
                .collectAsList();
        assertThat(groups).singleElement().matches(row -> row.<Long>getAs("count(1)") == 123);
        assertThat(Cluster.spark()
                        .read()
                        .parquet(data.resolve("scored.parquet").toString())
                        .where("distance > 0")
                        .count())
                .isEqualTo(342);
        assertThat(csv("lists.csv").collectAsList())
                .hasSize(500)
                .allMatch(row -> row.<String>getAs("item").startsWith("0"));
    }

    @Test
    void theJavaRuns() throws Exception {
        Path source = Files.writeString(data.resolve("Manual.java"), """
                import io.latent.spark.*;
                import java.util.*;
                import org.apache.spark.sql.*;
                public class Manual { public static void run(SparkSession spark) throws Exception {
                """ + String.join("\n", blocks("java")) + "}}");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {data.toUri().toURL()})) {
            loader.loadClass("Manual").getMethod("run", SparkSession.class).invoke(null, Cluster.spark());
        }
        assertThat(Models.load(data.resolve("segments.latent"), Model.class).figures())
                .containsEntry("k", 3);
    }

    @Test
    void carriedTextIsKeptAndVectorsBecomeColumns() throws IOException {
        Path input = Files.writeString(
                data.resolve("in.csv"), "id,country,x,y\n007,NA,1,2\n008,\"a, \"\"b\"\"\",3,5\n009,,NA,NA\n");
        Outcome outcome = run("pca", input.toString(), "-k", "1", "--whiten", "-o", data + "/scores.csv");
        assertThat(outcome.printed).contains("Not used", "country");
        List<Row> rows = Cluster.spark()
                .read()
                .option("header", true)
                .option("escape", "\"")
                .csv(data + "/scores.csv")
                .collectAsList();
        assertThat(rows)
                .extracting(row -> row.getString(0) + " " + row.getString(1))
                .containsExactly("007 NA", "008 a, \"b\"", "009 null");
        assertThat(Double.parseDouble(rows.get(1).getAs("output1"))).isCloseTo(Math.sqrt(0.5), within(1e-6));
        assertThat(rows.get(2).<String>getAs("output1")).isNull();
    }

    @Test
    void aBadRequestIsNamedAndOverwritesNothing() throws IOException {
        String notes = Files.writeString(data.resolve("notes.csv"), "x\n1\n").toString();
        assertThat(List.of(
                        run("kmeans", notes, "-o", notes),
                        run("kmeans", notes, "--save", notes),
                        run("kmeans", notes, "-k", "none"),
                        run("kmeans", notes, "--clusters", "3"),
                        run("kmeans", data + "/absent.csv"),
                        run("apply", data + "/absent.latent", notes, "-o", data + "/unused")))
                .allMatch(outcome -> outcome.status == 2)
                .zipSatisfy(
                        List.of("is there already", "is not a model", "k must be", "--clusters", "no file", "no file"),
                        (outcome, cause) -> assertThat(outcome.printed).contains(cause));
        assertThat(Path.of(notes)).hasContent("x\n1\n");
    }

    @Test
    void theJarHasNoClassOutsideLatentsOwnPackages() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .contains("io/latent/shaded/ejml/data/DMatrixRMaj.class")
                    .allMatch(name -> name.startsWith("io/latent/"));
        }
    }
}
