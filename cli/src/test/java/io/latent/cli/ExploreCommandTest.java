package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
