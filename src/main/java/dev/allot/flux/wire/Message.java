package dev.allot.flux.wire;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A Flux message (RFC 3).
 *
 * @param routes the way back to a request's sender, which its response must repeat
 * @param payload JSON, or the text of an error; empty for none
 * @param number a request's rank, or a response's errno
 * @param tag pairs a response with its request
 */
public record Message(
        int type, int flags, List<ByteBuffer> routes, String topic, String payload, int roles, int number, int tag) {
    public static final int REQUEST = 1;
    public static final int RESPONSE = 2;

    /** The sender of a request wants no response. */
    public static final int NO_RESPONSE = 0x04;

    /** A request may have many responses, of which an error is the last. */
    public static final int STREAMING = 0x40;

    /** The role of the instance's owner. */
    public static final int OWNER = 1;

    private static final int ANY_RANK = -1;

    public static Message request(String topic, String payload, int flags, int tag) {
        return new Message(REQUEST, flags, List.of(), topic, payload, 0, ANY_RANK, tag);
    }

    /** Returns a response to this request. */
    public Message response(int errno, String answer) {
        return new Message(RESPONSE, flags & STREAMING, routes, topic, answer, 0, errno, tag);
    }
}
