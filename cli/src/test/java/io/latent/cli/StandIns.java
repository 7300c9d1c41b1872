package io.latent.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** Small, made-up files that stand for the reader's own, under the names that the manual gives them. */
final class StandIns {
    private static final List<String> WORDS =
            List.of("king", "queen", "man", "woman", "horse", "cart", "field", "crown");

    private final SplittableRandom random = new SplittableRandom(1);
    private final String page;
    private final Shell shell;

    private StandIns(String page, Shell shell) {
        this.page = page;
        this.shell = shell;
    }

    /** Writes those that a page names. */
    static void write(String page, Shell shell) throws IOException {
        StandIns files = new StandIns(page, shell);
        files.vectors();
        files.sequences();
        files.words();
        files.ratings();
        files.media();
    }

    private void vectors() throws IOException {
        table("items.csv", "sku,x,y,z", 100, row -> "s" + row + "," + point(0));
        table("new.csv", "sku,x,y,z", 5, row -> "n" + row + "," + point(0));
        table("queries.csv", "x,y,z", 5, row -> point(0));
        table("in-stock.txt", "s0", 30, row -> "s" + (row + 1));
        table("sold.txt", "s0", 3, row -> "s" + (row + 1));
    }

    private void sequences() throws IOException {
        table("growth.csv", "year,growth", 60, row -> (1961 + row) + "," + random.nextGaussian() * (1 + row / 30 * 8));
        for (String name : List.of("train.csv", "test.csv")) {
            table(
                    name,
                    "recording,digit,speaker,c0,c1,c2",
                    480,
                    row -> "r" + row / 40 + ",d" + row / 40 % 3 + ",s" + row / 240 + "," + point(row % 40));
        }
        for (String name : List.of("en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu")) {
            table(
                    name,
                    "# sentences",
                    20,
                    row -> "1\tthe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n2\t" + word() + "\t_\tNOUN\tNN\t_\t0\troot\t_\t_\n");
        }
    }

    private void words() throws IOException {
        for (String name : List.of("corpus.txt", "more.txt")) {
            table(name, "", 300, row -> String.join(" ", word(), word(), word(), word()));
        }
        table("questions-words.txt", ": family", 1, row -> "man woman king queen");
        table("wordsim353.tsv", "king\tqueen\t9", 4, row -> WORDS.get(row) + "\thorse\t" + row);
    }

    private void ratings() throws IOException {
        IntFunction<String> rating = row -> row / 10 + "," + film(row / 10 + 3 * (row % 10)) + ","
                + random.nextInt(1, 6) + "," + (1_400_000_000 + random.nextInt(99_999));
        table("ratings.csv", "user,item,rating,timestamp", 600, rating);
        table("ratings.dat", "", 600, row -> rating.apply(row).replace(",", "::"));
        table("films.csv", "item,title", 40, row -> film(row) + ",Film " + row);
        table("new-user.csv", "item,rating", 3, row -> film(row) + "," + (row + 3));
        table("withdrawn.txt", film(5), 1, row -> film(6));
        table("pairs.csv", "user,item", 5, row -> row + "," + film(row));
        table("groceries.csv", "order_id,product", 150, row -> row / 3 + "," + word());
        table("posts.csv", "title,ups,downs,hours,penalty", 5, row -> word() + "," + (9 + row) + ",1," + row + ",job");
    }

    private void media() throws IOException {
        Files.copy(Fixture.FOLDER.resolve("inputs/noisy.png"), shell.file("noisy.png"));
        if (page.contains("party.wav")) {
            byte[] noise = new byte[6 * 2000];
            random.nextBytes(noise);
            AudioFormat threeChannels = new AudioFormat(8000, 16, 3, true, false);
            AudioInputStream sound = new AudioInputStream(new ByteArrayInputStream(noise), threeChannels, 2000);
            AudioSystem.write(
                    sound, AudioFileFormat.Type.WAVE, shell.file("party.wav").toFile());
        }
    }

    private void table(String name, String firstLine, int rows, IntFunction<String> line) throws IOException {
        if (page.contains(name)) {
            String lines = IntStream.range(0, rows).mapToObj(line).collect(Collectors.joining("\n"));
            shell.write(name, (firstLine + "\n" + lines + "\n").stripLeading());
        }
    }

    private String point(double near) {
        return (near + random.nextGaussian()) + "," + random.nextGaussian() + "," + random.nextGaussian();
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private static String film(int number) {
        return "0" + (114709 + number % 40);
    }
}
