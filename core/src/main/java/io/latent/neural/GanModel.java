package io.latent.neural;

import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Network;
import io.latent.parallel.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A fitted {@link Gan}, which draws new rows. A row's score is the critic's logit: the log-odds that the row is real and not
 * made. That is not a density, and it is near 0 for every row once the generator has caught up.
 */
public final class GanModel extends MatrixModel implements Sampler, Scorer {
    private final Adversaries.Players players;
    private final Likeness likeness;

    GanModel(Options options, FitReport report, Adversaries.Players players, Likeness likeness) {
        super(options, report);
        this.players = players;
        this.likeness = likeness;
    }

    /** Returns how near its samples are to the rows that the fit held out. */
    public Likeness likeness() {
        return likeness;
    }

    @Override
    public int columns() {
        return players.cells().columns();
    }

    @Override
    public Matrix sample(int count, long seed, Context context) {
        return players.sample(count, seed, context);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        double[] logits = new double[data.rows()];
        Inference.run(
                players.cells(),
                players.critic(),
                data,
                context,
                (row, outputs, targets, slot) -> logits[row] = outputs.get(slot, 0));
        return logits;
    }

    @Override
    public Output defaultOutput() {
        return Output.SCORE;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", players.generator().inputs());
        figures.put("neighbor_accuracy", likeness.neighborAccuracy());
        figures.put("coverage", likeness.coverage());
        figures.put("energy_distance", likeness.energyDistance());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        players.cells().write(state, "");
        players.generator().write(state, "generator");
        players.critic().write(state, "critic");
        state.put("likeness", likeness.neighborAccuracy(), likeness.coverage(), likeness.energyDistance());
    }

    static GanModel read(Options options, ModelState state) {
        Cells cells = Cells.read(state, "");
        Network generator = Network.read(state, "generator", ModelState.ANY, false);
        state.require(generator.outputs() == cells.columns(), "its generator does not fit its columns");
        double[] figures = state.doubles("likeness", 3);
        return new GanModel(
                options,
                state.report(),
                new Adversaries.Players(cells, generator, Network.read(state, "critic", cells.columns(), false)),
                new Likeness(figures[0], figures[1], figures[2]));
    }
}
