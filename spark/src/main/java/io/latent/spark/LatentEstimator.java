package io.latent.spark;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.model.Options;
import java.util.List;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * Any algorithm of the catalogue as a Spark ML estimator. Each of its options is a parameter, in camel case, and others
 * name the columns to read and write: {@link #explainParams} lists them.
 *
 * <pre>{@code
 * LatentModel model = LatentEstimator.of("kmeans").with("k", 8).fit(customers);
 * Dataset<Row> clustered = model.transform(customers);
 * }</pre>
 *
 * <p>Those that have a distributed fit use all rows, and leave them on the executors. Any can fit on the driver, on a
 * sample whose size the parameter {@code sample} gives. Bad input gets an {@link InvalidInputException}: for a wrong
 * column, before any job runs.
 */
public final class LatentEstimator extends Estimator<LatentModel> implements MLWritable {
    private final String uid;
    private final OptionParam[] params;

    /** Is how Spark copies and loads a stage. Use {@link #of(String)}. */
    public LatentEstimator(String uid) {
        this.uid = uid;
        params = stage().declare(this);
    }

    /** Returns an algorithm by its name on the command line, with its defaults. */
    public static LatentEstimator of(String algorithm) {
        return new LatentEstimator(Identifiable.randomUID(algorithm));
    }

    /** Returns the algorithm of one of the library's estimators, with the same options. It must hold nothing else. */
    public static LatentEstimator of(io.latent.model.Estimator<?, ?, ?> estimator) {
        estimator.beyondOptions().ifPresent(held -> {
            throw InvalidInputException.of("Spark's parameters cannot hold %s: fit this one in memory", held);
        });
        LatentEstimator same = of(estimator.options().algorithm());
        same.stage().adopt(same, estimator.options());
        return same;
    }

    /** Returns the names of the algorithms that take a DataFrame. */
    public static List<String> algorithms() {
        return Catalogue.entries().stream()
                .filter(entry -> InputKind.of(entry.algorithm()).isPresent())
                .map(Catalogue.Entry::name)
                .toList();
    }

    /** Sets a parameter of this estimator, and returns it. A bad name or value is refused at once. */
    public LatentEstimator with(String name, Object value) {
        set(param(name), value);
        return this;
    }

    /** Returns a parameter, as for a grid. Both maxIterations and max-iterations name the same one. */
    public Param<Object> param(String name) {
        return stage().param(this, name);
    }

    /** Returns the values of all parameters. */
    public Options options() {
        return stage().options(this);
    }

    private Stage stage() {
        return Stage.ofUid(uid);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        Stage stage = stage();
        Options options = options();
        if (options.find(Stage.SAMPLE).isEmpty()) {
            stage.distributed(options);
        }
        stage.kind().requireFittable(stage, options, schema);
        return ResultColumn.appended(schema, stage.kind().results(stage, options));
    }

    @Override
    public LatentModel fit(Dataset<?> data) {
        transformSchema(data.schema());
        Learnt learnt = ClusterParts.unwrapping(() -> stage().kind().fit(stage(), options(), data.toDF()));
        return copyValues(new LatentModel(uid, learnt), ParamMap.empty()).setParent(this);
    }

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public Param<?>[] params() {
        return params.clone();
    }

    @Override
    public LatentEstimator copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public MLWriter write() {
        return new DefaultParamsWriter(this);
    }

    public static MLReader<LatentEstimator> read() {
        return new DefaultParamsReader<>();
    }

    public static LatentEstimator load(String path) {
        return read().load(path);
    }
}
