package io.latent.spark;

import io.latent.catalogue.Models;
import io.latent.model.Model;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A model that travels as the bytes of its model file, and is opened once on each machine. */
final class ShippedModel implements Serializable {
    private byte @Nullable [] file;
    private transient @Nullable Model model;

    ShippedModel(Model model) {
        this.model = model;
    }

    /** Sends the model to each executor once, however many tasks use it. */
    Broadcast<Parcel<ShippedModel>> broadcast(SparkSession spark) {
        // A copy that holds only the bytes, which are all that Spark should weigh and keep.
        ShippedModel copy = new ShippedModel(get());
        copy.file = file();
        copy.model = null;
        return JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(new Parcel<>(copy));
    }

    synchronized Model get() {
        if (model == null) {
            try {
                model = Models.load(new ByteArrayInputStream(file()), Model.class);
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        return model;
    }

    private synchronized byte[] file() {
        if (file == null) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try {
                Objects.requireNonNull(model).save(bytes);
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            file = bytes.toByteArray();
        }
        return file;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        file();
        out.defaultWriteObject();
    }
}
