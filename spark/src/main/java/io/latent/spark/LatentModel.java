package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.prepare.PipelineModel;
import io.latent.recommend.Recommender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One of Latent's models as a Spark ML model. {@link #transform} adds its results to a DataFrame, in parallel and a batch
 * at a time. It saves and loads as Spark's own do, and {@link #export} writes an ordinary model file.
 */
public final class LatentModel extends org.apache.spark.ml.Model<LatentModel> implements MLWritable {
    private final String uid;
    private final OptionParam[] params;
    private final @Nullable Learnt learnt;

    /** Is how Spark loads a stage's parameters. Use {@link #of}, {@link #open} or {@link #load}. */
    public LatentModel(String uid) {
        this(uid, null);
    }

    LatentModel(String uid, @Nullable Learnt learnt) {
        this.uid = uid;
        this.learnt = learnt;
        params = stage().declare(this);
    }

    /** Takes a model that was fitted anywhere. */
    public static LatentModel of(Model model) {
        Model last = model instanceof PipelineModel pipeline ? pipeline.last() : model;
        LatentModel stage = new LatentModel(Identifiable.randomUID(last.algorithm()), new Learnt.Whole(model));
        stage.stage().adopt(stage, last.options());
        return stage;
    }

    /** Opens a model file, such as the command line saves, on any file system that Spark can reach. */
    public static LatentModel open(SparkSession spark, String path) throws IOException {
        return of(ModelPaths.read(path, spark.sparkContext().hadoopConfiguration()));
    }

    /** Writes a model file, which opens with no Spark. One that is there is replaced. */
    public void export(SparkSession spark, String path) throws IOException {
        ModelPaths.write(model(), path, spark.sparkContext().hadoopConfiguration());
    }

    /**
     * Returns the library's model, on the driver. If the fit read plain columns or prepared its rows, that is a {@link
     * PipelineModel}. A recommender that lies on the executors is gathered, with every user's history.
     */
    public Model model() {
        return learnt().gather();
    }

    /** Returns the algorithm's name and the model's main figures, such as k and the inertia. */
    public String summary() {
        StringJoiner lines = new StringJoiner("\n").add(stage().algorithm().name());
        learnt().figures().forEach((name, value) -> lines.add("  " + name + ": " + Words.figure(value)));
        return lines.toString();
    }

    /** Returns how the fit went. */
    public FitReport report() {
        return learnt().common().report();
    }

    /** Sets a parameter of this model, such as the name of a column, and returns it. */
    public LatentModel with(String name, Object value) {
        set(stage().param(this, name), value);
        return this;
    }

    /** Returns the values of all parameters. */
    public Options options() {
        return stage().options(this);
    }

    /**
     * Returns a row for each user of a recommender: the id, and "recommendations", an array of the best unseen items with
     * their scores. Ids come as text.
     */
    public Dataset<Row> recommendForAllUsers(SparkSession spark, int count) {
        return recommending().forAllUsers(spark, count);
    }

    /** Does the same for each distinct user in a DataFrame. One who is unknown gets popular items. */
    public Dataset<Row> recommendForUsers(Dataset<?> users, int count) {
        return recommending().forUsers(users.toDF(), count);
    }

    private Recommending recommending() {
        if (!(learnt().common() instanceof Recommender)) {
            throw InvalidInputException.of(
                    "a %s model recommends nothing", stage().algorithm().name());
        }
        return new Recommending(learnt(), options());
    }

    private Stage stage() {
        return Stage.ofUid(uid);
    }

    private Learnt learnt() {
        return Objects.requireNonNull(learnt, "this stage has parameters, and no model");
    }

    @Override
    public StructType transformSchema(StructType schema) {
        stage().kind().requireApplicable(learnt().common(), options(), schema);
        return ResultColumn.appended(schema, stage().kind().results(stage(), options()));
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        InputKind kind = stage().kind();
        return kind.apply(learnt(), options(), kind.results(stage(), options()), data.toDF());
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
    public LatentModel copy(ParamMap extra) {
        return copyValues(new LatentModel(uid, learnt), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new DefaultParamsWriter(this) {
            @Override
            public void saveImpl(String path) {
                super.saveImpl(path);
                try {
                    learnt().write(path, sparkSession());
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        };
    }

    public static MLReader<LatentModel> read() {
        return new DefaultParamsReader<>() {
            @Override
            public LatentModel load(String path) {
                LatentModel empty = super.load(path);
                try {
                    return empty.copyValues(
                            new LatentModel(empty.uid, Learnt.read(path, sparkSession())), ParamMap.empty());
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        };
    }

    public static LatentModel load(String path) {
        return read().load(path);
    }
}
