package io.latent.bench;

import io.latent.catalogue.Catalogue;
import io.latent.data.Ratings;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.parallel.Context;
import io.latent.recommend.Recommender;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times a recommender's fit, with its predictions for a test file, and then one user's top 10. */
public final class RecommenderTiming {
    private static final int CALLS = 200;

    private RecommenderTiming() {}

    /** Takes the algorithm, the training file, the test file and any options. */
    public static void main(String[] words) throws IOException {
        Algorithm<Ratings, ?> algorithm =
                Catalogue.find(words[0]).orElseThrow().algorithm().on(Ratings.class);
        Estimator<Ratings, ?, ?> estimator =
                algorithm.estimator(Timing.options(algorithm, List.of(words).subList(3, words.length)));
        Ratings training = read(words[1]);
        Ratings test = read(words[2]);
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put(
                "fit", Timing.seconds(() -> ((Recommender) estimator.fit(training)).predict(test, Context.defaults())));
        Recommender model = (Recommender) estimator.fit(training);
        List<String> users = model.users().names();
        seconds.put("top 10", Timing.secondsEach(CALLS, call -> model.recommend(users.get(call % users.size()), 10)));
        Timing.print(seconds);
    }

    private static Ratings read(String file) throws IOException {
        return Ratings.of(TableReader.defaults().textColumnsAt(0, 1).read(Path.of(file)));
    }
}
