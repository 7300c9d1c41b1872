package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.io.BasketFiles;
import io.latent.io.TableReader;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.report.explore.Exploration;
import io.latent.report.explore.Explorer;
import io.latent.report.explore.Interactions;
import io.latent.report.explore.ItemExploration;
import io.latent.report.explore.Overview;
import io.latent.report.page.Page;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code latent explore FILE}: the main job. */
final class ExploreCommand implements Command {
    private enum Shape {
        AUTO,
        TABLE,
        RATINGS,
        BASKETS
    }

    private static final Option<Shape> AS = Option.choice("as", Shape.AUTO, "What the file holds");
    private static final Option<String> ITEMS = Option.of(
                    "items", OptionType.TEXT, "For ratings or baskets, a table of item and title")
            .byDefault("");
    /** Everything that bears on how the file is read, which the page's commands repeat. */
    private static final Options READING = Options.of(
            "explore",
            Stream.concat(Stream.of(AS, ITEMS), TableReader.OPTIONS.declared().stream())
                    .toList());

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "The table, ratings or baskets, or - for standard input")
                .output("Write the page here (default: the file's name with .html, in this folder)")
                .text(
                        "--labels",
                        "FILE",
                        "Write the rows with their cluster, confidence, anomaly score and place on the map")
                .text("--save", "MODEL", "Save the whole pipeline, for apply")
                .options(Explorer.OPTIONS)
                .options(READING);
    }

    @Override
    public void run(Call call) throws IOException {
        String file = call.arguments().get(0);
        Options options = call.arguments().fill(Explorer.OPTIONS);
        Optional<String> named = call.arguments().text("-o");
        Path page = named.isPresent() ? Pages.claim(call, named.get()) : Pages.claimUnasked(call, defaultPage(file));
        Optional<Path> labels = call.claimTable("--labels");
        Optional<Path> save = call.claim("--save");
        Options reading = call.arguments().fill(READING);
        Overview found = explore(file, Explorer.of(options), reading.get(AS), call);
        // The page names files without their folders.
        call.write(page, found.page(file, reading.with(ITEMS, Page.subjectOf(reading.get(ITEMS))))::write);
        if (labels.isPresent()) {
            call.writeResult(labels.get(), found.table(), found.labels());
        }
        if (save.isPresent()) {
            call.writeModel(save.get(), call.about(file, found::model));
        }
        List<String> lines = new ArrayList<>(List.of("", found.headline() + "."));
        found.findings().forEach(finding -> lines.add("  " + finding));
        lines.add("");
        Summary summary = new Summary("explore");
        if (found instanceof Exploration rows) {
            summary.rows(rows.table().rows()).columns(rows.model().preparation().columns());
        } else if (found instanceof ItemExploration items) {
            summary.rows(items.rows());
        }
        call.finish(
                summary.options(options).figures(found.figures()).details(lines).notes(found.notes()));
    }

    private static Overview explore(String file, Explorer explorer, Shape shape, Call call) throws IOException {
        if (shape == Shape.RATINGS) {
            Table pairs = RatingsKind.readTable(file, call);
            return explore(file, explorer, call.about(file, () -> Interactions.of(pairs)), call);
        }
        boolean guess = shape == Shape.AUTO && !explorer.choosesColumns();
        Optional<Table> table = shape == Shape.BASKETS ? Optional.empty() : readUnlessBaskets(file, guess, call);
        if (table.isEmpty()) {
            return explore(file, explorer, Interactions.ofBaskets(BasketsKind.read(file, call)), call);
        }
        Optional<Interactions> held = guess ? Interactions.in(table.get()) : Optional.empty();
        if (held.isPresent()) {
            return explore(file, explorer, held.get(), call);
        }
        if (call.arguments().has("--items")) {
            throw InvalidInputException.of(
                    "--items is for ratings or baskets, and %s was read as a table: see --as", file);
        }
        return call.about(file, () -> explorer.explore(table.get(), call.context()));
    }

    private static Overview explore(String file, Explorer explorer, Interactions data, Call call) throws IOException {
        Interactions titled = data.titled(ItemLists.titles(call));
        return call.about(file, () -> explorer.explore(titled, call.context()));
    }

    /** Baskets, one a line, are no table unless they are padded. Any other file that is none keeps the reader's complaint. */
    private static Optional<Table> readUnlessBaskets(String file, boolean guess, Call call) throws IOException {
        try {
            Table table = call.readTable(file);
            return guess && BasketFiles.arePadded(table) && startsWithBaskets(file, call)
                    ? Optional.empty()
                    : Optional.of(table);
        } catch (InvalidInputException noTable) {
            if (guess && startsWithBaskets(file, call)) {
                return Optional.empty();
            }
            throw noTable;
        }
    }

    private static boolean startsWithBaskets(String file, Call call) {
        // A pipe cannot be read twice.
        if (!Files.isRegularFile(Path.of(file))) {
            return false;
        }
        try (BufferedReader text = call.openText(file)) {
            return BasketFiles.startsWithBaskets(text, call.arguments().find(TableReader.SEPARATOR), call.context());
        } catch (InvalidInputException | IOException | UncheckedIOException noText) {
            return false;
        }
    }

    private static String defaultPage(String file) {
        Path name = Path.of(file).getFileName();
        String stem = name == null || file.equals(Call.STANDARD)
                ? ""
                : name.toString().replaceFirst("(\\.[^.]*)?(\\.gz)?$", "");
        return (stem.isEmpty() || stem.equals(".") ? "report" : stem) + ".html";
    }
}
