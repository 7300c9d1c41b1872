package io.latent.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.latent.data.Table;
import java.io.IOException;
import java.io.OutputStream;

/** Writes comma-separated UTF-8 text with a header. */
final class CsvTableWriter {
    private CsvTableWriter() {}

    static void write(Table table, OutputStream out) throws IOException {
        CsvWriter writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        writer.writeRecord(table.names());
        String[] cells = new String[table.columns().size()];
        for (int row = 0; row < table.rows(); row++) {
            for (int column = 0; column < cells.length; column++) {
                cells[column] = table.columns().get(column).text(row);
            }
            writer.writeRecord(cells);
        }
        writer.flush();
    }
}
