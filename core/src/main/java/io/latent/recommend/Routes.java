package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Shards;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lays out the shards of both sides, and what each must send to which. Item i belongs to shard i mod the number of shards.
 * A shard of users numbers items as everyone does, and a shard of items numbers only the users who have met them.
 */
final class Routes {
    private Routes() {}

    private static Shard.Place placeOfItems(int number, int shards, int items) {
        return new Shard.Place(number, number, shards, (items - number + shards - 1) / shards);
    }

    static SharedSide.Station ofUsers(Shard users, List<String> ids, int shards) {
        SparseMatrix cells = users.cells;
        BitSet[] needed = new BitSet[shards];
        Arrays.setAll(needed, shard -> new BitSet());
        for (int user = 0; user < cells.rows(); user++) {
            for (int entry = cells.start(user); entry < cells.start(user + 1); entry++) {
                needed[cells.index(entry) % shards].set(user);
            }
        }
        int[][] sends = new int[shards][];
        int[][] places = new int[shards][];
        BitSet met = usedColumns(cells);
        for (int shard = 0; shard < shards; shard++) {
            sends[shard] = needed[shard].stream().toArray();
            places[shard] = Arrays.stream(
                            placeOfItems(shard, shards, cells.columns()).numbers())
                    .filter(met::get)
                    .toArray();
        }
        return new SharedSide.Station(users, sends, places, ids);
    }

    /** Returns, for each shard of items, its rows of the transpose of some users' cells. */
    static List<Shards.Letter<SparseMatrix>> toItems(Shard users, int shards, Context context) {
        SparseMatrix byItem = users.cells.transpose(context);
        return IntStream.range(0, shards)
                .mapToObj(to -> new Shards.Letter<>(
                        to,
                        users.place.number(),
                        byItem.select(placeOfItems(to, shards, byItem.rows()).numbers())))
                .toList();
    }

    /** Joins what each shard of users sent, side by side. */
    static SharedSide.Station ofItems(int number, List<SparseMatrix> pieces, int items) {
        int shards = pieces.size();
        Shard.Place place = placeOfItems(number, shards, items);
        int[][] sends = new int[shards][];
        int[][] places = new int[shards][];
        int[][] columns = new int[shards][];
        int width = 0;
        for (int from = 0; from < shards; from++) {
            SparseMatrix piece = pieces.get(from);
            int[] users = usedColumns(piece).stream().toArray();
            sends[from] = IntStream.range(0, place.rows())
                    .filter(row -> piece.start(row + 1) > piece.start(row))
                    .toArray();
            places[from] = IntStream.range(width, width + users.length).toArray();
            columns[from] = new int[piece.columns()];
            for (int user : users) {
                columns[from][user] = width++;
            }
        }
        return new SharedSide.Station(
                new Shard(place, sideBySide(pieces, columns, width), null), sends, places, List.of());
    }

    private static SparseMatrix sideBySide(List<SparseMatrix> pieces, int[][] columns, int width) {
        int[] starts = new int[pieces.get(0).rows() + 1];
        int[] indices = new int
                [Math.toIntExact(
                        pieces.stream().mapToLong(SparseMatrix::entries).sum())];
        float[] cells = new float[indices.length];
        int count = 0;
        for (int row = 0; row + 1 < starts.length; row++) {
            for (int from = 0; from < pieces.size(); from++) {
                SparseMatrix piece = pieces.get(from);
                for (int entry = piece.start(row); entry < piece.start(row + 1); entry++) {
                    indices[count] = columns[from][piece.index(entry)];
                    cells[count++] = piece.value(entry);
                }
            }
            starts[row + 1] = count;
        }
        return SparseMatrix.ofRows(width, starts, indices, cells);
    }

    private static BitSet usedColumns(SparseMatrix cells) {
        BitSet used = new BitSet(cells.columns());
        for (int entry = 0; entry < cells.entries(); entry++) {
            used.set(cells.index(entry));
        }
        return used;
    }
}
