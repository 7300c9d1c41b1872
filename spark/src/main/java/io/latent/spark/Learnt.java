package io.latent.spark;

import io.latent.model.Model;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a fit leaves: a model on the driver, or a recommender whose users are shared out among the executors. */
interface Learnt extends Serializable {
    /** Returns a model on the driver that has the options, and all that is not any one user's. */
    Model common();

    default Map<String, Object> figures() {
        return common().figures();
    }

    /** Returns the whole model, on the driver. */
    Model gather();

    /** Adds its files to the folder of a saved stage. */
    void write(String folder, SparkSession spark) throws IOException;

    static Learnt read(String folder, SparkSession spark) throws IOException {
        Whole model =
                new Whole(ModelPaths.read(fileIn(folder), spark.sparkContext().hadoopConfiguration()));
        return Factorization.read(model, folder, spark);
    }

    static String fileIn(String folder) {
        return new Path(folder, "model.latent").toString();
    }

    /** A model on the driver, which goes to the executors when it is first applied. */
    final class Whole implements Learnt {
        private final ShippedModel model;
        private transient @Nullable Broadcast<Parcel<ShippedModel>> sent;
        private transient @Nullable String application;

        Whole(Model model) {
            this.model = new ShippedModel(model);
        }

        synchronized Broadcast<Parcel<ShippedModel>> broadcast(SparkSession spark) {
            if (sent == null || !spark.sparkContext().applicationId().equals(application)) {
                sent = model.broadcast(spark);
                application = spark.sparkContext().applicationId();
            }
            return sent;
        }

        @Override
        public Model common() {
            return model.get();
        }

        @Override
        public Model gather() {
            return model.get();
        }

        @Override
        public void write(String folder, SparkSession spark) throws IOException {
            ModelPaths.write(model.get(), fileIn(folder), spark.sparkContext().hadoopConfiguration());
        }
    }
}
