package io.latent.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.io.internal.Json;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    private static final String[] AWKWARD = {
        "=1+1",
        "'=2",
        "@a",
        "-b",
        "a,b",
        "a;b\tc",
        "say \"hi\"",
        " padded ",
        "two\r\nlines",
        "é漢😀",
        "007",
        "#1",
        "_x0041_",
        "back\\",
        ""
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "csv.gz", "jsonl", "xlsx", "parquet", "npy"})
    void roundTripsRandomTables(String extension) throws IOException {
        for (int seed = 0; seed < 8; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int rows = 20 + random.nextInt(2500);
            List<Column> columns = new ArrayList<>();
            for (String name : List.of("a \"b\"", "=c", "d'); --")) {
                double[] values = new double[rows];
                Arrays.setAll(
                        values,
                        row -> random.nextInt(9) == 0
                                ? Double.NaN
                                : random.nextGaussian() * Math.pow(10, random.nextInt(-20, 12)));
                columns.add(NumberColumn.of(name, values));
            }
            if (!extension.equals("npy")) {
                columns.add(new TextColumn(
                        "text",
                        random.ints(rows, 0, AWKWARD.length)
                                .mapToObj(i -> AWKWARD[i])
                                .toList()));
            }
            Path path = folder.resolve("it's [" + seed + "]." + extension);
            TableWriter.write(Table.of(columns), path);
            Table back = TableReader.defaults().read(path);
            for (int place = 0; place < columns.size(); place++) {
                Column column = columns.get(place);
                if (column instanceof NumberColumn numbers) {
                    assertThat(back.numbers(back.hasNames() ? column.name() : "column" + (place + 1))
                                    .toArray())
                            .isEqualTo(numbers.toArray());
                } else {
                    assertThat(back.column("text")).isEqualTo(column);
                }
            }
        }
    }

    @Test
    void readsParquetAnnotationsListsAndAStoredIndex() throws IOException, SQLException {
        try (Connection connection = DuckDb.open(Context.defaults());
                PreparedStatement copy = connection.prepareStatement(
                        "COPY (SELECT 56.78::DECIMAL(9,2) a, 250::UTINYINT b, 4000000000::UINTEGER c, NULL::INT d,"
                                + " [1.5, 2]::FLOAT[] e, 9007199254740993 id, 7 __index_level_0__) TO ? (FORMAT parquet)")) {
            copy.setString(1, folder.resolve("part-0.parquet").toString());
            copy.execute();
        }
        Files.createFile(folder.resolve("_SUCCESS"));
        assertThat(Texts.csv(TableReader.defaults().read(folder)))
                .isEqualTo("a,b,c,d,e_1,e_2,id\n56.78,250,4000000000,,1.5,2,9007199254740993\n");
    }

    @Test
    void readsASheetWithATitleDatesAndPaddedCodes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Workbook book = new Workbook(bytes, "Test", null);
        book.newWorksheet("Cover").value(0, 0, "About");
        Worksheet sheet = book.newWorksheet("Data");
        sheet.value(0, 0, "Title");
        sheet.value(2, 1, "day");
        sheet.value(2, 2, "zip");
        for (int row = 3; row < 5; row++) {
            sheet.value(row, 1, 45290 + row);
            sheet.style(row, 1).format("dd/mm/yyyy").set();
            sheet.value(row, 2, row);
            sheet.style(row, 2).format("000").set();
        }
        book.finish();
        assertThat(Texts.csv(Texts.read(TableReader.defaults(), bytes.toByteArray())))
                .isEqualTo("day,zip\n2024-01-02,003\n2024-01-03,004\n");
        assertThatThrownBy(() -> Texts.read(TableReader.defaults().sheet("9"), bytes.toByteArray()))
                .hasMessageContaining("'Cover' and 'Data'");
    }

    @Test
    void flattensJson() throws IOException {
        assertThat(Texts.csv(
                        Texts.read("{\"a\":{\"b\":1},\"e\":[1,2],\"t\":[1]}\n{\"e\":[3,4],\"a\":null,\"t\":[1,2]}\n")))
                .isEqualTo("a.b,e_1,e_2,t\n1,1,2,[1]\n,3,4,\"[1,2]\"\n");
    }

    @Test
    void mirrorsSymmetricMatrices() throws IOException {
        Matrix sparse = Texts.read("%%MatrixMarket matrix coordinate real symmetric\n%\n2 2 2\n1 1 4\n2 1 3\n")
                .toMatrix();
        assertThat(sparse).isInstanceOf(SparseMatrix.class);
        assertThat(sparse.toArray()).isDeepEqualTo(new double[][] {{4, 3}, {3, 0}});
        assertThat(Texts.read("%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2\n3\n")
                        .toMatrix()
                        .toArray())
                .isDeepEqualTo(new double[][] {{0, -1, -2}, {1, 0, -3}, {2, 3, 0}});
    }

    @Test
    void keepsAModelsLibsvmBaseAndWidth() throws IOException {
        PreparationModel model = Preparation.defaults().fit(Texts.read("1 0:2 3:4\n"));
        Matrix rows = model.prepare(Texts.read("1 1:5 # note\n0\n1 2:7\n"), Context.defaults())
                .matrix();
        assertThat(rows).isInstanceOf(SparseMatrix.class);
        assertThat(rows.toArray()).isDeepEqualTo(new double[][] {{0, 5, 0, 0}, {0, 0, 0, 0}, {0, 0, 7, 0}});
    }

    @ParameterizedTest
    @CsvSource({
        "|i1, ff, -1",
        "|u1, ff, 255",
        "|b1, 01, 1",
        ">i2, fffe, -2",
        "<u2, feff, 65534",
        ">u4, ee6b2800, 4e9",
        "<i4, feffffff, -2",
        ">u8, 8000000000000000, 9223372036854775808",
        ">i8, fffffffffffffffe, -2",
        ">f2, c100, -2.5",
        ">f4, 3fc00000, 1.5",
        ">f8, 3ff8000000000000, 1.5"
    })
    void readsEachTypeOfNumber(String type, String hex, double value) throws IOException {
        assertThat(Texts.read(TableReader.defaults(), npy(type, "False", "1,", hex))
                        .toMatrix()
                        .row(0))
                .containsExactly(value);
    }

    @Test
    void readsBinaryLayouts() throws IOException {
        assertThat(Texts.read(TableReader.defaults(), npy("|u1", "True", "2, 2, 2", "0004020601050307"))
                        .toMatrix()
                        .toArray())
                .isDeepEqualTo(new double[][] {{0, 1, 2, 3}, {4, 5, 6, 7}});
        assertThat(Texts.read(TableReader.defaults(), hex("000008020000000100000002ff07"))
                        .toMatrix()
                        .row(0))
                .containsExactly(255, 7);
        assertThat(Texts.read(TableReader.defaults().inputFormat(Format.FVECS), hex("010000000000c03f0100000000000040"))
                        .toMatrix()
                        .toArray())
                .isDeepEqualTo(new double[][] {{1.5}, {2}});
        assertThatThrownBy(() -> Texts.read(TableReader.defaults(), npy("<f8", "False", "2000000000, 1000", "00")))
                .hasMessageContaining("cut short");
    }

    @Test
    void damageEndsInATableOrAClearError() {
        List<byte[]> samples = new ArrayList<>(
                List.of(npy("<i2", "True", "2, 2", "0100020003000400"), hex("000008020000000100000002ff07")));
        Stream.of(
                        "Title\n\nx,y,z\n1.5,\"a,\"\"b\",3\r\n2e3,c,NA\n4,d,5%\n",
                        "# a b\n1 2,5\n\"c d\" 4\n",
                        "1::a;b::3\n4::5;6::7\n",
                        "{\"a\":[1,2],\"b\":{\"c\":\"d\"}}\n[[1,2],[]]\n",
                        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n1 1 4\n2 1 3\n",
                        "%%MatrixMarket matrix array real general\n1 2\n1\n2\n",
                        "1 qid:1 1:5 3:1e2 # note\n0\n")
                .forEach(text -> samples.add(text.getBytes(StandardCharsets.UTF_8)));
        byte[] symbols = ",;:\"'\\ \t\r\n#%-.e019[]{}\0é".getBytes(StandardCharsets.ISO_8859_1);
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 9000; trial++) {
            byte[] sample = samples.get(trial % samples.size());
            byte[] bytes =
                    Arrays.copyOf(sample, random.nextInt(3) == 0 ? 1 + random.nextInt(sample.length) : sample.length);
            random.ints(random.nextInt(4), 0, bytes.length)
                    .forEach(at -> bytes[at] = symbols[random.nextInt(symbols.length)]);
            try {
                Texts.csv(Texts.read(TableReader.defaults(), bytes));
            } catch (InvalidInputException clear) {
                refused++;
            } catch (IOException | RuntimeException crash) {
                throw new AssertionError(
                        Json.of(new String(bytes, StandardCharsets.ISO_8859_1)) + crash + crash.getStackTrace()[0],
                        crash);
            }
        }
        assertThat(refused).isBetween(1000, 8000);
    }

    private static byte[] npy(String type, String fortran, String shape, String values) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }\n";
        return ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header
                        + new String(hex(values), StandardCharsets.ISO_8859_1))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static byte[] hex(String digits) {
        return java.util.HexFormat.of().parseHex(digits);
    }
}
