package io.latent.decompose;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.linalg.Scatter;
import io.latent.parallel.Context;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@link Pca} of a table that arrives a block at a time, and so need not fit in memory. It is for one thread.
 *
 * <p>The first block settles which columns are used and how missing cells are filled. Standard scaling is that of all
 * rows. Other scalings and categories cannot be known in one pass, and are refused.
 */
public final class OnePassPca {
    private final Pca pca;
    private final Preparation unscaled;
    private final boolean standardises;
    private final Context context;
    private @Nullable State state;
    private long tableRows;
    private long gapBlocks;

    private record State(PreparationModel preparation, Scatter scatter) {}

    public OnePassPca(Preparation preparation, Pca pca, Context context) {
        Map<String, String> settings = preparation.options().texts();
        standardises = "standard".equals(settings.get("scale"));
        if (!(standardises || "none".equals(settings.get("scale"))) || !"".equals(settings.get("categorical"))) {
            throw new InvalidInputException(
                    "in one pass, scale must be none or standard, and no column can be categorical");
        }
        this.pca = pca;
        this.context = context;
        unscaled = preparation.scale(Preparation.Scale.NONE);
    }

    public void add(Table block) {
        Prepared prepared =
                state == null ? unscaled.prepare(block, context) : state.preparation.prepare(block, context);
        if (state == null) {
            state = new State(prepared.model(), new Scatter(prepared.matrix().columns()));
        } else if (!prepared.notes().isEmpty()) {
            gapBlocks++;
        }
        state.scatter.add(prepared.matrix(), context);
        tableRows += block.rows();
    }

    /** Returns the number of rows that were added, with any that were left out. */
    public long rows() {
        return tableRows;
    }

    /** Returns what a user should know of the blocks after the first, which the model's own notes do not cover. */
    public List<String> notes() {
        return gapBlocks == 0 || state == null
                ? List.of()
                : List.of("Missing cells in " + Words.count(gapBlocks, "later block")
                        + " were treated as the first block taught. In all, " + Words.count(state.scatter.rows(), "row")
                        + " were used.");
    }

    /** Returns the model of the rows so far. */
    public PipelineModel model() {
        if (state == null || state.scatter.rows() == 0) {
            throw new InvalidInputException("the data has no rows");
        }
        if (!standardises) {
            return PipelineModel.of(state.preparation, List.of(pca.fit(state.scatter, context)));
        }
        double[] spreads = state.scatter.spreads();
        return PipelineModel.of(
                state.preparation.standardising(state.scatter.mean(), spreads),
                List.of(pca.fit(state.scatter.standardised(spreads), context)));
    }
}
