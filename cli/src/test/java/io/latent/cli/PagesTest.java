package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Every kind of page, in a real browser. */
class PagesTest {
    private static final String PICTURE = "document.querySelector('.map canvas').toDataURL()";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Shell shell;

    @BeforeAll
    static void start() throws IOException {
        shell = new Shell(folder);
        StringBuilder ratings = new StringBuilder("user,item,rating\n");
        new SplittableRandom(1)
                .ints(900, 0, 2400)
                .forEach(pair -> ratings.append("u" + pair / 40 + ",i" + pair % 40 + "," + (1 + pair % 5) + "\n"));
        shell.write("ratings.csv", ratings.toString());
        browser = Browser.start(folder);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.driver().quit();
        }
    }

    private static void open(String command) {
        shell.run(command + " @page.html").succeeded();
        browser.open(shell.file("page.html"));
    }

    @Test
    void theMapZoomsNamesRowsAndChangesColour() {
        open("explore examples/penguins.csv -o");
        assertThat(browser.find("h1").getText()).contains("3", "groups");
        Object byGroup = browser.evaluate(PICTURE);

        browser.find(".map select").findElement(By.xpath("option[.='island']")).click();
        assertThat(browser.find(".map .legend").getText()).contains("Biscoe", "Dream");
        assertThat(browser.evaluate(PICTURE)).isNotEqualTo(byGroup);

        assertThat(hover()).contains("Row ", "species: ", "body_mass_g: ");
        browser.find("[aria-label='Zoom in']").click();
        assertThat(browser.evaluate("document.querySelector('.map canvas').dataset.zoom"))
                .isEqualTo("2");
        browser.checkClean();
    }

    private static String hover() {
        WebElement canvas = browser.find(".map canvas");
        for (int x = -240; x <= 240 && browser.find("#tip").getText().isEmpty(); x += 20) {
            new Actions(browser.driver(), java.time.Duration.ZERO)
                    .moveToElement(canvas, x, x / 8)
                    .perform();
        }
        return browser.find("#tip").getText();
    }

    @Test
    void chartsAreSavedAsSvgAndPng() throws IOException, InterruptedException {
        open("pca examples/penguins.csv --scale standard --report");
        browser.find(".map [title='Save as SVG']").click();
        assertThat(new String(downloaded("map-1.svg"), StandardCharsets.UTF_8))
                .startsWith("<svg")
                .contains("Gentoo");
        browser.find(".heatmap [title='Save as PNG']").click();
        assertThat(downloaded("heatmap-3.png")).startsWith(0x89, 'P', 'N', 'G');
        browser.checkClean();
    }

    private static byte[] downloaded(String name) throws IOException, InterruptedException {
        for (int wait = 0;
                wait < 600 && (!Files.exists(shell.file(name)) || Files.size(shell.file(name)) == 0);
                wait++) {
            Thread.sleep(50);
        }
        return Files.readAllBytes(shell.file(name));
    }

    @Test
    void usersTextStaysText() throws IOException {
        String hostile = "</script><img src=x onerror=alert(1)>{{title}}<!--";
        StringBuilder table = new StringBuilder("name,<b>x</b>,y" + hostile + ",kind\n");
        SplittableRandom random = new SplittableRandom(1);
        for (int row = 0; row < 200; row++) {
            table.append(hostile + row + "," + (row % 2 * 9 + random.nextGaussian()) + "," + random.nextGaussian() + ","
                    + hostile + row % 2 + "\n");
        }
        shell.write("<b>it's.csv", table.toString());
        open("kmeans @<b>it's.csv -k 2 --report");
        open("explore @<b>it's.csv -o");
        assertThat(browser.find("body").getText())
                .contains("<b>x</b>", "</script><img", "latent explore '<b>it'\\''s.csv'");
        assertThat(hover()).contains("</script><img");
        browser.checkClean();
    }

    @Test
    void aPageFitsAPhoneAndFollowsDarkMode() {
        open("explore examples/penguins.csv -o");
        Object light = browser.evaluate("getComputedStyle(document.body).backgroundColor");
        browser.driver()
                .executeCdpCommand(
                        "Emulation.setEmulatedMedia",
                        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        browser.driver()
                .executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of("width", 380, "height", 700, "deviceScaleFactor", 2, "mobile", false));
        try {
            assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                    .isNotEqualTo(light);
            assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(380);
            browser.checkClean();
        } finally {
            browser.driver().executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
            browser.driver().executeCdpCommand("Emulation.setEmulatedMedia", Map.of());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explore examples/digits.csv -o                                   | images
            kmeans examples/penguins.csv --scale standard --report           | lines
            gmm examples/penguins.csv --report                               | bars
            hclust examples/penguins.csv -k 3 --scale standard --report      | tree
            hdbscan examples/penguins.csv --scale standard --report          | map
            som examples/penguins.csv --scale standard --report              | heatmap
            kde examples/penguins.csv --columns body_mass_g --report         | lines
            word2vec examples/penguins.csv --min-count 3 --report            | map
            vae examples/digits.csv --epochs 2 --report                      | images
            explore @ratings.csv -o                                          | columns
            als @ratings.csv --report                                        | map
            evaluate recommenders @ratings.csv --report                      | bars
            pca examples/digits.csv --report                                 | images
            svd examples/penguins.csv -k 3 --report                          | heatmap
            ica examples/penguins.csv -k 2 --report                          | lines
            tsne examples/penguins.csv --scale standard --report             | map
            markov examples/penguins.csv --symbol-column island --report     | network
            hmm examples/penguins.csv -k 3 --report                          | timeline
            bandit simulate --steps 300 --runs 2 --report                    | lines
            """)
    void eachKindOfModelHasItsPicture(String command, String picture) {
        open(command);
        assertThat(browser.count("figure." + picture)).isPositive();
    }
}
