package io.latent.cli;

import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.model.Options;
import io.latent.prepare.PipelineModel;
import io.latent.report.explore.Exploration;
import io.latent.report.explore.Explorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code latent explore FILE}: the main job. */
final class ExploreCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "The table, or - for standard input")
                .output("Write the page here (default: the file's name with .html, in this folder)")
                .text(
                        "--labels",
                        "FILE",
                        "Write the rows with their cluster, confidence, anomaly score and place on the map")
                .text("--save", "MODEL", "Save the whole pipeline, for apply")
                .options(Explorer.OPTIONS)
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        String file = call.arguments().get(0);
        Options options = call.arguments().fill(Explorer.OPTIONS);
        Path page = Pages.claim(call, call.arguments().text("-o").orElseGet(() -> defaultPage(file)));
        Optional<Path> labels = call.claimTable("--labels");
        Optional<Path> save = call.claim("--save");
        Table table = call.readTable(file);
        Exploration found = call.about(file, () -> Explorer.of(options).explore(table, call.context()));
        call.write(page, found.page(file)::write);
        if (labels.isPresent()) {
            call.writeResult(labels.get(), table, found.labels());
        }
        PipelineModel model = found.model();
        if (save.isPresent()) {
            call.writeModel(save.get(), model);
        }
        List<String> lines = new ArrayList<>(List.of("", found.headline() + "."));
        found.findings().forEach(finding -> lines.add("  " + finding));
        lines.add("");
        call.finish(new Summary("explore")
                .rows(table.rows())
                .columns(model.preparation().columns())
                .options(options)
                .figures(found.figures())
                .details(lines)
                .notes(found.notes()));
    }

    private static String defaultPage(String file) {
        Path name = Path.of(file).getFileName();
        String stem = name == null || file.equals(Call.STANDARD)
                ? ""
                : name.toString().replaceFirst("(\\.[^.]*)?(\\.gz)?$", "");
        return (stem.isEmpty() || stem.equals(".") ? "report" : stem) + ".html";
    }
}
