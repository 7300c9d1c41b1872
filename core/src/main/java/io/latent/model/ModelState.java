package io.latent.model;

import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a model file holds: an algorithm's name, its options, the fit's report, and named arrays and nested models. It
 * shares its arrays with the model, so they must not be changed.
 *
 * <p>The getters check type and shape, and throw {@link InvalidInputException} if the file does not have them.
 */
public final class ModelState {
    /** Stands for any length in a shape. */
    public static final int ANY = -1;

    private final String algorithm;
    private final Map<String, String> options;
    private final FitReport report;
    private final Map<String, Object> entries = new LinkedHashMap<>();

    ModelState(String algorithm, Map<String, String> options, FitReport report) {
        this.algorithm = algorithm;
        this.options = Collections.unmodifiableMap(options);
        this.report = report;
    }

    public String algorithm() {
        return algorithm;
    }

    public Map<String, String> options() {
        return options;
    }

    public FitReport report() {
        return report;
    }

    /** Returns each entry by name: a matrix, a primitive array, an array of strings or a nested state. */
    public Map<String, Object> entries() {
        return Collections.unmodifiableMap(entries);
    }

    public ModelState put(String name, Matrix matrix) {
        return putEntry(name, matrix);
    }

    public ModelState put(String name, double... values) {
        return putEntry(name, values);
    }

    public ModelState put(String name, float[] values) {
        return putEntry(name, values);
    }

    public ModelState put(String name, int[] values) {
        return putEntry(name, values);
    }

    public ModelState put(String name, long[] values) {
        return putEntry(name, values);
    }

    public ModelState put(String name, byte[] values) {
        return putEntry(name, values);
    }

    public ModelState put(String name, List<String> values) {
        return putEntry(name, values.toArray(new String[0]));
    }

    public ModelState put(String name, Model nested) {
        return putEntry(name, nested.state());
    }

    ModelState putEntry(String name, Object value) {
        require(entries.putIfAbsent(name, value) == null, "it has '" + name + "' twice");
        return this;
    }

    public boolean has(String name) {
        return entries.containsKey(name);
    }

    /** Returns a matrix of the given type and shape. */
    public <T extends Matrix> T matrix(String name, Class<T> type, int rows, int columns) {
        T matrix = entry(name, type);
        requireLength(name, matrix.rows(), rows);
        requireLength(name, matrix.columns(), columns);
        return matrix;
    }

    /** Returns the rows of a matrix that has at least one, and only finite cells. */
    public double[][] rows(String name, int rows, int columns) {
        Matrix matrix = matrix(name, DenseMatrix.class, rows, columns);
        require(matrix.rows() > 0 && matrix.columns() > 0, "'" + name + "' is empty");
        require(Double.isFinite(matrix.largestMagnitude(Context.defaults())), "'" + name + "' is not finite");
        return matrix.toArray();
    }

    public double number(String name) {
        return doubles(name, 1)[0];
    }

    public double[] doubles(String name, int length) {
        return array(name, double[].class, length);
    }

    public float[] floats(String name, int length) {
        return array(name, float[].class, length);
    }

    public int[] ints(String name, int length) {
        return array(name, int[].class, length);
    }

    /** Returns whole numbers from 0 up to a bound, which are safe to index with. */
    public int[] indices(String name, int length, int bound) {
        int[] indices = ints(name, length);
        require(
                Arrays.stream(indices).allMatch(index -> index >= 0 && index < bound),
                "'" + name + "' is out of range");
        return indices;
    }

    public long[] longs(String name, int length) {
        return array(name, long[].class, length);
    }

    public byte[] bytes(String name, int length) {
        return array(name, byte[].class, length);
    }

    public List<String> strings(String name, int length) {
        return List.of(array(name, String[].class, length));
    }

    public ModelState nested(String name) {
        return entry(name, ModelState.class);
    }

    /** Throws, as for a damaged file, unless the condition holds. */
    public void require(boolean condition, String fault) {
        if (!condition) {
            throw ModelFile.damaged(fault);
        }
    }

    private <T> T array(String name, Class<T> type, int length) {
        T array = entry(name, type);
        requireLength(name, java.lang.reflect.Array.getLength(array), length);
        return array;
    }

    private <T> T entry(String name, Class<T> type) {
        Object value = entries.get(name);
        if (!type.isInstance(value)) {
            throw ModelFile.damaged("it has no '" + name + "' of type " + type.getSimpleName());
        }
        return type.cast(value);
    }

    private void requireLength(String name, int actual, int expected) {
        require(expected == ANY || actual == expected, "'" + name + "' has length " + actual + ", not " + expected);
    }
}
