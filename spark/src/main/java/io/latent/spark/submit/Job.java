package io.latent.spark.submit;

import io.latent.model.OptionType;
import io.latent.spark.LatentEstimator;
import io.latent.spark.LatentModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Carries out one request. */
record Job(SparkSession spark, Request request, PrintWriter out) {
    private static final int USUAL_COUNT = 10;

    void run() throws IOException {
        Optional<String> target = request.find("out");
        if (target.isPresent()) {
            DataFiles.requireAbsent(spark, target.get());
        }
        Dataset<Row> result = switch (request.command()) {
            case Request.APPLY -> apply();
            case Request.RECOMMEND -> recommend();
            default -> fit();
        };
        target.ifPresent(path -> DataFiles.write(result, path));
    }

    private Dataset<Row> fit() throws IOException {
        LatentEstimator estimator = LatentEstimator.of(request.command());
        request.parameters().forEach(estimator::with);
        Optional<String> saved = request.find("save");
        if (saved.isPresent()) {
            DataFiles.requireNoData(spark, saved.get());
        }
        DataFiles files = new DataFiles(spark, request.path(0));
        List<String> ignored =
                OptionType.NAMES.parser().apply(request.find("ignore").orElse(""));
        ColumnGuess guess =
                new ColumnGuess(files, estimator.options(), request.parameters().keySet());
        guess.forFit(ignored).forEach(estimator::with);
        Dataset<Row> data = files.withNumbers(ColumnGuess.numeric(estimator.options()));
        LatentModel model = estimator.fit(data);

        if (saved.isPresent()) {

            model.export(spark, saved.get());
        }
        out.println(model.summary());
        Stream.concat(guess.notes().stream(), model.report().notes().stream()).forEach(out::println);
        return request.find("out").isPresent() ? model.transform(data) : data;
    }

    private Dataset<Row> apply() throws IOException {
        LatentModel model = open();
        request.parameters().forEach(model::with);
        DataFiles files = new DataFiles(spark, request.path(1));
        ColumnGuess guess =
                new ColumnGuess(files, model.options(), request.parameters().keySet());
        guess.forApplying(model.model()).forEach(model::with);
        return model.transform(files.withNumbers(guess.numericFor(model.model(), model.options())));
    }

    private LatentModel open() throws IOException {
        DataFiles.requirePresent(spark, request.path(0));
        return LatentModel.open(spark, request.path(0));
    }

    private Dataset<Row> recommend() throws IOException {
        int count = request.find("n").map(Integer::valueOf).orElse(USUAL_COUNT);
        return open().recommendForAllUsers(spark, count)
                .selectExpr("user", "posexplode(recommendations)")
                .selectExpr("user", "pos + 1 AS rank", "col.item AS item", "col.score AS score");
    }
}
