package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model's symbols, numbered from 0. */
final class Alphabet implements Serializable {
    static final int UNKNOWN = -2;

    private final List<String> symbols;
    private final Map<String, Integer> numbers = new HashMap<>();

    Alphabet(List<String> symbols) {
        this.symbols = List.copyOf(symbols);
        for (String symbol : symbols) {
            if (numbers.put(symbol, numbers.size()) != null) {
                throw InvalidInputException.of("the symbol '%s' is listed twice", symbol);
            }
        }
    }

    List<String> symbols() {
        return symbols;
    }

    int size() {
        return symbols.size();
    }

    int find(String symbol) {
        return numbers.getOrDefault(symbol, UNKNOWN);
    }

    int require(String symbol) {
        if (find(symbol) == UNKNOWN) {
            throw InvalidInputException.of("the model has never seen '%s'. It knows %s", symbol, Words.list(symbols));
        }
        return find(symbol);
    }

    /** Returns each step's number in this alphabet: -1 if it is missing, or {@link #UNKNOWN}. */
    int[] encode(Categories steps) {
        int[] own = steps.names().stream().mapToInt(this::find).toArray();
        return Arrays.stream(steps.codes())
                .map(code -> code < 0 ? -1 : own[code])
                .toArray();
    }
}
