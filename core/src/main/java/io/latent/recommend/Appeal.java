package io.latent.recommend;

/** How much each item appeals to one user, before popularity is added. For one thread. */
interface Appeal {
    float of(int item);

    /** Offers at least the items that appeal most. */
    void offerTo(Picker picker);

    static Appeal of(float[] scores) {
        return new Appeal() {
            @Override
            public float of(int item) {
                return scores[item];
            }

            @Override
            public void offerTo(Picker picker) {
                picker.offerAll(scores);
            }
        };
    }
}
