package io.latent.cli;

import io.latent.data.Table;
import io.latent.model.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code latent inspect MODEL [--array NAME -o FILE]}. */
final class InspectCommand implements Command {
    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved model")
                .text("--array", "NAME", "Export this array, as the model holds it: after any scaling")
                .output("Where the array goes (default: CSV on standard output)");
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        Optional<Path> output = call.claimTable("-o");
        if (output.isPresent()) {
            arguments.required("--array");
        }
        Model model = call.readModel(arguments.get(0));
        SavedArrays arrays = new SavedArrays(model);
        Optional<String> name = arguments.text("--array");
        if (name.isEmpty()) {
            call.finish(describe(model, arrays));
        } else if (output.isEmpty()) {
            call.writeTable(Path.of(Call.STANDARD), arrays.table(name.get()));
        } else {
            Table table = arrays.table(name.get());
            call.writeTable(output.get(), table);
            call.finish(Summary.of(model).figure("array", name.get()).rows(table.rows()));
        }
    }

    private static Summary describe(Model model, SavedArrays arrays) {
        Map<String, Object> shapes = new LinkedHashMap<>(arrays.shapes());
        List<List<String>> rows = new ArrayList<>();
        arrays.shapes()
                .forEach((name, shape) -> rows.add(
                        List.of(name, shape.stream().map(String::valueOf).collect(Collectors.joining(" x ")))));
        Summary summary = Summary.of(model).fit(model).figure("arrays", shapes);
        summary.details(List.of("Options:")).details(summary.optionLines());
        return rows.isEmpty() ? summary : summary.details(List.of("Arrays:")).details(Summary.table(rows));
    }
}
