package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.decompose.Pca;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Weighted;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import io.latent.report.models.ModelPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Serves the algorithms that fit on a matrix: the table is prepared, and the two are saved as one pipeline. */
final class TableKind implements InputKind {
    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == Matrix.class || algorithm.input() == Labelled.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        if (algorithm.estimator(algorithm.defaults()) instanceof Weighted) {
            syntax.option(Pipeline.WEIGHTS);
        }
        if (algorithm.input() == Labelled.class) {
            syntax.option(Pipeline.TARGET);
        }
        if (algorithm.estimator(algorithm.defaults()) instanceof Pca) {
            StreamedPca.declare(syntax);
        }
        Reductions.declare(syntax);
        syntax.options(Preparation.ALGORITHM.defaults()).options(TableReader.OPTIONS);
    }

    @Override
    public void declareApply(Syntax syntax) {
        syntax.options(TableReader.OPTIONS);
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        Arguments arguments = call.arguments();
        if (arguments.has(StreamedPca.FLAG) && algorithm.estimator(options) instanceof Pca pca) {
            return new StreamedPca(call).fit(pca);
        }
        TableFiles files = new TableFiles(call, arguments.get(0));
        Pipeline pipeline = pipeline(algorithm, options, arguments);
        Table table = files.read();
        Prepared prepared = call.about(arguments.get(0), () -> pipeline.prepare(table, call.context()));
        Fitted<PipelineModel> fitted =
                call.about(arguments.get(0), () -> pipeline.fitted(table, prepared, call.context()));
        files.write(table, fitted::result);
        return new Fit(
                fitted.model(),
                new ModelPage.Rows(table, prepared),
                Summary.of(fitted.model()).rows(table.rows()).fit(fitted.model()));
    }

    private static Pipeline pipeline(Algorithm<?, ?> algorithm, Options options, Arguments arguments) {
        Pipeline reductions = Reductions.pipeline(arguments);
        return algorithm.input() == Labelled.class
                ? reductions.then(algorithm.on(Labelled.class).estimator(options), arguments.required("--target"))
                : reductions
                        .then(algorithm.on(Matrix.class).estimator(options))
                        .weights(arguments.find(Pipeline.WEIGHTS).orElseThrow());
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        MatrixModel last = last(model);
        Output output = what.orElse(last.defaultOutput());
        output.requireGivenBy(last);
        String file = call.arguments().get(1);
        TableFiles files = new TableFiles(call, file);
        Table table = files.read();
        Summary summary = Summary.of(model).rows(table.rows()).figure("what", OptionType.word(output));
        Table result = call.about(file, () -> {
            if (model instanceof PipelineModel pipeline) {
                Prepared prepared = pipeline.preparation().prepare(table, call.context());
                summary.notes(prepared.notes());
                return pipeline.apply(prepared, output, call.context());
            }
            return last.apply(table.toMatrix(), output, call.context());
        });
        files.write(table, () -> output == Output.RECONSTRUCT ? reconstructed(result) : result);
        return last.figures().containsKey("k")
                ? summary.figure("k", last.figures().get("k"))
                : summary;
    }

    private static Table reconstructed(Table result) {
        return Table.of(result.columns().stream()
                .map(column -> column.named(column.name() + "_reconstructed"))
                .toList());
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) throws IOException {
        if (!(last(model) instanceof Sampler sampler)) {
            throw InvalidInputException.of(
                    "a %s model cannot draw new rows", last(model).algorithm());
        }
        Path path = call.claimTable("-o").orElseThrow();
        Matrix drawn = sampler.sample(count, seed, call.context());
        call.writeTable(
                path,
                model instanceof PipelineModel pipeline ? pipeline.restore(drawn, call.context()) : Table.of(drawn));
        return Summary.of(model).rows(count);
    }

    private static MatrixModel last(Model model) {
        return model instanceof PipelineModel pipeline ? pipeline.last() : (MatrixModel) model;
    }
}
