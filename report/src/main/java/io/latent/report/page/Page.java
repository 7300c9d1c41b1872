package io.latent.report.page;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import io.latent.io.internal.Json;
import io.latent.model.internal.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A headline and sections of {@link Block}s. */
public final class Page {
    private static final String MARK = "<meta name=\"generator\" content=\"Latent\">";
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";

    private final String subject;
    private final String headline;
    private final List<Section> sections = new ArrayList<>();

    private record Section(String layout, String title, List<Block> blocks) {}

    /** Starts a page about a subject, such as a file, with its main finding. */
    public Page(String subject, String headline) {
        this.subject = subject;
        this.headline = headline;
    }

    /** Returns a file's name without its folders, which are no business of whoever is sent the page. */
    public static String subjectOf(String path) {
        return path.replaceFirst("[/\\\\]+$", "").replaceFirst("(?s).*[/\\\\]", "");
    }

    /** Returns whether a file is one of these pages, by the mark at its top. */
    public static boolean isIn(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(256), StandardCharsets.UTF_8).contains(MARK);
        }
    }

    /** Adds the first screen: words beside a picture. */
    public Page lead(Block... blocks) {
        return add("lead", "", List.of(blocks));
    }

    /** Adds a section whose charts and cards stand two abreast. One with no blocks is left out. */
    public Page section(String title, List<? extends Block> blocks) {
        return add("pairs", title, blocks);
    }

    /** Adds a section whose blocks each take the whole width. */
    public Page stack(String title, List<? extends Block> blocks) {
        return add("stack", title, blocks);
    }

    private Page add(String layout, String title, List<? extends Block> blocks) {
        if (!blocks.isEmpty()) {
            sections.add(new Section(layout, title, List.copyOf(blocks)));
        }
        return this;
    }

    /** Writes the page to a file, whole or not at all. */
    public void save(Path path) throws IOException {
        AtomicFiles.write(path, this::write);
    }

    /** Writes the page to a stream, and leaves it open. */
    public void write(OutputStream out) throws IOException {
        List<Object> charts = new ArrayList<>();
        List<Object> filled = new ArrayList<>();
        for (Section section : sections) {
            filled.add(Map.of(
                    "layout", section.layout, "title", section.title, "blocks", Block.fill(section.blocks, charts)));
        }
        String script = String.join(
                "\n",
                resource(D3),
                resource("parts.js"),
                resource("charts.js"),
                resource("map.js"),
                resource("main.js"));
        Map<String, Object> values = Map.of(
                "subject", subject,
                "headline", headline,
                "sections", filled,
                "style", resource("page.css"),
                // Within a script element, only a less-than sign can start markup.
                "charts", Json.sorted(charts).replace("<", "\\u003c"),
                "script", script,
                "scriptHash", hash(script));
        Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8);
        try {
            Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .withLoader(name -> new StringReader(resource(name + ".html")))
                    .compile(resource("page.html"))
                    .execute(values, writer);
        } catch (MustacheException wrapped) {
            if (wrapped.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw wrapped;
        }
        writer.flush();
    }

    /** Returns the name by which the page's security policy allows its one script, and no other. */
    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            // A browser reads every line end as one line feed, and the script's hash must agree with that.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        }
    }
}
