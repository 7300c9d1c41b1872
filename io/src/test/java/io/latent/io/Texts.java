package io.latent.io;

import io.latent.data.Table;
import io.latent.parallel.Context;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Tables to and from short texts. */
final class Texts {
    private Texts() {}

    static Table read(String text) throws IOException {
        return read(TableReader.defaults(), text.getBytes(StandardCharsets.UTF_8));
    }

    static Table read(TableReader reader, byte[] bytes) throws IOException {
        return reader.read(new ByteArrayInputStream(bytes), Context.defaults());
    }

    static String csv(Table table) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TableWriter.write(table, out);
        return out.toString(StandardCharsets.UTF_8);
    }
}
