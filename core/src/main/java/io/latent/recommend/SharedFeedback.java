package io.latent.recommend;

import io.latent.data.Ids;
import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Shards;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Feedback} in shards, each of which holds all the rows of its users. Only the items' ids come to this machine. */
final class SharedFeedback implements AutoCloseable {
    /** All but the users and their cells. */
    final Feedback common;

    final SharedSide users;
    final SharedSide items;

    /** One shard's ratings, with one row for each pair. */
    private record Pairs(Ratings ratings, int repeats) implements Serializable {}

    /** What one shard holds. It has no scale if it is empty. */
    private record Survey(
            int users,
            int pairs,
            int repeats,
            List<String> items,
            @Nullable Scale scale) implements Serializable {}

    SharedFeedback(Shards<Ratings> ratings, Scale.Kind kind, List<String> notes, Context context) {
        int shards = ratings.count();
        try (Shards<Pairs> pairs = ratings.keep((number, own, local) -> distinct(own, kind))) {
            List<Survey> surveys = pairs.collect((own, local) -> survey(own, kind), context);
            long entries = surveys.stream().mapToLong(Survey::pairs).sum();
            Feedback.noteRepeats(surveys.stream().mapToLong(Survey::repeats).sum(), kind, notes);
            Scale scale = pooledScale(surveys);
            Ids ids = new Ids(surveys.stream()
                    .flatMap(survey -> survey.items.stream())
                    .distinct()
                    .toList());
            int[] firsts = new int[shards + 1];
            for (int shard = 0; shard < shards; shard++) {
                firsts[shard + 1] = Math.addExact(firsts[shard], surveys.get(shard).users);
            }
            Shards<SharedSide.Station> ofUsers = pairs.keep((number, own, local) -> {
                SparseMatrix cells = own.ratings
                        .amongItems(ids)
                        .toMatrix(scale::encode, local)
                        .orElseThrow();
                Shard shard = new Shard(new Shard.Place(number, firsts[number], 1, cells.rows()), cells, null);
                return Routes.ofUsers(shard, own.ratings.users().names(), shards);
            });
            double[] likes = ofUsers.sum((station, local) -> Feedback.likes(station.shard().cells, scale), context);
            common = Feedback.withoutUsers(ids, scale, likes, firsts[shards], entries);
            users = new SharedSide(ofUsers, firsts[shards], entries);
            items = new SharedSide(transpose(ofUsers, ids.size(), context), ids.size(), entries);
        }
    }

    private static Pairs distinct(Ratings ratings, Scale.Kind kind) {
        Ratings pairs = ratings.size() == 0 ? ratings : Feedback.distinct(ratings, kind, new ArrayList<>());
        return new Pairs(pairs, ratings.size() - pairs.size());
    }

    private static Survey survey(Pairs pairs, Scale.Kind kind) {
        Ratings own = pairs.ratings;
        return new Survey(
                own.users().size(),
                own.size(),
                pairs.repeats,
                own.items().names(),
                own.size() == 0 ? null : Scale.of(own, kind));
    }

    private static Scale pooledScale(List<Survey> surveys) {
        Scale pooled = null;
        long count = 0;
        for (Survey survey : surveys) {
            count += survey.pairs;
            if (survey.scale != null) {
                pooled = pooled == null ? survey.scale : pooled.pooledWith(survey.scale, (double) survey.pairs / count);
            }
        }
        if (pooled == null) {
            throw new InvalidInputException("there are no ratings to learn from");
        }
        return pooled;
    }

    private static Shards<SharedSide.Station> transpose(Shards<SharedSide.Station> users, int items, Context context) {
        int shards = users.count();
        return users.<SparseMatrix, SharedSide.Station>receive(
                List.of(users.map((station, local) -> Routes.toItems(station.shard(), shards, local), context)),
                (number, station, pieces, local) -> Routes.ofItems(number, pieces, items));
    }

    @Override
    public void close() {
        users.close();
        items.close();
    }
}
