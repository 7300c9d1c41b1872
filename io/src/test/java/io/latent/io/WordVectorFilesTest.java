package io.latent.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.text.WordVectors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordVectorFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "\n"})
    void binaryVectorsLoadWithOrWithoutLineEnds(String end) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(36 + 2 * end.length()).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(StandardCharsets.UTF_8.encode("2 3\ncat "))
                .putFloat(1)
                .putFloat(2)
                .putFloat(3);
        bytes.put(StandardCharsets.UTF_8.encode(end + "dog "))
                .putFloat(4)
                .putFloat(5)
                .putFloat(6)
                .put(StandardCharsets.UTF_8.encode(end));
        WordVectors vectors = WordVectorFiles.read(Files.write(folder.resolve("v.bin"), bytes.array()));
        assertThat(vectors.words()).containsExactly("cat", "dog");
        assertThat(vectors.vector("dog")).containsExactly(4, 5, 6);
    }

    @Test
    void aFileWithNoHeaderKeepsItsFirstWord() throws IOException {
        WordVectors vectors =
                WordVectorFiles.read(Files.writeString(folder.resolve("v.txt"), "cat 1 2\r\ndog 3 4 \r\n  \r\n"));
        assertThat(vectors.words()).containsExactly("cat", "dog");
        assertThat(vectors.vector("cat")).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v.bin", "v.txt"})
    void oddWordsSurviveOrAreRefused(String name) throws IOException {
        FloatMatrix matrix = Matrix.of(new float[][] {{0.5f, 5.5e-8f}, {-1.25f, 1e30f}});
        WordVectorFiles.write(WordVectors.of(List.of("\u00a0", "né"), matrix), folder.resolve(name));
        assertThatThrownBy(() ->
                        WordVectorFiles.write(WordVectors.of(List.of("a", "new york"), matrix), folder.resolve(name)))
                .hasMessageContaining("new york");
        WordVectors read = WordVectorFiles.read(folder.resolve(name));
        assertThat(read.words()).containsExactly("\u00a0", "né");
        assertThat(read.matrix().toArray()).isDeepEqualTo(matrix.toArray());
    }

    @Test
    void brokenFilesAreNamed() throws IOException {
        Path ragged = Files.writeString(folder.resolve("v.txt"), "cat 1 2\ndog 3 4 5\n");
        Path boastful = Files.writeString(folder.resolve("v.bin"), "900000000 300\ncat ");
        assertThatThrownBy(() -> WordVectorFiles.read(ragged)).hasMessageContaining("line 2");
        assertThatThrownBy(() -> WordVectorFiles.read(boastful)).hasMessageContaining("cut short");
    }
}
