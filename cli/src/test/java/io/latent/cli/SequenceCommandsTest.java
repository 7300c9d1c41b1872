package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.catalogue.Models;
import io.latent.data.Categories;
import io.latent.sequence.MarkovModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequenceCommandsTest {
    private final Shell shell;

    SequenceCommandsTest(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void aLongTableIsPutInOrderAndItsLayoutRemembered() throws IOException {
        shell.write("log.csv", "visit,time,page\n01,10,pay\n1,1,home\n01,2,home\n01,9,cart\n");
        shell.run("markov @log.csv --sequence-column visit --order-column time --symbol-column page --save @m.latent")
                .succeeded();
        shell.run("apply @m.latent @log.csv -o @scores.csv").succeeded();
        assertThat(shell.table("scores.csv").numbers("score").toArray()).containsExactly(0, 0);
        shell.run("chain @m.latent --reach pay -o @pages.csv").succeeded();
        assertThat(shell.table("pages.csv").numbers("reach").toArray()).containsExactly(0.5, 1, 1);
        shell.run("chain @m.latent --reach till").refused("never seen 'till'");
        shell.run("sample @m.latent -n 50 -o @drawn.txt").succeeded();
        assertThat(shell.lines("drawn.txt")).hasSize(50).containsOnly("home", "home cart pay");
        shell.write("odd.txt", "pay home\n");
        assertThat(shell.run("apply @m.latent @odd.txt -o @odd.csv").succeeded())
                .contains("1 sequence impossible");
    }

    @Test
    void statesComeBackInTheTablesOrderAndGapsGetOne() throws IOException {
        StringBuilder table = new StringBuilder("day,level\n");
        for (int day = 59; day >= 0; day--) {
            table.append(day + "," + (day == 10 ? "" : String.valueOf(day / 30 * 50 + day * 7 % 5)) + "\n");
        }
        shell.write("series.csv", table.toString());
        shell.run("hmm @series.csv -k 2 --order-column day --topology left-to-right --save @m.latent")
                .succeeded();
        shell.run("apply @m.latent @series.csv -o @states.csv").succeeded();
        assertThat(shell.table("states.csv").numbers("state").toArray())
                .containsExactly(IntStream.range(0, 60)
                        .mapToDouble(row -> row < 30 ? 1 : 0)
                        .toArray());
        shell.run("sample @m.latent -n 5 -o @drawn.csv").succeeded();
        assertThat(shell.table("drawn.csv").names()).containsExactly("level", "state");
    }

    @ParameterizedTest
    @CsvSource({
        "2023-12-31, 2024-01-02 00:30:00, 2024-01-02T09:00:00.5",
        "2024-10-27T02:30+02:00, 2024-10-27T02:10+01:00, 2024-10-27T01:20Z",
        "2023-Q4, 2024-Q1, 2024-Q2",
        "08:59, 09:30, 13:00",
        "t009, t010, t100",
        "007, 010, 100"
    })
    void textThatHasAnOrderSortsTheSteps(String first, String second, String third) throws IOException {
        shell.write("steps.csv", "when,page\n" + third + ",c\n" + first + ",a\n" + second + ",b\n");
        shell.run("markov @steps.csv --order-column when --symbol-column page --save @m.latent")
                .succeeded();
        assertThat(Models.load(shell.file("m.latent"), MarkovModel.class).probability("b", "a"))
                .isEqualTo(1);
        assertThat(Models.load(shell.file("m.latent"), MarkovModel.class).probability("c", "b"))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "31/12/2023, 02/01/2024",
        "31.12.23, 02.01.24",
        "Jan, Feb",
        "t9, t10",
        "11:00 AM, 01:00 PM",
        "12/31, 01/02"
    })
    void textThatWouldSortWronglyIsRefused(String first, String second) throws IOException {
        shell.write("steps.csv", "when,page\n" + first + ",a\n" + second + ",b\n");
        shell.run("markov @steps.csv --order-column when --symbol-column page --header yes")
                .refused("line ", "'when'", "ISO");
    }

    @Test
    void oddSpacesAndBlankLinesAtTheEndChangeNothing() throws IOException {
        shell.write("plain.txt", "a b\n\nb a a\n");
        shell.write("pasted.txt", "a\u00a0b\n\nb\u3000a a\n\n  \n");
        assertThat(shell.run("markov @pasted.txt -o -").succeeded())
                .hasLineCount(4)
                .isEqualTo(shell.run("markov @plain.txt -o -").succeeded());
    }

    @Test
    void aTreebankTrainsATagger() throws IOException {
        String rest = "\t_\t_\t_\t_\t_\t_\n";
        shell.write(
                "bank.conllu",
                "# text\n1-2\tdon't\t_\t_" + rest + "1\tdo\tdo\tAUX" + rest + "2\tn't\tnot\tPART" + rest
                        + "\n1\t#\t#\tSYM" + rest);
        assertThat(shell.run("tagger @bank.conllu -o @tags.csv --json").figure("sequences"))
                .isEqualTo(2);
        assertThat(Categories.of(shell.table("tags.csv").column("tag")).names()).containsExactly("AUX", "PART", "SYM");
        shell.write("broken.conllu", "1\tdo\n");
        shell.run("tagger @broken.conllu").refused("broken.conllu", "line 1");
    }

    @Test
    void linesMayBeginWithTheirClass() throws IOException {
        shell.write("tunes.txt", "up\ta b c a b c\ndown\tc b a c b a\n");
        shell.write("new.txt", "c b a\na b c\n");
        shell.run("sequence-classifier @tunes.txt --save @m.latent").succeeded();
        shell.run("apply @m.latent @new.txt -o @classes.csv").succeeded();
        assertThat(shell.lines("classes.csv")).containsExactly("sequence,class", "1,down", "2,up");
        shell.write("empty.txt", "");
        shell.run("hmm @empty.txt").refused("empty.txt", "nothing to learn");
    }
}
