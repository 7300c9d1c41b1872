package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process meets signals, full disks, closed pipes and small heaps. Nothing may be lost or half-written. */
@EnabledOnOs(OS.LINUX)
@Timeout(300)
class StressTest {
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        shell.write("old.csv", "old");
        shell.run("gmm examples/digits.csv -k 1 --save @model").succeeded();
    }

    /** Starts a bash script in the folder. In it, $LATENT runs the command line and $DIGITS is a table. */
    private Process start(String javaOptions, String script) throws IOException {
        ProcessBuilder bash = new ProcessBuilder("bash", "-o", "pipefail", "-c", script);
        bash.environment().put("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"));
        bash.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        bash.environment()
                .put("DIGITS", Shell.ROOT.resolve("examples/digits.csv").toString());
        String java = "java -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Dlatent.kernels=scalar -Djava.io.tmpdir=. ";
        bash.environment().put("LATENT", java + javaOptions + " " + Main.class.getName());
        return bash.directory(shell.folder().toFile()).start();
    }

    private static Shell.Outcome outcome(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Shell.Outcome(process.waitFor(), out, err);
    }

    private Shell.Outcome stopOnceADraftExists(String signal, String script) throws IOException, InterruptedException {
        Process process = start("", script);
        while (process.isAlive() && draft().isEmpty()) {
            Thread.sleep(2);
        }
        outcome(start("", "kill -" + signal + " " + process.pid())).succeeded();
        process.waitFor();
        return outcome(process);
    }

    private Optional<Path> draft() throws IOException {
        return shell.files().stream()
                .filter(name -> name.endsWith(".part"))
                .findAny()
                .map(shell::file);
    }

    private void assertNothingChanged() throws IOException {
        assertThat(shell.files()).containsExactly("model", "old.csv");
        assertThat(shell.file("old.csv")).hasContent("old");
    }

    @Test
    void aKilledWriteLeavesTheOldFileAndItsDraftGoesADayLater() throws Exception {
        assertThat(stopOnceADraftExists("KILL", "exec $LATENT sample model -n 50000 -o old.csv")
                        .status())
                .isEqualTo(128 + 9);
        Path draft = draft().orElseThrow();
        shell.run("gmm examples/digits.csv -k 1 --save @model").succeeded();
        assertThat(draft).as("a draft that another process might be writing").exists();
        Files.setLastModifiedTime(draft, FileTime.from(Instant.now().minus(Duration.ofHours(25))));
        shell.run("gmm examples/digits.csv -k 1 --save @model").succeeded();
        assertNothingChanged();
    }

    /** Java treats this signal as it does Ctrl-C, which a build that runs in the background would ignore. */
    @Test
    void anInterruptedWriteLeavesNothingAndSaysNothing() throws Exception {
        assertThat(stopOnceADraftExists("TERM", "exec $LATENT sample model -n 50000 -o old.csv"))
                .isEqualTo(new Shell.Outcome(128 + 15, "", ""));
        assertNothingChanged();
    }

    @Test
    void anInterruptedReadLeavesNoCopyOfTheInput() throws Exception {
        shell.run("sample @model -n 5000 -o @rows.npy").succeeded();
        String stalls = "exec 3<&0; exec $LATENT pca - < <(exec 2>&-; cat rows.npy; read -r <&3)";
        assertThat(stopOnceADraftExists("TERM", stalls).status()).isEqualTo(128 + 15);
        assertThat(shell.files()).containsExactly("model", "old.csv", "rows.npy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-o old.csv", "--save old.csv", "-o new.xlsx", "-o new.npy", "--report new.html"})
    void aFullDiskKeepsTheOldFile(String output) throws Exception {
        Shell.Outcome outcome = outcome(start("", "ulimit -f 4; $LATENT pca \"$DIGITS\" " + output));
        assertThat(outcome.err()).hasLineCount(1).contains(output.split(" ", -1)[1] + ": could not be written");
        assertThat(outcome.status()).isEqualTo(Cli.FAILURE);
        assertNothingChanged();
    }

    @Test
    void aFullTemporaryFolderIsNamed() throws Exception {
        assertThat(outcome(start("", "ulimit -f 4; $LATENT sample model -n 5 -o new.parquet"))
                        .err())
                .hasLineCount(1)
                .contains("new.parquet", "java.io.tmpdir");
        shell.run("sample @model -n 500 -o @rows.npy").succeeded();
        assertThat(outcome(start("", "ulimit -f 4; $LATENT pca - <rows.npy")).err())
                .hasLineCount(1)
                .contains("standard input: it could not be copied to .");
    }

    @Test
    void aFullStandardOutputIsAnError() throws Exception {
        Shell.Outcome outcome = outcome(start("", "$LATENT sample model -n 5 -o - >/dev/full"));
        assertThat(outcome.err()).hasLineCount(1).startsWith("latent: standard output could not be written");
        assertThat(outcome.status()).isEqualTo(Cli.FAILURE);
    }

    @Test
    void aClosedPipeIsNoErrorAndTheModelIsStillSaved() throws Exception {
        assertThat(outcome(start("", "$LATENT pca \"$DIGITS\" -o - --save saved | head -n 1"))
                        .succeeded())
                .hasLineCount(1);
        assertThat(shell.run("inspect @saved").succeeded()).startsWith("pca");
    }

    @Test
    void aReadOnlyFolderIsRefusedBeforeTheFit() throws Exception {
        // Without its capabilities, root obeys permissions as any user does.
        String unprivileged = "$([[ $EUID == 0 ]] && echo setpriv --bounding-set=-all --inh-caps=-all) ";
        outcome(start(
                        "",
                        "chmod a-w .; trap 'chmod u+w .' EXIT; " + unprivileged
                                + "$LATENT kmeans \"$DIGITS\" -k 9999 -o old.csv"))
                .refused("old.csv", "no permission");
        assertNothingChanged();
    }

    @Test
    void aNeedThatIsKnownIsRefusedWithTheFigureAndTheSetting() throws Exception {
        outcome(start("-Xmx32m", "$LATENT sample model -n 10000000 -o old.csv"))
                .refused("needs", " GB of memory", "JAVA_OPTS", "-Xmx");
        assertNothingChanged();
    }

    @Test
    void aHeapThatRunsOutGetsOneLineWithTheSetting() throws Exception {
        Shell.Outcome outcome = outcome(start("-Xmx12m", "yes 1,2,a | head -n 9000000 | $LATENT kmeans - -o old.csv"));
        assertThat(outcome.err()).hasLineCount(1).contains("memory", "JAVA_OPTS", "-Xmx1g");
        assertNothingChanged();
    }

    @Test
    void aLargeMatrixTakesLittleMoreThanItsCellsUnderTheUsualCollector() throws Exception {
        // 537 MB of cells. In blocks of 8 MB, each would spill into a second region and take 16.
        String heap = "-XX:+UseG1GC -XX:G1HeapRegionSize=8m -Xmx900m";
        outcome(start(heap, zeros("<f4", 4, 1 << 20) + "$LATENT kmeans zeros.npy --columns column1 -k 1"))
                .succeeded();
    }

    @Test
    @EnabledIfSystemProperty(named = "large", matches = "true", disabledReason = "it takes 10 GB: -Dlarge runs it")
    void theLastOfMoreThan2To31CellsCounts() throws Exception {
        int rows = (1 << 24) + 5;
        String lastCell = "truncate -s -1 zeros.npy; printf '\\x07' >>zeros.npy; ";
        outcome(start(
                        "-XX:TieredStopAtLevel=4 -Xmx10g",
                        zeros("|u1", 1, rows) + lastCell + "$LATENT pca zeros.npy -k 1 -o scores.npy"))
                .succeeded();
        assertThat(shell.table("scores.npy").toMatrix().get(rows - 1, 0)).isCloseTo(7, within(1e-3));
    }

    /** Returns a script that writes zeros.npy, of 128 columns, as a file that takes no room on the disk. */
    private static String zeros(String type, long cellBytes, int rows) {
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + rows + ", 128), }";
        return "printf '\\x93NUMPY\\x01\\x00\\x76\\x00%-117s\\n' \"" + header + "\" >zeros.npy; truncate -s +"
                + cellBytes * rows * 128 + " zeros.npy; ";
    }
}
