package io.latent.spark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;

/**
 * A value on its way between machines or to disk. It goes by Java serialisation even where the application has chosen
 * Kryo, which cannot rebuild records.
 */
@com.esotericsoftware.kryo.DefaultSerializer(com.esotericsoftware.kryo.serializers.JavaSerializer.class)
final class Parcel<T> implements Serializable {
    final T value;

    Parcel(T value) {
        this.value = value;
    }

    byte[] toBytes() {
        return org.apache.commons.lang3.SerializationUtils.serialize(this);
    }

    /** Opens bytes that {@link #toBytes} made in this application. */
    @SuppressWarnings("unchecked") // the caller is the one who made them
    static <T> Parcel<T> fromBytes(byte[] bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (Parcel<T>) in.readObject();
        }
    }
}
