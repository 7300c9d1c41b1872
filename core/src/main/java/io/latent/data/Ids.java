package io.latent.data;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opaque names, kept exactly, each with its number from 0. Immutable. */
public final class Ids implements Serializable {
    private final List<String> names;
    private final Map<String, Integer> numbers;

    /** Numbers distinct names in their order. */
    public Ids(List<String> names) {
        this.names = List.copyOf(names);
        numbers = new HashMap<>(2 * names.size());
        for (String name : this.names) {
            if (numbers.put(name, numbers.size()) != null) {
                throw InvalidInputException.of("the id '%s' comes twice", name);
            }
        }
    }

    public int size() {
        return names.size();
    }

    public List<String> names() {
        return names;
    }

    public String name(int number) {
        return names.get(number);
    }

    /** Returns a name's number, or -1 if it is unknown. */
    public int indexOf(String name) {
        return numbers.getOrDefault(name, -1);
    }
}
