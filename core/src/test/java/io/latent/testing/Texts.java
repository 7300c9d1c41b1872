package io.latent.testing;

import java.util.SplittableRandom;

/** Seeded text for tests. */
public final class Texts {
    private Texts() {}

    /** Returns lines that each draw on one of four topics, whose words are a0 to a9, b0 to b9 and so on. */
    public static String topics(int lines, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            char topic = (char) ('a' + random.nextInt(4));
            for (int word = 0; word < 10; word++) {
                text.append(topic).append(random.nextInt(10)).append(' ');
            }
            text.append(line % 9 == 0 ? "New York.\n" : "\n");
        }
        return text.toString();
    }
}
