package io.latent.spark;

import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.Ratings;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.sequence.Sequences;
import io.latent.text.Corpus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** How a DataFrame holds what some algorithms take, and how their results are added to it. */
interface InputKind {
    /** Returns nothing for an algorithm whose input is not rows. */
    static Optional<InputKind> of(Algorithm<?, ?> algorithm) {
        Class<?> input = algorithm.input();
        if (input == Matrix.class || input == Labelled.class) {
            return Optional.of(new TableKind(input == Labelled.class));
        }
        return Optional.ofNullable(Map.<Class<?>, InputKind>of(
                        Sequences.class,
                        new SequenceKind(),
                        Ratings.class,
                        new RatingsKind(),
                        Corpus.class,
                        new WordsKind())
                .get(input));
    }

    /** Returns the options that name its columns. */
    List<Option<?>> options();

    /** Throws unless a fit can read this schema. It runs no job. */
    void requireFittable(Stage stage, Options options, StructType schema);

    /** Returns the columns that a model adds. */
    List<ResultColumn> results(Stage stage, Options options);

    /** Throws unless the model can read this schema. It runs no job. */
    void requireApplicable(Model model, Options options, StructType schema);

    /** Fits on the executors, or on the driver if a sample is asked for. */
    Learnt fit(Stage stage, Options options, Dataset<Row> data);

    /** Returns the data with the results added. It runs no job. */
    Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data);
}
