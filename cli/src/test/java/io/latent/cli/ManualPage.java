package io.latent.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual, and the blocks of code in it. */
record ManualPage(Path path, String text) {
    private static final Pattern BLOCK = Pattern.compile("^```(\\w*)\n(.*?)^```$", Pattern.DOTALL | Pattern.MULTILINE);

    /** A fenced block, such as one of "sh" or "java". */
    record Block(String language, String code) {}

    /** Returns the README and the pages under docs/. */
    static List<ManualPage> all() throws IOException {
        List<Path> paths = new ArrayList<>(List.of(Shell.ROOT.resolve("README.md")));
        Shell docs = new Shell(Shell.ROOT.resolve("docs"));
        docs.files().stream()
                .filter(name -> name.endsWith(".md"))
                .map(docs::file)
                .forEach(paths::add);
        List<ManualPage> pages = new ArrayList<>();
        for (Path path : paths) {
            pages.add(new ManualPage(path, Files.readString(path).replace("\r\n", "\n")));
        }
        return pages;
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    /** Returns the text outside the blocks. */
    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return path.getFileName().toString();
    }
}
