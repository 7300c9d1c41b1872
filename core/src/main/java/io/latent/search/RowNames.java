package io.latent.search;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Sampling;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What users call the rows of an index. Neither a number nor an id changes when other rows are added or removed.
 *
 * @param next the number of the next row to be added
 * @param ids empty if the numbers serve as ids
 */
record RowNames(int[] numbers, int next, List<String> ids) {
    RowNames {
        ids = List.copyOf(ids);
        if (!ids.isEmpty() && ids.size() != numbers.length) {
            throw InvalidInputException.of("there are %d ids for %d rows", ids.size(), numbers.length);
        }
        Set<String> seen = new HashSet<>();
        for (String id : ids) {
            if (!seen.add(id)) {
                throw InvalidInputException.of("two rows have the id '%s'", id);
            }
        }
    }

    static RowNames numbered(int rows) {
        return new RowNames(Sampling.all(rows), rows, List.of());
    }

    String id(int row) {
        return ids.isEmpty() ? Integer.toString(numbers[row]) : ids.get(row);
    }

    RowNames select(int[] rows) {
        List<String> kept =
                ids.isEmpty() ? ids : Arrays.stream(rows).mapToObj(ids::get).toList();
        return new RowNames(Arrays.stream(rows).map(row -> numbers[row]).toArray(), next, kept);
    }

    RowNames append(int rows, List<String> more) {
        if (rows > 0 && ids.isEmpty() != more.isEmpty()) {
            throw new InvalidInputException(
                    ids.isEmpty()
                            ? "the index's rows have no ids, so new ones can have none"
                            : "the index's rows have ids, so new ones need them too");
        }
        int[] longer = IntStream.concat(Arrays.stream(numbers), IntStream.range(next, next + rows))
                .toArray();
        return new RowNames(
                longer, next + rows, Stream.concat(ids.stream(), more.stream()).toList());
    }
}
