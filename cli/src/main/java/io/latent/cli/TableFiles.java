package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.io.Wav;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The input and the -o of one call on rows. Either may be sound: a WAV file is read as a column for each channel, and
 * voice.wav is written as voice-1.wav, voice-2.wav and so on, one for each column of the result.
 */
final class TableFiles {
    private final Call call;
    private final String input;
    private final Optional<Path> output;
    private float rate;

    /** Claims -o, if it is given. */
    TableFiles(Call call, String input) throws IOException {
        this.call = call;
        this.input = input;
        boolean sound = call.arguments().text("-o").filter(Wav::isNamed).isPresent();
        if (sound && !Wav.isNamed(input)) {
            throw new InvalidInputException(
                    "a .wav result takes its sample rate from a .wav input: write .csv or .npy");
        }
        output = sound ? call.claim("-o") : call.claimTable("-o");
    }

    Table read() throws IOException {
        if (!Wav.isNamed(input)) {
            return call.readTable(input);
        }
        Wav recording = call.read(input, Wav::read);
        rate = recording.rate();
        return Table.of(
                recording.samples(),
                Table.numbered("channel", 1, recording.samples().columns()));
    }

    /** Works out the result and writes it, if -o was given. */
    void write(Table table, Supplier<Table> result) throws IOException {
        if (output.isPresent() && Wav.isNamed(output.get().toString())) {
            writeSounds(output.get().toString(), result.get());
        } else if (output.isPresent()) {
            call.writeResult(output.get(), table, result.get());
        }
    }

    private void writeSounds(String name, Table result) throws IOException {
        int dot = name.lastIndexOf('.');
        Map<Path, NumberColumn> sounds = new LinkedHashMap<>();
        for (String column : result.names()) {
            Path path = Path.of(name.substring(0, dot) + "-" + (sounds.size() + 1) + name.substring(dot));
            sounds.put(call.claim(path), result.numbers(column));
        }
        for (Map.Entry<Path, NumberColumn> sound : sounds.entrySet()) {
            call.write(sound.getKey(), Wav.loud(sound.getValue(), rate)::write);
        }
    }
}
