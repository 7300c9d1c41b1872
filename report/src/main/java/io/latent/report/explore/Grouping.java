package io.latent.report.explore;

import io.latent.kmeans.KCurve;
import java.util.List;

/**
 * The division of the rows that was kept, and the evidence for it.
 *
 * @param trials what each method made of the whole sample
 * @param curve the k-means fits that set the range of the search
 * @param rows how many rows the search used
 */
record Grouping(Division division, Kind kind, List<Trial> trials, KCurve curve, int rows) {
    enum Kind {
        /** With gaps between them, and stable. */
        GROUPS,
        /** Slices that were asked for, of data with no such gaps. */
        SEGMENTS,
        NONE
    }

    int groups() {
        return division.groups();
    }

    /** Returns that of its least stable division. */
    double stability() {
        return division.all().mapToDouble(Division::stability).min().orElseThrow();
    }

    /** Returns that of the shallowest valley in any of its divisions. */
    double depth() {
        return division.all()
                .mapToDouble(part -> part.trial().verdict().depth())
                .min()
                .orElseThrow();
    }

    /** Returns what one of its parts is called. */
    String noun() {
        return kind == Kind.SEGMENTS ? "Segment" : "Group";
    }

    boolean hasTooFewRows() {
        return rows < 30;
    }

    boolean isClear() {
        return kind == Kind.GROUPS && depth() >= 0.5 && stability() >= 0.85;
    }
}
