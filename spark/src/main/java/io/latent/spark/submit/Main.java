package io.latent.spark.submit;

import io.latent.data.InvalidInputException;
import io.latent.model.FitFailedException;
import io.latent.spark.LatentEstimator;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;

/** Fits, applies and recommends from {@code spark-submit}, with the command line's names for algorithms and options. */
public final class Main {
    private static final int BAD_INPUT = 2;

    private Main() {}

    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter errors = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        int status = run(() -> SparkSession.builder().getOrCreate(), out, errors, arguments);
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs a command, and returns its exit status. It asks for the session only once the arguments are understood. */
    static int run(Supplier<SparkSession> sessions, PrintWriter out, PrintWriter errors, String... arguments) {
        try {
            if (arguments.length == 0 || List.of("-h", "--help").contains(arguments[0])) {
                out.println("Commands: apply, recommend, " + String.join(", ", LatentEstimator.algorithms()));
                out.println("Each takes --help.");
                return 0;
            }
            Request request = Request.parse(arguments);
            if (request.asksForHelp()) {
                request.printHelp(out);
            } else {
                new Job(sessions.get(), request, out).run();
            }
            return 0;
        } catch (InvalidInputException | CommandLine.ParameterException fault) {
            errors.println("latent: " + fault.getMessage());
            return BAD_INPUT;
        } catch (IOException | FitFailedException failure) {
            errors.println("latent: " + failure);
            return 1;
        }
    }
}
