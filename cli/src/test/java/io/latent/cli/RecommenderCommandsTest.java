package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecommenderCommandsTest {
    private static final String RATINGS = "07,007,5\n07,7,4\n7,007,4\n7,7.0,2\nann,7,5\nann,007,4\nann,x,1\nbo,007,3\n";

    private final Shell shell;

    RecommenderCommandsTest(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    private String succeed(String line) {
        Shell.Outcome outcome = shell.run(line);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private List<String> column(String file, int place) throws IOException {
        return shell.lines(file).stream()
                .skip(1)
                .map(line -> line.split(",", -1)[place])
                .toList();
    }

    @Test
    void everyMethodKeepsIdsExactlyAndLeavesSeenItemsOut() throws IOException {
        shell.write("r.csv", "user,item,rating\n" + RATINGS);
        for (String method : List.of("als", "neighbors", "popular", "autorec", "rbm-ratings")) {
            succeed(method + " @r.csv --save @m");
            succeed("recommend @m --user 07 -o @top.csv");
            assertThat(shell.lines("top.csv").get(0)).isEqualTo("user,item,rank,score");
            assertThat(column("top.csv", 1)).containsExactlyInAnyOrder("7.0", "x");
            succeed("apply @m @r.csv --what predict -o @p.csv");
            assertThat(column("p.csv", 3)).hasSize(8).allMatch(cell -> Math.abs(Double.parseDouble(cell) - 3) <= 2);
        }
    }

    @Test
    void aDateUnderAnyNameSettlesRepeatsAndColumnsCanBeNamed() throws IOException {
        shell.write(
                "r.csv", "who,what,likes,grade,rated_at\na,x,9,5,2024-01-01\na,x,9,1,2020-01-01\nb,y,9,3,2020-01-01\n");
        assertThat(shell.run("popular @r.csv").err()).contains("likes and grade", "--columns who,what,likes");
        assertThat(succeed("popular @r.csv --columns who,what,grade,rated_at --prior-weight 0 -o @p.csv"))
                .contains("Not used: likes");
        assertThat(column("p.csv", 5)).containsExactly("5", "5", "3");
        succeed("kmeans @r.csv -k 1 --save @m");
        assertThat(shell.run("apply @m @r.csv --columns likes,grade -o @k.csv").err())
                .contains("another kind of model");
        shell.write("cut.csv", "user,item,rating\n" + RATINGS + "d\n");
        assertThat(shell.run("popular @cut.csv").err()).contains("line 10 has 1 cell");
    }

    @Test
    void historiesListsTitlesAndReasons() throws IOException {
        shell.write("r.csv", RATINGS);
        shell.write("titles.csv", "007,Bond\n7,Seven\n");
        shell.write("history.csv", "item,rating\n007,5\nnew,1\n");
        shell.write("deny.txt", "x\n7.0\n");
        succeed("neighbors @r.csv --save @m");
        assertThat(
                        succeed(
                                "recommend @m --history @history.csv --items @titles.csv --deny @deny.txt --explain -o @top.csv"))
                .contains("does not know 1 item");
        assertThat(shell.lines("top.csv"))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("new,7,1,")
                .endsWith("Seven,Bond");
        assertThat(succeed("similar @m 7 -n 1 --items @titles.csv")).contains("Bond");
        shell.write("turned.csv", "title,year,movie_id\nBond,1962,007\nSeven,1995,7\n");
        assertThat(succeed("similar @m 7 -n 1 --items @turned.csv")).contains("Bond");
        assertThat(succeed("recommend @m --user nobody")).contains("popular items");
    }

    @Test
    void clicksWithNoHeaderKeepTheirFirstRow() throws IOException {
        shell.write("clicks.csv", "ann,tea\nann,jam\nbo,tea\ncy,jam\n");
        assertThat(succeed("als @clicks.csv --json")).containsPattern("\"pairs\": ?4");
    }

    @Test
    void aBadRatingNamesItsLine() throws IOException {
        for (String bad : List.of("good", "", "NaN", "inf")) {
            shell.write("r.csv", "user,item,rating\n" + RATINGS + "bo,x," + bad + "\n");
            Shell.Outcome outcome = shell.run("als @r.csv");
            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.err()).contains("line 10");
        }
    }

    @Test
    void basketsComeAsLinesOrColumns() throws IOException {
        shell.write("lines.csv", "tea,\"milk, whole\"\nbeer\n\"milk, whole\",tea,\n");
        shell.write("columns.csv", "order_id,product\n1,tea\n1,\"milk, whole\"\n2,beer\n3,tea\n3,\"milk, whole\"\n");
        succeed("associations @lines.csv -o @a.csv");
        succeed("associations @columns.csv -o @b.csv");
        assertThat(shell.lines("a.csv")).hasSize(3).isEqualTo(shell.lines("b.csv"));
        shell.write("excel.csv", "sep=;\r\ntea;milk, whole\r\nbeer\r\nmilk, whole;tea\r\n");
        succeed("associations @excel.csv -o @c.csv");
        assertThat(shell.lines("c.csv")).isEqualTo(shell.lines("a.csv"));
        assertThat(shell.table("a.csv").numbers("lift").get(0)).isEqualTo(1.5);
    }

    @Test
    void rankAppliesPenaltyRulesAndPutsNewerPostsFirst() throws IOException {
        shell.write(
                "posts.csv",
                "id,ups,downs,time,penalty\na,33,0,2024-01-01,job\nb,33,0,2024-01-01,\nc,2,0,2024-01-02,0.5\n");
        succeed("rank @posts.csv --by hacker-news --now 2024-01-02T06:00:00Z --penalties job=0.1 -o @hn.csv");
        assertThat(column("hn.csv", 0)).containsExactly("b", "c", "a");
        assertThat(shell.table("hn.csv").numbers("score").get(0)).isCloseTo(16.0 / 512, within(1e-9));
        succeed("rank @posts.csv --by reddit -o @reddit.csv");
        assertThat(column("reddit.csv", 0)).containsExactly("c", "a", "b");
        assertThat(shell.run("rank @posts.csv --by hacker-news --now 2025-01-01")
                        .err())
                .contains("line 2", "job");
    }

    @Test
    void rankByWilsonPrefersManyVotesToAPerfectFew() throws IOException {
        shell.write("votes.csv", "id,ups,downs\nfew,2,0\nnone,0,0\nmany,90,10\n");
        succeed("rank @votes.csv --by wilson -o @out.csv");
        assertThat(column("out.csv", 0)).containsExactly("many", "few", "none");
        // The lower roots of (share - p)^2 = 1.959964^2 p (1 - p) / n.
        assertThat(column("out.csv", 4).stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {0.825634, 0.342380, 0}, within(1e-6));
    }

    @Test
    void rankBySmoothedMeanTakesSumsOrMeans() throws IOException {
        shell.write("sums.csv", "id,count,sum\nfew,1,5\nmany,20,90\npoor,9,10\n");
        shell.write("means.csv", "id,count,mean\nfew,1,5\nmany,20,4.5\n");
        succeed("rank @sums.csv --by smoothed-mean -o @a.csv");
        assertThat(column("a.csv", 0)).containsExactly("many", "few", "poor");
        assertThat(shell.table("a.csv").numbers("score").get(1)).isCloseTo((5 + 5 * 3.5) / 6, within(1e-9));
        succeed("rank @means.csv --by smoothed-mean --prior 3 --prior-weight 10 -o @b.csv");
        assertThat(shell.table("b.csv").numbers("score").get(0)).isCloseTo((90.0 + 30) / 30, within(1e-9));
    }

    @Test
    void evaluateComparesMethodsInATableAndAPage() throws IOException {
        shell.write("r.csv", RATINGS);
        succeed("evaluate recommenders @r.csv --folds 2 --methods popular,als:k=2 -o @table.csv --report @page.html");
        assertThat(shell.lines("table.csv").get(0)).isEqualTo("method,rmse,mae,precision,recall,ndcg,coverage");
        assertThat(column("table.csv", 0)).containsExactly("popular", "als:k=2");
        assertThat(Files.readString(shell.file("page.html"))).contains("gives the best top 10");
    }
}
