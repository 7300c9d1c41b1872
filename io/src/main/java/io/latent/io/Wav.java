package io.latent.io;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/**
 * A recording, as a WAV file holds it.
 *
 * @param samples a row for each moment and a column for each channel, from -1 to 1
 * @param rate the samples in a second
 */
public record Wav(Matrix samples, float rate) {
    private static final double PEAK = 0.9;

    /** Returns whether a name ends in .wav. */
    public static boolean isNamed(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".wav");
    }

    /** Reads whole or floating-point samples, on any number of channels. */
    public static Wav read(Path path) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path));
                AudioInputStream stored = AudioSystem.getAudioInputStream(in)) {
            float rate = stored.getFormat().getSampleRate();
            int channels = stored.getFormat().getChannels();
            Memory.require(12.0 * (double) Files.size(path), "this recording");
            AudioFormat floats = new AudioFormat(
                    AudioFormat.Encoding.PCM_FLOAT, rate, Float.SIZE, channels, Float.BYTES * channels, rate, false);
            ByteBuffer bytes = ByteBuffer.wrap(
                    AudioSystem.getAudioInputStream(floats, stored).readAllBytes());
            float[] values = new float[bytes.capacity() / Float.BYTES];
            requireWhole(stored, values.length / channels);
            bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
            return new Wav(FloatMatrix.copyOf(Tile.of(values, values.length / channels, channels)), rate);
        } catch (InvalidInputException refusal) {
            throw refusal;
        } catch (UnsupportedAudioFileException | IllegalArgumentException | EOFException unreadable) {
            throw new InvalidInputException("this is not a WAV file of uncompressed samples", unreadable);
        }
    }

    private static void requireWhole(AudioInputStream stored, int found) {
        // A program that wrote to a pipe could not know the length, and claims the largest.
        boolean stated = stored.getFrameLength() * stored.getFormat().getFrameSize() < 0x7fff0000L;
        if (stated && found < stored.getFrameLength()) {
            throw InvalidInputException.of(
                    "the recording is cut short: it has %d of its %d samples", found, stored.getFrameLength());
        }
    }

    /** Returns one column as a recording of its own, scaled to be as loud as it safely can. */
    public static Wav loud(NumberColumn signal, float rate) {
        double[] values = signal.toArray();
        double largest = Doubles.largestMagnitude(values);
        return new Wav(Matrix.column(Doubles.scaled(largest == 0 ? 0 : PEAK / largest, values)), rate);
    }

    /** Writes 16-bit samples, and refuses one that would be clipped. The stream is left open. */
    public void write(OutputStream out) throws IOException {
        if (!(samples.largestMagnitude(Context.defaults()) <= 1)) {
            throw new InvalidInputException("a WAV file holds only samples from -1 to 1");
        }
        AudioFormat format = new AudioFormat(rate, Short.SIZE, samples.columns(), true, false);
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(samples.rows(), format.getFrameSize()))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < samples.rows(); row++) {
            for (int channel = 0; channel < samples.columns(); channel++) {
                bytes.putShort((short) Math.round(Short.MAX_VALUE * samples.get(row, channel)));
            }
        }
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(bytes.array()), format, samples.rows()),
                AudioFileFormat.Type.WAVE,
                out);
    }
}
