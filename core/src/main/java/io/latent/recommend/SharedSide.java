package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Shards;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.recommend.internal.AlsUser;
import io.latent.recommend.internal.SparseRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A side whose shards lie on several machines, as in Zhou and others (2008). Before a half step, each shard of the other
 * side sends each of these the values that it has a use for, once however many of its cells need them.
 *
 * <p>A shard's own values also come to it by letter. So a half step depends only on the cells and on letters, and the work
 * of replacing a lost shard does not grow with the iterations.
 */
final class SharedSide implements Side, AutoCloseable {
    private static final int OWN = -1;

    private final int rows;
    private final long entries;
    private final List<Shards<?>> lasting = new ArrayList<>();
    private Shards<Station> stations;
    private Parts<Station> present;
    private @Nullable Shards<?> lastStep;

    /**
     * A shard with its routes.
     *
     * @param sends for each shard of the other side, the rows that it needs of this one
     * @param places for each shard of the other side, the columns of the rows that it sends
     * @param ids the users' ids, or nothing for items
     */
    record Station(Shard shard, int[][] sends, int[][] places, List<String> ids) implements Serializable {
        Station with(Shard other) {
            return new Station(other, sends, places, ids);
        }

        List<Shards.Letter<Shard.Values>> toPartners() {
            return IntStream.range(0, sends.length)
                    .mapToObj(to -> new Shards.Letter<>(to, shard.place.number(), shard.values.select(sends[to])))
                    .toList();
        }

        List<Shards.Letter<Shard.Values>> toItself() {
            return List.of(new Shards.Letter<>(shard.place.number(), OWN, shard.values));
        }

        Shard.Values partners(List<Shard.Values> letters) {
            Shard.Values all = Shard.Values.zeros(
                    shard.cells.columns(), letters.get(0).factors().columns());
            for (int from = 0; from < places.length; from++) {
                letters.get(from).spread(places[from], all);
            }
            return all;
        }
    }

    private record Outcome<R>(Station station, R result) implements Serializable {}

    private record Placed(Shard.Place place, Shard.Values values) implements Serializable {}

    SharedSide(Shards<Station> stations, int rows, long entries) {
        this.rows = rows;
        this.entries = entries;
        this.stations = stations;
        present = stations;
        lasting.add(stations);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public long entries() {
        return entries;
    }

    @Override
    public Parts<Shard> shards() {
        return present.map((station, local) -> station.shard, Context.defaults());
    }

    @Override
    public void describe(Parts.Step<Shard, Tile> features, Context context) {
        stations = stations.keep((number, station, local) ->
                station.with(new Shard(station.shard.place, station.shard.cells, features.on(station.shard, local))));
        present = stations;
        lasting.add(stations);
    }

    @Override
    public void change(Change change, Context context) {
        present = present.map(
                (station, local) -> {
                    Shard.Values before = station.shard.values;
                    Shard copy = station.shard.with(before.select(Sampling.all(before.biases().length)));
                    change.on(copy, local);
                    return station.with(copy);
                },
                context);
    }

    @Override
    public <R> R meet(Side other, Meeting<R> step, Parts.Merge<R> merge, Context context) {
        Shards<Outcome<R>> next = stations.<Shard.Values, Outcome<R>>receive(
                List.of(
                        present.map((station, local) -> station.toItself(), context),
                        ((SharedSide) other).present.map((station, local) -> station.toPartners(), context)),
                (number, station, letters, local) -> {
                    Shard shard = station.shard.with(letters.get(0));
                    R result = step.on(shard, station.partners(letters.subList(1, letters.size())), local);
                    return new Outcome<>(station.with(shard), result);
                });
        R total = next.reduce((outcome, local) -> outcome.result, merge, context);
        forgetLastStep();
        lastStep = next;
        present = next.map((outcome, local) -> outcome.station, context);
        return total;
    }

    @Override
    public Shard.Values gather(Context context) {
        List<Placed> pieces = shards().collect((shard, local) -> new Placed(shard.place, shard.values), context);
        Shard.Values all =
                Shard.Values.zeros(rows, pieces.get(0).values.factors().columns());
        pieces.forEach(piece -> piece.values.spread(piece.place.numbers(), all));
        return all;
    }

    @Override
    public SparseMatrix select(int[] users, Context context) {
        List<SparseMatrix> pieces = stations.collect(
                (station, local) -> station.shard.cells.select(station.shard.place.rowsAmong(users)), context);
        List<SparseRow> picked = new ArrayList<>();
        pieces.forEach(piece -> IntStream.range(0, piece.rows()).forEach(row -> picked.add(SparseRow.of(piece, row))));
        return SparseRow.stack(picked, pieces.get(0).columns());
    }

    /** Returns the users as a model holds them, with so many factors each. They outlive this side. */
    Shards<List<AlsUser>> toUsers(int k, Context context) {
        Shards<List<AlsUser>> users = stations.<Shard.Values, List<AlsUser>>receive(
                List.of(present.map((station, local) -> station.toItself(), context)),
                (number, station, letters, local) -> {
                    Shard.Values own = letters.get(0);
                    return IntStream.range(0, station.ids.size())
                            .mapToObj(row -> new AlsUser(
                                    station.ids.get(row),
                                    SparseRow.of(station.shard.cells, row),
                                    Arrays.copyOf(Factors.row(own.factors(), row), k),
                                    own.biases()[row]))
                            .toList();
                });
        // One pass, so that they are kept before what they come from is let go.
        users.collect((shard, local) -> shard.size(), context);
        return users;
    }

    private void forgetLastStep() {
        if (lastStep != null) {
            lastStep.close();
        }
    }

    @Override
    public void close() {
        forgetLastStep();
        lasting.forEach(Shards::close);
    }
}
