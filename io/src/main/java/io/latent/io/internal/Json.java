package io.latent.io.internal;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes maps, lists, arrays, text and numbers as JSON. A number that is not finite becomes null. */
public final class Json {
    private Json() {}

    public static String of(Object value) {
        return of(value, false);
    }

    /** Writes each map's keys in sorted order, so that maps with no order of their own give the same text each time. */
    public static String sorted(Object value) {
        return of(value, true);
    }

    private static String of(Object value, boolean sorted) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(value, sorted, json);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, boolean sorted, JsonGenerator json) {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            Map<String, Object> fields = sorted ? new TreeMap<>() : new LinkedHashMap<>();
            map.forEach((name, item) -> fields.put(name.toString(), item));
            fields.forEach((name, item) -> write(item, sorted, json.writeName(name)));
            json.writeEndObject();
        } else if (value instanceof Iterable<?> items) {
            json.writeStartArray();
            items.forEach(item -> write(item, sorted, json));
            json.writeEndArray();
        } else if (value != null && value.getClass().isArray()) {
            json.writeStartArray();
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                write(java.lang.reflect.Array.get(value, i), sorted, json);
            }
            json.writeEndArray();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            json.writeNumber(number.toString());
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value == null || value instanceof Number) {
            json.writeNull();
        } else {
            json.writeString(value.toString());
        }
    }
}
