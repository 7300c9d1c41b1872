package io.latent.cli;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The standard streams. Users' text is printed with its control characters spelt out, so it cannot steer the screen. */
final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean showsProgress;
    private boolean statusShown;
    private boolean silent;

    Terminal(InputStream in, OutputStream out, OutputStream err, boolean showsProgress) {
        this.in = in;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.showsProgress = showsProgress;
    }

    InputStream input() {
        return in;
    }

    /** Returns standard output, for a result. */
    OutputStream output() {
        showStatus("");
        return out;
    }

    /** Returns whether standard output is a screen, which only Linux lets Java 17 find out. */
    boolean printsToScreen() {
        try {
            return Path.of("/proc/self/fd/1").toRealPath().toString().matches("/dev/(pts/|tty).*");
        } catch (IOException unknown) {
            return false;
        }
    }

    /** Returns whether standard error is a screen. */
    boolean showsProgress() {
        return showsProgress;
    }

    void print(String line) {
        printExactly(visible(line));
    }

    /** Prints a line that is escaped already. */
    void printExactly(String line) {
        try {
            output().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException closed) {
            throw new UncheckedIOException(closed);
        }
    }

    /** Replaces the line of progress, or erases it if the text is empty. */
    synchronized void showStatus(String text) {
        if (!silent && (statusShown || !text.isEmpty())) {
            err.print(ERASE_LINE + visible(text));
            statusShown = !text.isEmpty();
        }
    }

    /** Erases the line of progress, and prints no more progress or errors. */
    synchronized void silence() {
        showStatus("");
        silent = true;
    }

    synchronized void fail(String message, @Nullable Throwable trace) {
        if (silent) {
            return;
        }
        showStatus("");
        err.println("latent: " + visible(message.replace(System.lineSeparator(), " ")));
        if (trace != null) {
            StringWriter lines = new StringWriter();
            trace.printStackTrace(new PrintWriter(lines));
            lines.toString().lines().forEach(line -> err.println(visible(line.replace("\t", "    "))));
        }
    }

    void flush() throws IOException {
        output().flush();
    }

    /** Spells out control characters and those that reverse the direction of text, as JSON would. */
    static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isISOControl(c) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                shown.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }
}
