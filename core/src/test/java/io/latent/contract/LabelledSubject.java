package io.latent.contract;

import io.latent.data.Categories;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.TextColumn;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The matrices of {@link MatrixSubject}, with each row's class set by how it compares with the first in two columns. */
final class LabelledSubject implements Subject<Labelled> {
    private final MatrixSubject matrices = new MatrixSubject();

    private static Labelled labelled(Matrix rows) {
        int last = rows.columns() - 1;
        String[] names = new String[rows.rows()];
        Arrays.setAll(
                names,
                row -> rows.get(row, 0) > rows.get(0, 0) ? "0" : rows.get(row, last) > rows.get(0, last) ? "1" : "2");
        return new Labelled(rows, Categories.of(TextColumn.of("class", names)));
    }

    @Override
    public Labelled ordinary(Terms terms) {
        return labelled(matrices.ordinary(terms));
    }

    @Override
    public Map<String, Labelled> awkward(Terms terms) {
        Map<String, Labelled> inputs = new LinkedHashMap<>();
        matrices.awkward(terms).forEach((name, rows) -> inputs.put(name, labelled(rows)));
        inputs.put("no labels", Labelled.of(Matrix.column(1, 2), new int[] {-1, -1}));
        inputs.put("an empty class", Labelled.of(Matrix.column(1, 2), new int[] {0, 2}));
        return inputs;
    }

    @Override
    public Object contents(Labelled data) {
        return List.of(
                matrices.contents(data.rows()), Arrays.toString(data.classes().codes()));
    }

    @Override
    public Map<String, double[][]> outputs(Model model, Labelled data, Context context) {
        return matrices.outputs(model, data.rows(), context);
    }

    @Override
    public void checkResult(Fitted<?> fitted, Labelled data, Terms terms) {
        matrices.checkResult(fitted, data.rows(), terms);
    }

    @Override
    public void checkOneAtATime(Model model, Labelled data, Terms terms) {
        matrices.checkOneAtATime(model, data.rows(), terms);
    }

    @Override
    public void checkScales(Estimator<Labelled, ?, ?> estimator, Terms terms) {
        matrices.checkScales(
                rows -> estimator.fitted(labelled(rows), Context.defaults()).result(), terms);
    }

    @Override
    public Labelled ofSize(int multiple, Terms terms) {
        return labelled(matrices.ofSize(multiple, terms));
    }
}
