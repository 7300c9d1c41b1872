package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.energy.BinaryImage;
import io.latent.energy.MrfModel;
import io.latent.io.Png;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Serves the algorithms that clean a binary image: a PNG comes in, and a PNG goes out. */
final class ImageKind implements InputKind {
    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == BinaryImage.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        // A PNG says all that there is to know about reading it.
    }

    @Override
    public void declareApply(Syntax syntax) {
        // As for a fit.
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        Optional<Path> output = claim(call);
        String file = call.arguments().get(0);
        List<String> notes = new ArrayList<>();
        BinaryImage image = read(file, notes, call);
        Fitted<?> fitted = call.about(
                file, () -> algorithm.on(BinaryImage.class).estimator(options).fitted(image, call.context()));
        BinaryImage clean = BinaryImage.of(fitted.result().toMatrix());
        Summary summary = finish(Summary.of(fitted.model()), image, clean, output, call);
        return new Fit(fitted.model(), image, summary.fit(fitted.model()).notes(notes));
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        if (what.isPresent() && what.get() != Output.RECONSTRUCT) {
            throw InvalidInputException.of(
                    "an %s model has no '%s'. It has reconstruct", model.algorithm(), OptionType.word(what.get()));
        }
        Optional<Path> output = claim(call);
        String file = call.arguments().get(1);
        List<String> notes = new ArrayList<>();
        BinaryImage image = read(file, notes, call);
        BinaryImage clean = call.about(file, () -> ((MrfModel) model).denoise(image, call.context()));
        return finish(Summary.of(model), image, clean, output, call).notes(notes);
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) {
        throw InvalidInputException.of("an %s model cleans images, and cannot draw new ones", model.algorithm());
    }

    private static Optional<Path> claim(Call call) throws IOException {
        Optional<String> name = call.arguments().text("-o");
        if (name.isPresent() && !name.get().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw InvalidInputException.of("%s: the result is an image, so its name must end in .png", name.get());
        }
        return call.claim("-o");
    }

    private static BinaryImage read(String file, List<String> notes, Call call) throws IOException {
        if (file.equals(Call.STANDARD)) {
            throw new InvalidInputException("an image cannot come from standard input: name a PNG file");
        }
        Matrix brightness = call.read(file, Png::read);
        long grey = IntStream.range(0, brightness.rows())
                .mapToLong(row -> Arrays.stream(brightness.row(row))
                        .filter(light -> light != 0 && light != 1)
                        .count())
                .sum();
        if (grey > 0) {
            notes.add("Rounded " + Words.count(grey, "grey or coloured pixel") + " to black or white.");
        }
        return call.about(file, () -> BinaryImage.of(brightness));
    }

    private static Summary finish(
            Summary summary, BinaryImage image, BinaryImage clean, Optional<Path> output, Call call)
            throws IOException {
        if (output.isPresent()) {
            call.write(output.get(), out -> Png.write(clean.toMatrix(), out));
        }
        return summary.figure("width", image.width())
                .figure("height", image.height())
                .figure("pixels_changed", image.distance(clean));
    }
}
