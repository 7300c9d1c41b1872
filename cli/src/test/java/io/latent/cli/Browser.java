package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH. Without it the tests are skipped, unless -Dlatent.browser=required. */
record Browser(ChromeDriver driver) {
    static Browser start(Path downloads) {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        boolean found = chromium.isPresent() && chromedriver.isPresent();
        String absent = "the browser tests need chromium and chromedriver on the PATH";
        assertThat(found || !"required".equals(System.getProperty("latent.browser")))
                .as(absent)
                .isTrue();
        if (!found) {
            System.out.println("Skipped: " + absent);
        }
        assumeTrue(found, absent);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--window-size=1280,900")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.orElseThrow())
                        .build(),
                options));
    }

    private static Optional<File> onPath(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Opens a page, and checks that it has figures and that each was drawn. */
    void open(Path page) {
        driver.manage().logs().get(LogType.PERFORMANCE);
        driver.get(page.toUri().toString());
        assertThat(count("figure"))
                .as("figures on %s", page.getFileName())
                .isPositive()
                .isEqualTo(count("figure .plot > :is(svg, canvas)"));
        checkClean();
    }

    /** Checks that the page has logged nothing, asked the network for nothing, and holds no markup but its own. */
    void checkClean() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(driver.manage().logs().get(LogType.PERFORMANCE).getAll())
                .noneMatch(entry -> entry.getMessage().contains("Network.requestWillBeSent")
                        && entry.getMessage().matches("(?s).*\"url\":\"(http|ws).*"));
        assertThat(count("script")).isEqualTo(2);
        assertThat(count("img, iframe, a, b, [onerror], [onload]")).isZero();
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Returns the value of an expression, once the page has drawn what was asked of it. */
    Object evaluate(String expression) {
        return driver.executeAsyncScript(
                "const done = arguments[0]; requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(() => done("
                        + expression + "))));");
    }
}
