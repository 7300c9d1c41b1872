package io.latent.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y\n1.5,1200\n-0.25,3\n",
                "\ufeffx;y;\r\n1,5;1.200;\r\n-0,25;3;\r\n",
                "x\ty\r1.5\t1,200\r\r-.25\t3",
                "x|y\n 1.5 | $1,200 \n|\n(0.25)|$3\n",
                "x::y\n150%::1200\n-25%::3\n",
                "  x   y\n 1.5  1.2e3\n-0.25     3\n",
                "Sales\nExported,2024-01-02\n\nx,y\n1.5,1200\n-0.25,3\n\nSource: a survey\n",
                "Sales,,,\n,,,\nx,,y,\n\"1,5\",,1 200,\n\"−0,25\",,+3,\n",
                "# x y\n1.5 1200\n-0.25 3\n"
            })
    void readsEachSpellingOfOneTable(String text) throws IOException {
        Table table = Texts.read(text);
        assertThat(table.names()).containsExactly("x", "y");
        assertThat(table.toMatrix().toArray()).isDeepEqualTo(new double[][] {{1.5, 1200}, {-0.25, 3}});
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,y\n", ""})
    void typesAColumnByAllItsRows(String header) throws IOException {
        Table table = Texts.read("\ufeff" + header + "0,0\n".repeat(5000) + "0.1,58329");
        assertThat(table.rows()).isEqualTo(5001);
        assertThat(table.hasNames()).isEqualTo(!header.isEmpty());
        assertThat(table.toMatrix().row(5000)).containsExactly(0.1, 58329);
    }

    @Test
    void keepsAndNumbersMoreIdsThanItRemembers() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> forms = List.of("", "0", "user-number-", "é", "a\"b", "x".repeat(30));
        List<String> ids = Stream.generate(() -> forms.get(random.nextInt(forms.size())) + random.nextInt(200_000))
                .limit(700_000)
                .toList();
        String rows = ids.stream()
                .map(id -> random.nextBoolean() ? id : '"' + id.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(",1\n", "id,x\n", ",1\n,1\n"));
        Column read = Texts.read(TableReader.defaults().textColumns("id"), rows.getBytes(StandardCharsets.UTF_8))
                .column("id");
        Categories numbered = Categories.of(read);
        assertThat(((TextColumn) read).values().subList(0, ids.size())).isEqualTo(ids);
        assertThat(numbered.names()).isEqualTo(ids.stream().distinct().toList());
        assertThat(Arrays.stream(numbered.codes(), 0, ids.size())
                        .mapToObj(numbered.names()::get)
                        .toList())
                .isEqualTo(ids);
        assertThat(numbered.codes()[ids.size()]).isEqualTo(-1);
    }

    @Test
    void tellsYearsAsNamesFromYearsAsData() throws IOException {
        assertThat(Texts.read("land,1990,2000\nA,1.5,2\nB,3,4\n").names()).containsExactly("land", "1990", "2000");
        assertThat(Texts.read("A,1990,2000\nB,1985,1999\nC,1970,2010\n").rows()).isEqualTo(3);
        assertThat(Texts.read("x\n1,5\n2\n2,25\n").numbers("x").toArray()).containsExactly(1.5, 2, 2.25);
    }

    @Test
    void namesTheLineAndTheWayOut() throws IOException {
        String stray = "x,y\n" + "\"a\nb\",1\n".repeat(50_000) + "c,oops\n";
        assertThatThrownBy(() -> Texts.read(stray).numbers("y"))
                .hasMessageContainingAll("line 100002", "'oops'", "--na");
        assertThat(Texts.read(TableReader.defaults().na("oops"), stray.getBytes(StandardCharsets.UTF_8))
                        .numbers("y")
                        .get(50_000))
                .isNaN();
        assertThatThrownBy(() -> Texts.read("x;y\n1.234;1\n2.345;2\n").toMatrix())
                .hasMessageContainingAll("line 2", "--decimal");
        assertThatThrownBy(() -> Texts.read("x,y\n1,2\n3,4,5\n6,7\n")).hasMessageContaining("line 3 has 3 cells");
        byte[] latin = "x,y\r1,a\r2,é\r".getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Texts.read(TableReader.defaults(), latin))
                .hasMessageContainingAll("line 3", "--encoding");
        assertThat(Texts.read(TableReader.defaults().encoding(StandardCharsets.ISO_8859_1), latin)
                        .column("y")
                        .text(1))
                .isEqualTo("é");
        assertThat(Texts.read(TableReader.defaults(), "x,y\n1,é\n".getBytes(StandardCharsets.UTF_16))
                        .column("y")
                        .text(0))
                .isEqualTo("é");
    }

    @Test
    void carriesCellsExactly() throws IOException {
        String text =
                "zip,id,day,price,note\n00501,9007199254740993,2024-01-02,1.50,'=1+1\n10001,2,02/01/2024,NA,\"a, \"\"b\"\"\"\n";
        Table table = Texts.read(text);
        assertThat(table.column("note").text(0)).isEqualTo("=1+1");
        assertThat(Texts.csv(table)).isEqualTo(text);
        assertThat(Texts.csv(Table.of(table.numbers("price").filledFrom(NumberColumn.of("any", 9.0, 2.5)))))
                .isEqualTo("price\n1.50\n2.5\n");
        assertThat(Texts.read(TableReader.defaults().textColumns("PRICE"), text.getBytes(StandardCharsets.UTF_8))
                        .column("price"))
                .isEqualTo(TextColumn.of("price", "1.50", "NA"));
    }

    @Test
    void readsALargeFileAgainForItsBlocksLinesAndSpellings(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("large.csv");
        int rows = 400_000;
        try (Writer out = Files.newBufferedWriter(path)) {
            out.write("\ufeffn,pad");
            for (int row = 0; row < rows; row++) {
                out.write("\r\n" + row + ".50," + "x".repeat(80));
            }
        }
        Table whole = TableReader.defaults().read(path);
        assertThat(whole.column("n").spelling(rows - 1)).isEqualTo("399999.50");
        assertThat(whole.place(rows - 1)).isEqualTo("line 400001");
        List<double[]> blocks = new ArrayList<>();
        TableReader.defaults()
                .forEachBlock(
                        path,
                        Context.defaults(),
                        block -> blocks.add(block.numbers("n").toArray()));
        assertThat(blocks).hasSize(3);
        assertThat(blocks.stream().flatMapToDouble(Arrays::stream).toArray())
                .isEqualTo(
                        IntStream.range(0, rows).mapToDouble(row -> row + 0.5).toArray());
    }

    @Test
    void skipsTotalsButNotARowThatIsMerelyCalledSo() throws IOException {
        assertThat(Texts.read("k,x\na,1\nb,2\nTotal,3\n").rows()).isEqualTo(2);
        assertThat(Texts.read("k,x\na,5\nb,2\ntotal,3\n").rows()).isEqualTo(3);
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThatThrownBy(() -> Texts.read("a,b\n1," + "x".repeat(Limits.CELL_BYTES + 1)))
                .hasMessageContaining("limit");
        assertThatThrownBy(() -> Texts.read("{\"a\":".repeat(100))).hasMessageContaining("nesting");
    }
}
