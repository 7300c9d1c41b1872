package io.latent.bench;

import io.latent.catalogue.Models;
import io.latent.data.Matrix;
import io.latent.io.TableReader;
import io.latent.search.IndexModel;
import io.latent.search.Searcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Times a saved index: its load, a batch of queries, and one query. */
public final class SearchTiming {
    private static final int SINGLE_QUERIES = 200;

    private SearchTiming() {}

    /** Takes the model's file and the queries'. */
    public static void main(String[] words) throws IOException {
        Matrix queries = TableReader.defaults().read(Path.of(words[1])).toMatrix();
        Map<String, Double> seconds = new LinkedHashMap<>();
        long start = System.nanoTime();
        Searcher searcher = Models.load(Path.of(words[0]), IndexModel.class).searcher(10);
        seconds.put("first load", (System.nanoTime() - start) / 1e9);
        seconds.put("fit", Timing.seconds(() -> searcher.search(queries)));
        float[][] singles = new float[Math.min(SINGLE_QUERIES, queries.rows())][queries.columns()];
        for (int query = 0; query < singles.length; query++) {
            for (int column = 0; column < queries.columns(); column++) {
                singles[query][column] = (float) queries.get(query, column);
            }
        }
        seconds.put("one query", Timing.secondsEach(singles.length, query -> searcher.search(singles[query])));
        Timing.print(seconds);
    }
}
