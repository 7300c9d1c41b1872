package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCommandsTest {
    @Test
    void vectorsAreTrainedQueriedScoredAndTrainedFurther(@TempDir Path folder) throws IOException {
        Shell shell = new Shell(folder);
        String text = "The cat purrs softly.\nThe kitten purrs softly.\nA lorry hauls gravel.\nA truck hauls gravel.\n"
                .repeat(300);
        shell.pipe(text, "word2vec - --dimensions 8 --subsample 0 --epochs 5 -o @vectors.bin --save @model")
                .succeeded();
        assertThat(shell.run("similar @vectors.bin Cat truck -n 1 -o -").succeeded())
                .contains("Cat,kitten,1,0.9", "truck,lorry,1,0.9");
        assertThat(shell.run("similar @model cat - kitten + lorry -n 1").succeeded())
                .contains("truck");
        shell.run("similar @model unicorn").refused("'unicorn' is not among");

        shell.write("pairs.tsv", "first\tsecond\tscore\ncat\tkitten\t9\ncat\tlorry\t1\ncat\tpurrs\t5\ncat\tyak\t3\n");
        assertThat(shell.run("evaluate words @model --pairs @pairs.tsv --json").figure("pair_correlation"))
                .isCloseTo(1, within(1e-9));
        shell.write("more.txt", text.replace("truck", "van"));
        assertThat(shell.run("word2vec @more.txt --from @model -o @vectors.csv --json")
                        .figure("vocabulary"))
                .isEqualTo(11);
        assertThat(shell.table("vectors.csv").columns()).hasSize(9);
    }
}
