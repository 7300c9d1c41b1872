package io.latent.cli;

import io.latent.data.internal.Words;
import io.latent.parallel.Progress;

/** Shows a job's stage and the time that it has left, on one line that rewrites itself. */
final class ProgressLine implements Progress {
    private static final long NANOS_BETWEEN = 250_000_000;

    private final Terminal terminal;
    private String stage = "";
    private long stageStart;
    private long doneAtStart;
    private long lastShown = System.nanoTime();

    ProgressLine(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void update(String newStage, long done, long total) {
        long now = System.nanoTime();
        if (!newStage.equals(stage) || done < doneAtStart) {
            stage = newStage;
            stageStart = now;
            doneAtStart = done;
        }
        if (now - lastShown >= NANOS_BETWEEN && done > doneAtStart) {
            lastShown = now;
            double secondsLeft = (now - stageStart) / 1e9 / (double) (done - doneAtStart) * (double) (total - done);
            String left =
                    secondsLeft < 100 ? (long) Math.ceil(secondsLeft) + " s" : Math.round(secondsLeft / 60) + " min";
            terminal.showStatus(stage + ": " + Words.number((double) done, 1) + " of " + Words.number((double) total, 1)
                    + ", at most " + left + " left");
        }
    }
}
