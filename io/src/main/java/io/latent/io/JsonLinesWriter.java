package io.latent.io;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes an object for each row. A missing cell is null, and an infinity, which JSON lacks, is a string. */
final class JsonLinesWriter {
    private JsonLinesWriter() {}

    static void write(Table table, OutputStream out) throws IOException {
        JsonFactory factory = JsonFactory.builder().rootValueSeparator("").build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            for (int row = 0; row < table.rows(); row++) {
                json.writeStartObject();
                for (Column column : table.columns()) {
                    json.writeName(column.name());
                    if (column.isMissing(row)) {
                        json.writeNull();
                    } else if (column instanceof NumberColumn numbers && Double.isFinite(numbers.get(row))) {
                        json.writeNumber(DelimitedWriter.shortest(numbers, row));
                    } else {
                        json.writeString(column.text(row));
                    }
                }
                json.writeEndObject().writeRaw('\n');
            }
        } catch (tools.jackson.core.exc.JacksonIOException failed) {
            throw failed.getCause();
        }
    }
}
