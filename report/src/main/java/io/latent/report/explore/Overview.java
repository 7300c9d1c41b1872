package io.latent.report.explore;

import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.report.page.Page;
import java.util.List;
import java.util.Map;

/** What an {@link Explorer} found in a file: in the rows of a table, or among the items of ratings or baskets. */
public sealed interface Overview permits Exploration, ItemExploration {
    /** Returns the main finding, in a sentence. */
    String headline();

    /** Returns the other findings, in a sentence or two each. */
    List<String> findings();

    /** Returns what was done to the data. */
    List<String> notes();

    /** Returns the figures for a summary, by name. */
    Map<String, Object> figures();

    /** Returns the things that were grouped and mapped, one a row. */
    Table table();

    /**
     * Returns, for each row of {@link #table}: its cluster (-1 for none); the confidence, which is the share of its nearest
     * rows in the same cluster; its anomaly score, for which 1 is typical; and its place on the map.
     */
    Table labels();

    /** Returns the model that carries the findings over to new data. */
    Model model();

    /** Returns the page, for data that was read from the named file. */
    default Page page(String file) {
        return page(file, TableReader.OPTIONS);
    }

    /** Does the same for a file that needed options to be read, which the page's commands repeat. */
    Page page(String file, Options reading);
}
