package io.latent.report.explore;

import io.latent.model.MatrixModel;
import io.latent.prepare.RegroupedModel;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A trial that was kept, with the finer divisions that were found inside its groups.
 *
 * @param stability the mean adjusted Rand index between the trial and refits on resampled rows
 * @param within the divisions of those of its groups that have any, by group
 */
record Division(Trial trial, double stability, Map<Integer, Division> within) {
    /** Returns the number of groups at the finest level. */
    int groups() {
        return Math.max(1, trial.groups())
                + within.values().stream().mapToInt(part -> part.groups() - 1).sum();
    }

    /** Returns this division and all those inside it. */
    Stream<Division> all() {
        return Stream.concat(Stream.of(this), within.values().stream().flatMap(Division::all));
    }

    MatrixModel model() {
        Map<Integer, MatrixModel> splits = new TreeMap<>();
        within.forEach((group, part) -> splits.put(group, part.model()));
        return splits.isEmpty()
                ? trial.model().get()
                : RegroupedModel.splitting(trial.model().get(), splits);
    }
}
