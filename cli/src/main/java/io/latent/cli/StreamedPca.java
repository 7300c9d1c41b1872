package io.latent.cli;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.decompose.OnePassPca;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.model.Output;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** {@code latent pca FILE --stream}: fits in one pass over a file of any size. A second pass gives the scores. */
final class StreamedPca {
    static final String FLAG = "--stream";

    private final Call call;
    private final String file;

    StreamedPca(Call call) {
        this.call = call;
        file = call.arguments().get(0);
    }

    static void declare(Syntax syntax) {
        syntax.flag(FLAG, "Read a block at a time, for a file larger than memory; -o then holds the scores alone");
    }

    InputKind.Fit fit(Pca pca) throws IOException {
        Arguments arguments = call.arguments();
        for (String flag : List.of(Reductions.FLAG, "--report")) {
            if (arguments.has(flag)) {
                throw InvalidInputException.of("%s needs all rows in memory, and cannot go with %s", flag, FLAG);
            }
        }
        Optional<Path> output = call.claimTable("-o");
        if (output.isPresent()
                && (file.equals(Call.STANDARD)
                        || (Files.exists(Path.of(file)) && !Files.isRegularFile(Path.of(file))))) {
            throw new InvalidInputException(
                    "scores need a second pass, which only a file allows: use --save, and then apply");
        }
        OnePassPca sums =
                new OnePassPca(Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults())), pca, call.context());
        forEachBlock(sums::add);
        PipelineModel model = call.about(file, sums::model);
        if (output.isPresent()) {
            call.writeTable(output.get(), scores(model, sums.rows()));
        }
        return new InputKind.Fit(
                model, file, Summary.of(model).rows(sums.rows()).fit(model).notes(sums.notes()));
    }

    private Table scores(PipelineModel model, long rows) throws IOException {
        if (rows > Integer.MAX_VALUE) {
            throw InvalidInputException.of(
                    "the scores of %s do not fit one table: use --save", Words.count(rows, "row"));
        }
        // Float32 would not hold the scores of very large or very small data.
        DenseMatrix scores = DoubleMatrix.zeros((int) rows, ((PcaModel) model.last()).k(), call.context());
        AtomicInteger done = new AtomicInteger();
        forEachBlock(block -> {
            Matrix part = model.apply(block, Output.TRANSFORM, call.context()).toMatrix();
            for (int row = 0; row < part.rows(); row++) {
                scores.setRow(done.getAndIncrement(), part.row(row));
            }
        });
        return model.last().table(scores, Output.TRANSFORM);
    }

    private void forEachBlock(Consumer<Table> action) throws IOException {
        Consumer<Table> computing = block -> call.computing(() -> action.accept(block));
        call.read(file, path -> {
            if (file.equals(Call.STANDARD)) {
                call.tableReader().forEachBlock(call.terminal().input(), call.context(), computing);
            } else {
                call.tableReader().forEachBlock(path, call.context(), computing);
            }
            return path;
        });
    }
}
