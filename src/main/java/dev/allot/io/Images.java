package dev.allot.io;

import dev.allot.notation.InputException;
import java.util.function.Function;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Turns the records that make up a stored format into one line of JSON and back. Their components are its keys. */
public final class Images {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private Images() {}

    public static String write(Record image) {
        return JSON.writeValueAsString(image);
    }

    /** Reads an image, and makes of it what it stands for. Whatever goes wrong in either shows that it is damaged. */
    public static <I extends Record, T> T read(String json, Class<I> type, Function<I, T> develop) {
        try {
            return develop.apply(JSON.readValue(json, type));
        } catch (InputException named) {
            throw named;
        } catch (RuntimeException inconsistent) {
            InputException fault = new InputException("the saved state is damaged: its parts do not fit together");
            fault.initCause(inconsistent);
            throw fault;
        }
    }
}
