package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.report.page.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExploreCommandTest {
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void labelsEveryRowAndTheSavedPipelineAgrees() throws IOException {
        shell.run("explore examples/penguins.csv -o @page.html --labels @labels.csv --save @model")
                .succeeded();
        assertThat(shell.lines("labels.csv").get(0)).endsWith("sex,cluster,confidence,anomaly,map_x,map_y");
        shell.run("apply @model examples/penguins.csv -o @again.csv").succeeded();
        assertThat(shell.table("again.csv").numbers("cluster").toArray())
                .hasSize(344)
                .isEqualTo(shell.table("labels.csv").numbers("cluster").toArray());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void basketsAreKnownWhetherOrNotTheyArePadded(boolean padded) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int basket = 0; basket < 200; basket++) {
            int first = basket;
            int size = 1 + basket * 3 % 5;
            lines.append(IntStream.range(0, size)
                            .mapToObj(i -> "food" + (first + 4 * i) % 23)
                            .collect(Collectors.joining(",")))
                    .append(",".repeat(padded ? 5 - size : 0))
                    .append('\n');
        }
        shell.write("baskets.csv", lines.toString());
        assertThat(shell.run("explore @baskets.csv -o @page.html --labels @items.csv --save @model")
                        .succeeded())
                .contains("200 baskets hold 23 items");
        assertThat(shell.lines("items.csv"))
                .hasSize(24)
                .first()
                .isEqualTo("item,count,cluster,confidence,anomaly,map_x,map_y");
        shell.run("similar @model food1").succeeded();
    }

    @Test
    void aTableWithABrokenLineIsNotTakenForBaskets() throws IOException {
        shell.write(
                "broken.csv", "kind,size,colour\n" + "cup,small,red\nmug,large,blue\n".repeat(30) + "cup\ncup,small\n");
        shell.run("explore @broken.csv -o @page.html").refused("line 62");
    }

    @Test
    void onlyOurOwnPageIsReplacedUnasked() throws IOException {
        shell.write("index.html", "<!doctype html><title>Home</title>");
        assertThatThrownBy(() -> Pages.requireFreeOrOwn(shell.file("index.html")))
                .hasMessageContaining("-o");
        shell.run("explore examples/penguins.csv -o @index.html").succeeded();
        assertThat(Page.isIn(shell.file("index.html"))).isTrue();
    }

    @Test
    void whatCannotBeExploredIsRefused() throws IOException {
        shell.write("names.csv", "name\nAda\nBo\nCy\nDee\n");
        shell.write("tiny.csv", "x,y\n1.5,2\n2.5,7\n");
        shell.run("explore @names.csv -o @page.html").refused("nothing to explore");
        shell.run("explore @tiny.csv -o @page.html").refused("at least 3 rows");
        shell.run("explore examples/penguins.csv -k 999 -o @page.html").refused("k is 999");
        shell.run("explore examples/penguins.csv -o @tiny.csv").refused(".html");
        assertThat(shell.files()).containsExactly("names.csv", "tiny.csv");
    }
}
