package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.distance.internal.CentreSearch;
import io.latent.distance.internal.Centres;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Keeps each row with its nearest centre as the centres move, by the bounds of Yinyang k-means (Ding et al., 2015) in
 * the simplified form of Newling and Fleuret (2016).
 *
 * <p>A row has an upper bound on the distance to its own centre, and for each group of centres a lower bound on the
 * distance to the others. By the triangle inequality the bounds loosen by no more than the centres move, and a group is
 * scanned only if its bound falls under the row's. With one group this is Hamerly's algorithm (2010).
 */
final class Assignment {
    private static final int UNASSIGNED = -1;

    private final Problem problem;
    private final CentreGroups groups;
    private final IntUnaryOperator clusterOf;
    // Each row's centre, by its place among the grouped centres.
    private final int[] places;
    private final float[] upper;
    // The bounds of a run of aligned rows lie together, group by group.
    private final float[][] lower;
    private double[][] previous;

    Assignment(Problem problem, double[][] centres) {
        this.problem = problem;
        groups = CentreGroups.of(problem, centres);
        clusterOf = groups::cluster;
        places = new int[problem.rows()];
        upper = new float[problem.rows()];
        lower = new float[(problem.rows() - 1) / CentreSearch.tileRows(problem.rows()) + 1][];
        Arrays.fill(places, UNASSIGNED);
        previous = groups.arrange(centres);
    }

    int[] labels() {
        int[] labels = new int[places.length];
        for (int row = 0; row < labels.length; row++) {
            labels[row] = groups.cluster(places[row]);
        }
        return labels;
    }

    /** Moves each row to its nearest centre, and returns what that changes in the clusters' sums. */
    ClusterSums update(double[][] centres, Context context) {
        double[][] arranged = groups.arrange(centres);
        float[] drifts = new float[centres.length];
        float[] groupDrifts = new float[groups.count()];
        double scale = problem.points().frame().scale();
        for (int place = 0; place < centres.length; place++) {
            drifts[place] =
                    Math.nextUp((float) (scale * Math.sqrt(Doubles.squaredDistance(arranged[place], previous[place]))));
            groupDrifts[groups.of(place)] = Math.max(groupDrifts[groups.of(place)], drifts[place]);
        }
        previous = arranged;
        Centres packed = problem.pack(arranged);
        ClusterSums moves = ClusterSums.blocks(problem, centres.length)
                .reduce(
                        context,
                        () -> new Pass(packed, drifts, groupDrifts),
                        Pass::update,
                        (pass, other) -> pass.moves.merge(other.moves))
                .moves;
        return moves.renumbered(clusterOf);
    }

    /** One thread's work on a run of tiles. Rows are numbered within the tile. */
    private final class Pass {
        final ClusterSums moves;
        private final Centres centres;
        private final float[] drifts;
        private final float[] groupDrifts;
        private final CentreSearch search;
        private final int height = Math.min(places.length, CentreSearch.tileRows(places.length));
        private final float[] scratch = new float[height];
        private final int[] doubtful = new int[height];
        private final int[] ownGroup = new int[height];
        private final int[] picks = new int[height];
        private float[] bounds = new float[0];
        private int first;
        private int doubts;

        Pass(Centres centres, float[] drifts, float[] groupDrifts) {
            this.centres = centres;
            this.drifts = drifts;
            this.groupDrifts = groupDrifts;
            moves = new ClusterSums(problem, centres.count());
            search = new CentreSearch(problem.points(), centres);
        }

        void update(int from, int to) {
            first = from;
            if (places[from] == UNASSIGNED) {
                lower[from / height] = new float[groups.count() * height];
            }
            bounds = lower[from / height];
            findDoubtful(to - from);
            search.start(from, to);
            // A row's own group comes first: it tightens the upper bound, which rules out most other groups.
            for (int group = 0; group < groups.count(); group++) {
                scan(group, pickOwn(group));
            }
            if (groups.count() > 1) {
                tighten();
                for (int group = 0; group < groups.count(); group++) {
                    scan(group, pickOthers(group));
                }
            }
            for (int i = 0; i < doubts; i++) {
                settle(doubtful[i]);
            }
        }

        /** Loosens the bounds by the drifts, and lists the rows whose bounds then overlap. */
        private void findDoubtful(int rows) {
            Arrays.fill(scratch, Float.POSITIVE_INFINITY);
            for (int group = 0; group < groups.count(); group++) {
                loosen(group * height, rows, groupDrifts[group]);
            }
            int count = 0;
            for (int row = 0; row < rows; row++) {
                int place = Math.max(0, places[first + row]);
                upper[first + row] += drifts[place];
                doubtful[count] = row;
                ownGroup[count] = groups.of(place);
                count += upper[first + row] < scratch[row] ? 0 : 1;
            }
            doubts = count;
        }

        private void loosen(int at, int rows, float drift) {
            for (int row = 0; row < rows; row++) {
                float bound = bounds[at + row] - drift;
                bounds[at + row] = bound;
                scratch[row] = Math.min(scratch[row], bound);
            }
        }

        private int pickOwn(int group) {
            int count = 0;
            for (int i = 0; i < doubts; i++) {
                picks[count] = doubtful[i];
                count += ownGroup[i] == group ? 1 : 0;
            }
            return count;
        }

        private void tighten() {
            for (int i = 0; i < doubts; i++) {
                upper[first + doubtful[i]] = (float) Math.sqrt(search.ceiling(doubtful[i]));
            }
        }

        private int pickOthers(int group) {
            int count = 0;
            for (int i = 0; i < doubts; i++) {
                int row = doubtful[i];
                picks[count] = row;
                count += ownGroup[i] == group || upper[first + row] < bounds[group * height + row] ? 0 : 1;
            }
            return count;
        }

        private void scan(int group, int count) {
            search.scan(picks, count, groups.start(group), groups.end(group), scratch);
            for (int i = 0; i < count; i++) {
                bounds[group * height + picks[i]] = (float) Math.sqrt(search.floor(picks[i], scratch[i]));
            }
        }

        private void settle(int row) {
            int place = search.settle(row, clusterOf);
            upper[first + row] = (float) Math.sqrt(search.ceiling(row));
            bounds[groups.of(place) * height + row] = (float) Math.sqrt(search.runnerUpFloor(row));
            int old = places[first + row];
            if (place != old) {
                places[first + row] = place;
                moves.add(problem, first + row, place, 1, centres);
                if (old != UNASSIGNED) {
                    moves.add(problem, first + row, old, -1, centres);
                }
            }
        }
    }
}
