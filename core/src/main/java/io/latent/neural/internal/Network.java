package io.latent.neural.internal;

import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.neural.Activation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Layers, each of which feeds the next. */
public record Network(List<Layer> layers) {
    public Network {
        layers = List.copyOf(layers);
    }

    /** Returns new layers of the given widths. The last has an activation of its own. */
    public static Network random(
            int inputs, List<Integer> widths, Activation hidden, Activation last, SplittableRandom random) {
        List<Layer> layers = new ArrayList<>();
        for (int i = 0; i < widths.size(); i++) {
            Activation activation = i == widths.size() - 1 ? last : hidden;
            layers.add(Layer.random(i == 0 ? inputs : widths.get(i - 1), widths.get(i), activation, random));
        }
        return new Network(layers);
    }

    /** Returns the decoder of this encoder, whose last layer is linear. */
    public Network mirror(boolean tied, SplittableRandom random) {
        List<Layer> back = new ArrayList<>();
        for (int i = layers.size() - 1; i >= 0; i--) {
            Activation activation =
                    i == 0 ? Activation.LINEAR : layers.get(i - 1).activation();
            back.add(layers.get(i).mirror(tied, activation, random));
        }
        return new Network(back);
    }

    public Network then(Network next) {
        return new Network(Stream.concat(layers.stream(), next.layers.stream()).toList());
    }

    /** Returns a network with the same weights, whose last layer has another activation. */
    public Network endingIn(Activation activation) {
        List<Layer> changed = new ArrayList<>(layers);
        changed.set(layers.size() - 1, last().with(activation));
        return new Network(changed);
    }

    public int inputs() {
        return layers.get(0).inputs();
    }

    public int outputs() {
        return last().outputs();
    }

    public Layer last() {
        return layers.get(layers.size() - 1);
    }

    /** Returns the number of outputs of each layer. */
    public List<Integer> widths() {
        return layers.stream().map(Layer::outputs).toList();
    }

    /** Returns every matrix and bias. */
    public List<Weights> weights() {
        return layers.stream()
                .flatMap(layer -> Stream.of(layer.weights(), layer.bias()))
                .toList();
    }

    public void write(ModelState state, String name) {
        state.put(
                name + "-activations",
                layers.stream()
                        .map(layer -> OptionType.word(layer.activation()))
                        .toList());
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i).weights().write(state, name + "-weights-" + (i + 1));
            layers.get(i).bias().write(state, name + "-bias-" + (i + 1));
        }
    }

    /** Reads layers whose matrices have a row for each input or, if they are transposed, for each output. */
    public static Network read(ModelState state, String name, int inputs, boolean transposed) {
        List<String> known =
                Arrays.stream(Activation.values()).map(OptionType::word).toList();
        List<String> activations = state.strings(name + "-activations", ModelState.ANY);
        state.require(!activations.isEmpty() && known.containsAll(activations), "'" + name + "' has no known layers");
        List<Layer> layers = new ArrayList<>();
        int width = inputs;
        for (String activation : activations) {
            String number = "-" + (layers.size() + 1);
            Weights weights = transposed
                    ? Weights.read(state, name + "-weights" + number, ModelState.ANY, width)
                    : Weights.read(state, name + "-weights" + number, width, ModelState.ANY);
            width = transposed ? weights.values().rows() : weights.values().columns();
            Weights bias = Weights.read(state, name + "-bias" + number, 1, width);
            layers.add(new Layer(
                    weights,
                    transposed,
                    bias,
                    OptionType.choice(Activation.class).parser().apply(activation)));
        }
        return new Network(layers);
    }
}
