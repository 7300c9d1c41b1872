package io.latent.recommend;

import io.latent.data.SparseMatrix;

/** Counts of the users that items have in common, a row at a time. */
final class Together {
    /** A cosine is halved if it rests on this many users. */
    private static final float FEW_USERS = 5;

    private Together() {}

    static int count(SparseMatrix cells, int row) {
        return cells.start(row + 1) - cells.start(row);
    }

    /** Returns how many users each item shares with one. */
    static int[] with(Feedback feedback, int item) {
        SparseMatrix byUser = feedback.byUser;
        History users = new History(feedback.byItem(), item, -1);
        int[] shared = new int[byUser.columns()];
        for (int place = 0; place < users.size(); place++) {
            int user = users.item(place);
            for (int entry = byUser.start(user); entry < byUser.start(user + 1); entry++) {
                shared[byUser.index(entry)]++;
            }
        }
        return shared;
    }

    /** Returns the cosine of each item's set of users with one item's, shrunk where they share few. */
    static float[] cosines(Feedback feedback, int item) {
        int[] shared = with(feedback, item);
        float[] cosines = new float[shared.length];
        for (int other = 0; other < shared.length; other++) {
            double lengths = Math.sqrt((double) shared[item] * count(feedback.byItem(), other));
            cosines[other] = (float) (shared[other] / lengths) * shared[other] / (shared[other] + FEW_USERS);
        }
        return cosines;
    }
}
