package io.latent.data.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The usual names of the columns of ratings and baskets, in lower case, and the likeliest first. */
public final class RatingNames {
    public static final List<String> PEOPLE = withIds("user", "customer", "visitor", "reviewer", "member", "client");
    public static final List<String> BASKETS = withIds("basket", "order", "transaction", "invoice", "session");
    public static final List<String> ITEMS = withIds(
            "item", "movie", "product", "sku", "stock", "asin", "book", "isbn", "song", "track", "artist", "business");
    public static final List<String> RATINGS =
            List.of("rating", "stars", "score", "overall", "count", "plays", "clicks", "quantity", "weight", "value");
    public static final List<String> TIMES = List.of("time", "timestamp", "date", "datetime");

    private RatingNames() {}

    private static List<String> withIds(String... nouns) {
        List<String> names = new ArrayList<>();
        for (String noun : nouns) {
            for (String suffix : List.of("id", "no", "code")) {
                for (String joint : List.of("_", "", "-", " ")) {
                    names.add(noun + joint + suffix);
                }
            }
            names.add(noun);
        }
        return List.copyOf(names);
    }

    /** Returns the names of every kind of id, which a reader should keep as exact text. */
    public static String[] ofIds() {
        return Stream.of(PEOPLE, BASKETS, ITEMS).flatMap(List::stream).toArray(String[]::new);
    }

    /** Returns whether a header names a column of users or of baskets. */
    public static boolean namesUsers(List<String> header) {
        return header.stream()
                .map(RatingNames::lower)
                .anyMatch(name -> PEOPLE.contains(name) || BASKETS.contains(name));
    }

    public static boolean namesItems(String name) {
        return ITEMS.contains(lower(name));
    }

    /** Returns whether a name is that of any id, such as review_id. */
    public static boolean namesIds(String name) {
        return namesUsers(List.of(name)) || namesItems(name) || name.matches("(?i:(.*[ _.-])?id)|.*[a-z](ID|Id)");
    }

    public static boolean namesCounts(String name) {
        return lower(name).matches("count|plays|clicks|quantity");
    }

    /** Returns whether a name is plainly that of a moment, as rated_at and ReviewDate are. */
    public static boolean suitsDates(String name) {
        return name.matches("(?i:(.*[ _.-])?(date|timestamp|ts|when)|.*[ _.-](at|on))|.*[a-z](At|On|Date)");
    }

    /** Returns whether a name is that of a moment, or else of a duration, as watch_time is. */
    public static boolean suitsTimes(String name) {
        return suitsDates(name) || lower(name).contains("time");
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
