package io.latent.bench.spark;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Generated data. Each row is seeded by its number, so it does not depend on the partitions. */
final class Inputs {
    private static final int PARTITIONS = 4;
    private static final int TASTES = 12;

    private Inputs() {}

    /** Returns rows round k random centres. The noise falls from 1 to about 0.2 across the columns. */
    static Dataset<Row> blobs(SparkSession spark, long rows, int columns, int k, double spread) {
        double[][] centres = normal(k, columns, spread, 1);
        MapFunction<Long, Row> row = id -> {
            SplittableRandom random = new SplittableRandom(id);
            double[] centre = centres[random.nextInt(k)];
            double[] cells = new double[columns];
            Arrays.setAll(cells, column -> centre[column] + random.nextGaussian() / (1 + 4.0 * column / columns));
            return RowFactory.create(Vectors.dense(cells));
        };
        return generate(spark, 0, rows, row, new StructType().add("features", SQLDataTypes.VectorType()));
    }

    /** Returns a range of ratings of low rank, with biases and noise. Some items are far more often rated than others. */
    static Dataset<Row> ratings(SparkSession spark, long from, long to, int users, int items) {
        double[][] ofUsers = normal(users, TASTES + 1, 0.45, 2);
        double[][] ofItems = normal(items, TASTES + 1, 0.45, 3);
        MapFunction<Long, Row> row = id -> {
            SplittableRandom random = new SplittableRandom(id);
            int user = random.nextInt(users);
            int item = (int) (items * Math.pow(random.nextDouble(), 2));
            double rating = 3.5 + ofUsers[user][TASTES] + ofItems[item][TASTES] + 0.7 * random.nextGaussian();
            for (int taste = 0; taste < TASTES; taste++) {
                rating += ofUsers[user][taste] * ofItems[item][taste];
            }
            return RowFactory.create(user, item, (float) rating);
        };
        return generate(spark, from, to, row, StructType.fromDDL("user int, item int, rating float"));
    }

    private static double[][] normal(int rows, int columns, double deviation, long seed) {
        SplittableRandom random = new SplittableRandom(-seed);
        double[][] table = new double[rows][columns];
        Arrays.stream(table).forEach(row -> Arrays.setAll(row, column -> deviation * random.nextGaussian()));
        return table;
    }

    private static Dataset<Row> generate(
            SparkSession spark, long from, long to, MapFunction<Long, Row> row, StructType schema) {
        return spark.range(from, to, 1, PARTITIONS).map(row, Encoders.row(schema));
    }
}
