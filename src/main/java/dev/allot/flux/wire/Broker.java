package dev.allot.flux.wire;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests and responses in JSON over a connection (RFC 6). What comes while a response is awaited keeps its turn. */
public final class Broker {
    /** Flux's own parser allows this, so a jobspec that it passes on can be read and then judged alone. */
    private static final int MAX_DEPTH = 2100;

    public static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNameLength(Frames.MAX_BYTES)
                            .maxStringLength(Frames.MAX_BYTES)
                            .build())
                    .streamWriteConstraints(StreamWriteConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .build();

    private final Connection connection;
    private final Deque<Message> setAside = new ArrayDeque<>();
    private int lastTag;

    public Broker(Connection connection) {
        this.connection = connection;
    }

    public static JsonNode body(Message message) {
        return JSON.readTree(message.payload());
    }

    /**
     * Makes a request, and waits for its response.
     *
     * @throws RpcException if that is an error
     */
    public JsonNode call(String topic, Object body) throws InterruptedException {
        return await(request(topic, body, 0));
    }

    /** Makes a request that has many responses, and returns their tag. */
    public int stream(String topic, Object body) {
        return request(topic, body, Message.STREAMING);
    }

    private int request(String topic, Object body, int flags) {
        // A tag of 0 stands for none.
        lastTag = lastTag % Integer.MAX_VALUE + 1;
        connection.send(Message.request(topic, JSON.writeValueAsString(body), flags, lastTag));
        return lastTag;
    }

    /**
     * Waits for the next response with a tag.
     *
     * @throws RpcException if that is an error
     */
    public JsonNode await(int tag) throws InterruptedException {
        while (true) {
            Message message = Objects.requireNonNull(connection.receive(Long.MAX_VALUE));
            if (message.type() == Message.RESPONSE && message.tag() == tag) {
                return result(message);
            }
            setAside.add(message);
        }
    }

    /**
     * Returns what a response says.
     *
     * @throws RpcException if it is an error
     */
    public static JsonNode result(Message response) {
        if (response.number() != 0) {
            String reason = response.payload().isEmpty() ? "errno " + response.number() : response.payload();
            throw new RpcException(response.number(), response.topic() + " failed: " + reason);
        }
        return body(response);
    }

    /** Returns the next message that nobody has awaited, or null if none comes in time. */
    public @Nullable Message next(long milliseconds) throws InterruptedException {
        return setAside.isEmpty() ? connection.receive(milliseconds) : setAside.remove();
    }

    /** Answers a request; null is an answer without a payload. */
    public void respond(Message request, @Nullable Object body) {
        respond(request, 0, body == null ? "" : JSON.writeValueAsString(body));
    }

    public void refuse(Message request, RpcException error) {
        respond(request, error.errno(), String.valueOf(error.getMessage()));
    }

    private void respond(Message request, int errno, String payload) {
        if ((request.flags() & Message.NO_RESPONSE) == 0 || errno == 0) {
            connection.send(request.response(errno, payload));
        }
    }
}
