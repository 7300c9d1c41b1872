package io.latent.cli;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.RegroupedModel;
import java.util.List;

/** Every {@link InputKind}. The first that serves an algorithm takes it. */
final class InputKinds {
    private InputKinds() {}

    static List<InputKind> all() {
        return List.of(
                new IndexKind(),
                new SequenceKind(),
                new ImageKind(),
                new BasketsKind(),
                new RatingsKind(),
                new CorpusKind(),
                new TableKind());
    }

    static InputKind of(Algorithm<?, ?> algorithm) {
        for (InputKind kind : all()) {
            if (kind.serves(algorithm)) {
                return kind;
            }
        }
        throw new IllegalStateException("no command reads " + algorithm.input().getSimpleName());
    }

    static InputKind of(Model model) {
        String name = model instanceof PipelineModel pipeline ? pipeline.last().algorithm() : model.algorithm();
        if (name.equals(RegroupedModel.NAME)) {
            return new TableKind();
        }
        return of(Catalogue.find(name)
                .orElseThrow(() -> InvalidInputException.of("a saved %s is for use from Java", name))
                .algorithm());
    }
}
