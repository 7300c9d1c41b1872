package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusteringCommandsTest {
    private final Shell shell;

    ClusteringCommandsTest(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        shell.write("items.csv", "sku,x,y\n007,0.0,0.0\nblank,,\n010,3.0,4.0\n1e3,6.0,8.5\n");
        shell.write("queries.csv", "name,y,x\nnear,4.0,3.0\n");
    }

    @Test
    void searchesByIdWithFiltersAndUpdates() throws IOException {
        shell.run("index @items.csv --id sku --save @a.latent").succeeded();
        shell.run("search @a.latent @queries.csv -n 2 --id name -o @hits.csv").succeeded();
        assertThat(shell.lines("hits.csv")).containsExactly("query,rank,id,distance", "near,1,010,0", "near,2,007,5");
        shell.run("search @a.latent @queries.csv -n 3 -o @hits.npy").succeeded();
        assertThat(shell.table("hits.npy").toMatrix().row(0)).containsExactly(2, 0, 3);

        shell.write("ids.txt", "010\nnone\n");
        assertThat(shell.run("search @a.latent @queries.csv --deny @ids.txt -o @hits.csv")
                        .succeeded())
                .contains("only 2 hits", "does not have 1 id");
        shell.write("new.csv", "sku,x,y\n010,3.0,5.0\n");
        shell.run("reindex @a.latent --remove @ids.txt --add @new.csv --id sku --save @b.latent")
                .succeeded();
        assertThat(shell.run("search @b.latent @queries.csv --allow @ids.txt -o -")
                        .succeeded())
                .contains("0,1,010,1");
        shell.run("reindex @a.latent --add @new.csv --id sku --save @c.latent").refused("two rows have the id '010'");
        shell.run("search @a.latent @queries.csv --recall 0.9 --probes 2 -o @hits.csv")
                .refused("only one");
    }

    @Test
    void exportsATreeWithTheNamesOfTheRowsThatWereFitted() throws IOException {
        shell.run("hclust @items.csv --ignore sku --linkage single --metric chebyshev -k 2 --save @tree.latent")
                .succeeded();
        shell.run("dendrogram @tree.latent --newick @tree.nwk --names @items.csv --id sku -o @linkage.csv")
                .succeeded();
        assertThat(shell.lines("tree.nwk")).containsExactly("(1e3:4.5,(007:4.0,010:4.0):0.5);");
        assertThat(shell.lines("linkage.csv")).containsExactly("left,right,height,size", "0,1,4,2", "2,3,4.5,3");
        shell.run("search @tree.latent @queries.csv -o @hits.csv").refused("not an index");
    }
}
