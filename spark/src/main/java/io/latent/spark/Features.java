package io.latent.spark;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** Packs a column of vectors or arrays, or some columns of numbers, into a matrix. A null cell is NaN. */
final class Features {
    // Narrower or fuller rows are quicker dense.
    private static final int NARROWEST_SPARSE = 256;
    private static final double FULLEST_SPARSE = 0.125;

    private Features() {}

    static boolean holdsRows(DataType type) {
        return type.equals(SQLDataTypes.VectorType())
                || (type instanceof ArrayType array && array.elementType() instanceof NumericType);
    }

    /** Returns how many numbers a vector or an array takes in a matrix, or 1 for null. */
    static int cells(@Nullable Object value) {
        if (value instanceof Vector vector) {
            return vector.size() < NARROWEST_SPARSE ? vector.size() : vector.numActives();
        }
        return value instanceof scala.collection.Seq<?> array ? array.size() : 1;
    }

    /** Packs one column of rows, none of whose values is null. */
    static Matrix ofVectors(List<Row> rows, int column) {
        List<Vector> vectors = rows.stream().map(row -> vector(row.get(column))).toList();
        int columns = vectors.get(0).size();
        long stored = 0;
        for (Vector vector : vectors) {
            if (vector.size() != columns) {
                throw InvalidInputException.of("some rows have %d values, and others %d", columns, vector.size());
            }
            stored += vector.numActives();
        }
        if (columns >= NARROWEST_SPARSE && stored < FULLEST_SPARSE * columns * rows.size()) {
            return sparse(vectors, columns);
        }
        return dense(vectors.stream().map(Vector::toArray).toList(), columns);
    }

    static Matrix ofColumns(List<Row> rows, int[] columns) {
        List<double[]> values = new ArrayList<>(rows.size());
        for (Row row : rows) {
            double[] cells = new double[columns.length];
            Arrays.setAll(cells, place -> number(row.get(columns[place])));
            values.add(cells);
        }
        return dense(values, columns.length);
    }

    static double number(@Nullable Object cell) {
        return cell == null ? Double.NaN : ((Number) cell).doubleValue();
    }

    private static Vector vector(Object value) {
        if (value instanceof Vector vector) {
            return vector;
        }
        scala.collection.Seq<?> array = (scala.collection.Seq<?>) value;
        scala.collection.Iterator<?> each = array.iterator();
        double[] cells = new double[array.size()];
        for (int place = 0; place < cells.length; place++) {
            cells[place] = number(each.next());
        }
        return Vectors.dense(cells);
    }

    /** Takes half the memory where that loses nothing. */
    private static Matrix dense(List<double[]> rows, int columns) {
        DenseMatrix matrix = rows.stream().allMatch(Features::fitsFloat)
                ? FloatMatrix.zeros(rows.size(), columns)
                : DoubleMatrix.zeros(rows.size(), columns);
        for (int row = 0; row < rows.size(); row++) {
            matrix.setRow(row, rows.get(row));
        }
        return matrix;
    }

    private static boolean fitsFloat(double[] values) {
        for (double value : values) {
            if ((float) value != value && !Double.isNaN(value)) {
                return false;
            }
        }
        return true;
    }

    private static Matrix sparse(List<Vector> vectors, int columns) {
        int[] starts = new int[vectors.size() + 1];
        List<SparseVector> rows = vectors.stream().map(Vector::toSparse).toList();
        for (int row = 0; row < rows.size(); row++) {
            starts[row + 1] = Math.addExact(starts[row], rows.get(row).numActives());
        }
        int[] indices = new int[starts[rows.size()]];
        float[] values = new float[indices.length];
        for (int row = 0; row < rows.size(); row++) {
            SparseVector vector = rows.get(row);
            for (int entry = 0; entry < vector.numActives(); entry++) {
                indices[starts[row] + entry] = vector.indices()[entry];
                values[starts[row] + entry] = (float) vector.values()[entry];
            }
        }
        return SparseMatrix.ofRows(columns, starts, indices, values);
    }
}
