package io.latent.recommend;

import io.latent.data.Ratings;
import io.latent.model.ModelState;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * How values become the cells that models see. Ratings, or the logs of counts, are standardised. An implicit count r
 * becomes log2(1 + r / mean), so that a usual one is 1.
 */
record Scale(Kind kind, double mean, double unit, double lowest, double highest) implements Serializable {
    enum Kind {
        RATINGS,
        LOG_COUNTS,
        IMPLICIT
    }

    static Scale of(Ratings pairs, Kind kind) {
        double first = transform(kind, pairs.value(0));
        double sum = 0;
        double squares = 0;
        double lowest = first;
        double highest = first;
        for (int row = 0; row < pairs.size(); row++) {
            double value = transform(kind, pairs.value(row));
            sum += value - first;
            squares += (value - first) * (value - first);
            if (value < lowest) {
                lowest = value;
            } else if (value > highest) {
                highest = value;
            }
        }
        double shift = sum / pairs.size();
        double variance = squares / pairs.size() - shift * shift;
        return new Scale(kind, first + shift, variance > 0 ? Math.sqrt(variance) : 1, lowest, highest);
    }

    /** Returns the scale of these values and others, which are the given share of all. */
    Scale pooledWith(Scale other, double share) {
        double gap = other.mean - mean;
        double variance = (1 - share) * (variance() + share * gap * gap) + share * other.variance();
        return new Scale(
                kind,
                mean + share * gap,
                variance > 0 ? Math.sqrt(variance) : 1,
                Math.min(lowest, other.lowest),
                Math.max(highest, other.highest));
    }

    private double variance() {
        return lowest == highest ? 0 : unit * unit;
    }

    private static double transform(Kind kind, double value) {
        return kind == Kind.LOG_COUNTS ? Math.log1p(value) : value;
    }

    boolean isImplicit() {
        return kind == Kind.IMPLICIT;
    }

    float encode(double value) {
        if (isImplicit()) {
            return (float) (Math.log1p(value / (mean > 0 ? mean : 1)) / Math.log(2));
        }
        return (float) ((transform(kind, value) - mean) / unit);
    }

    /** Returns a prediction in the data's own terms, and within its range. An implicit score stays as it is. */
    double decode(double cell) {
        if (isImplicit()) {
            return cell;
        }
        double value = Math.min(highest, Math.max(lowest, mean + unit * cell));
        return kind == Kind.LOG_COUNTS ? Math.expm1(value) : value;
    }

    /** Returns how much a cell speaks for its item, from 0 to 1: a half at one deviation below the mean rating. */
    float liking(float cell) {
        if (isImplicit()) {
            return cell > 0 ? 1 : 0;
        }
        float above = 1.5f * (cell + 1);
        return 0.5f + 0.5f * above / (float) Math.sqrt(1 + above * above);
    }

    void write(ModelState state) {
        state.put("feedback", List.of(kind.name())).put("scale", mean, unit, lowest, highest);
    }

    static Scale read(ModelState state) {
        double[] scale = state.doubles("scale", 4);
        String name = state.strings("feedback", 1).get(0);
        state.require(
                Stream.of(Kind.values()).map(Kind::name).anyMatch(name::equals), "its kind of feedback is unknown");
        return new Scale(Kind.valueOf(name), scale[0], scale[1], scale[2], scale[3]);
    }
}
