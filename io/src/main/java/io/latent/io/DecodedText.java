package io.latent.io;

import io.latent.data.InvalidInputException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Decodes bytes, and refuses with its line any that the encoding does not allow. */
final class DecodedText extends Reader {
    // Unicode keeps this code out of text, so it can stand for bytes that did not decode.
    private static final char UNDECODED = 0xffff;

    private final Reader decoded;
    private final Charset charset;
    private long line;
    private char previous;

    /** Bytes after their byte-order mark, which overrules the encoding that was asked for. */
    record Encoded(InputStream bytes, Charset charset, int markLength) {
        static Encoded of(InputStream in, Charset asked) throws IOException {
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(in)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            ByteOrderMark mark = bytes.getBOM();
            return mark == null
                    ? new Encoded(bytes, asked, 0)
                    : new Encoded(bytes, Charset.forName(mark.getCharsetName()), mark.length());
        }

        boolean isUtf8() {
            return charset.equals(StandardCharsets.UTF_8);
        }

        BufferedReader text() {
            return new BufferedReader(new DecodedText(bytes, charset, 1), 1 << 16);
        }

        /** Returns the text as UTF-8, which is not yet checked if the bytes claimed to be that already. */
        InputStream utf8() throws IOException {
            return isUtf8()
                    ? bytes
                    : ReaderInputStream.builder()
                            .setReader(text())
                            .setCharset(StandardCharsets.UTF_8)
                            .get();
        }
    }

    private DecodedText(InputStream in, Charset charset, long firstLine) {
        this.charset = charset;
        line = firstLine;
        decoded = new InputStreamReader(
                in,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODED)));
    }

    static void requireUtf8(byte[] bytes, int length, long firstLine) throws IOException {
        new DecodedText(new ByteArrayInputStream(bytes, 0, length), StandardCharsets.UTF_8, firstLine)
                .transferTo(Writer.nullWriter());
    }

    @Override
    public int read(char[] into, int from, int length) throws IOException {
        int count = decoded.read(into, from, length);
        for (int at = from; at < from + count; at++) {
            char c = into[at];
            if (c == 0) {
                throw InvalidInputException.of(
                        "line %d has a zero byte, which text does not. If the file is UTF-16, say --encoding utf-16le",
                        line);
            }
            if (c == UNDECODED) {
                throw InvalidInputException.of(
                        "line %d is not %s text. Name the file's encoding, as in --encoding windows-1252",
                        line, charset.name());
            }
            line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
            previous = c;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
