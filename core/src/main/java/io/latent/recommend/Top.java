package io.latent.recommend;

import io.latent.data.InvalidInputException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request for a list: how long it is, and which items may be in it. Immutable, so it can be kept and shared. */
public final class Top {
    final int count;
    final @Nullable Set<String> allowed;
    final Set<String> denied;
    final Map<String, String> titles;

    private Top(int count, @Nullable Set<String> allowed, Set<String> denied, Map<String, String> titles) {
        this.count = count;
        this.allowed = allowed;
        this.denied = denied;
        this.titles = titles;
    }

    public static Top of(int count) {
        if (count < 1) {
            throw InvalidInputException.of("n must be at least 1, not %d", count);
        }
        return new Top(count, null, Set.of(), Map.of());
    }

    /** Takes only these items, such as those in stock. */
    public Top allow(Collection<String> items) {
        return new Top(count, Set.copyOf(items), denied, titles);
    }

    /** Never takes these items, even if they are allowed. */
    public Top deny(Collection<String> items) {
        return new Top(count, allowed, Set.copyOf(items), titles);
    }

    /** Gives the items their titles, by id. */
    public Top titles(Map<String, String> byItem) {
        return new Top(count, allowed, denied, Map.copyOf(byItem));
    }

    boolean admits(String item) {
        return (allowed == null || allowed.contains(item)) && !denied.contains(item);
    }
}
