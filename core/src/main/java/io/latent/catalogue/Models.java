package io.latent.catalogue;

import io.latent.bandit.BanditState;
import io.latent.bandit.Policy;
import io.latent.data.InvalidInputException;
import io.latent.model.Model;
import io.latent.model.ModelFile;
import io.latent.model.ModelState;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.RegroupedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Opens saved models. A damaged file, or one from a newer Latent, gets an {@link InvalidInputException}. */
public final class Models {
    private Models() {}

    /**
     * Opens a model of the given type: {@link Model} for any.
     *
     * <p>The command line saves a {@link PipelineModel}. Asking for its last step's type instead works if the pipeline
     * hands that step the numeric columns unchanged, and is refused otherwise, since the step would misread raw rows.
     */
    public static <M extends Model> M load(Path path, Class<M> type) throws IOException {
        return as(type, open(ModelFile.read(path)));
    }

    /** Does the same for a stream, which it reads to the end and leaves open. */
    public static <M extends Model> M load(InputStream in, Class<M> type) throws IOException {
        return as(type, open(ModelFile.read(in)));
    }

    /** Rebuilds a model from what a file held. */
    public static Model open(ModelState state) {
        if (state.algorithm().equals(Pipeline.NAME)) {
            return PipelineModel.read(state, Models::open);
        }
        if (state.algorithm().equals(RegroupedModel.NAME)) {
            return RegroupedModel.read(state, Models::open);
        }
        if (state.algorithm().equals(Preparation.ALGORITHM.name())) {
            return Preparation.ALGORITHM.open(state);
        }
        if (state.algorithm().equals(Policy.OPTIONS.algorithm())) {
            return BanditState.read(state);
        }
        return Catalogue.find(state.algorithm())
                .orElseThrow(() ->
                        InvalidInputException.of("the model is a '%s', which needs a newer Latent", state.algorithm()))
                .algorithm()
                .open(state);
    }

    private static <M extends Model> M as(Class<M> type, Model model) {
        if (type.isInstance(model)) {
            return type.cast(model);
        }
        if (model instanceof PipelineModel pipeline && pipeline.isBare() && type.isInstance(pipeline.last())) {
            return type.cast(pipeline.last());
        }
        throw InvalidInputException.of(
                "the file holds a %s, not a %s", model.getClass().getSimpleName(), type.getSimpleName());
    }
}
