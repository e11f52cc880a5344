package dev.allot.flux.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Turns messages into frames and back. A frame is a magic number, the length of the rest, and parts that each have a
 * length: routes, an empty part, the topic, the payload, and a header that says which of those are there.
 */
public final class Frames {
    /** The longest frame that is read. An R with the JGF of half a million vertices fits. */
    public static final int MAX_BYTES = 256 << 20;

    /** Flux writes the number in the host's own byte order, unlike all else. */
    private static final int MAGIC = ByteBuffer.allocate(4)
            .order(ByteOrder.nativeOrder())
            .putInt(0xFFEE0012)
            .flip()
            .order(ByteOrder.BIG_ENDIAN)
            .getInt();

    private static final int HEADER_BYTES = 20;
    private static final short HEADER_OPENING = (short) 0x8E01;
    private static final int LONG_PART = 0xFF;
    private static final int UNKNOWN_USER = -1;

    private static final int HAS_TOPIC = 0x01;
    private static final int HAS_PAYLOAD = 0x02;
    private static final int HAS_ROUTES = 0x08;
    private static final int LAYOUT = HAS_TOPIC | HAS_PAYLOAD | HAS_ROUTES;

    private Frames() {}

    public static ByteBuffer encode(Message message) {
        List<ByteBuffer> parts = new ArrayList<>(message.routes());
        parts.add(ByteBuffer.allocate(0));
        parts.add(terminated(message.topic()));
        if (!message.payload().isEmpty()) {
            parts.add(terminated(message.payload()));
        }
        parts.add(ByteBuffer.allocate(HEADER_BYTES)
                .putShort(HEADER_OPENING)
                .put((byte) message.type())
                .put((byte) (message.flags() | (message.payload().isEmpty() ? LAYOUT ^ HAS_PAYLOAD : LAYOUT)))
                .putInt(UNKNOWN_USER)
                .putInt(message.roles())
                .putInt(message.number())
                .putInt(message.tag())
                .flip());
        int length = parts.stream()
                .mapToInt(part -> part.remaining() + (part.remaining() < LONG_PART ? 1 : 5))
                .sum();
        ByteBuffer frame = ByteBuffer.allocate(8 + length).putInt(MAGIC).putInt(length);
        for (ByteBuffer part : parts) {
            frame.put((byte) Math.min(part.remaining(), LONG_PART));
            if (part.remaining() >= LONG_PART) {
                frame.putInt(part.remaining());
            }
            frame.put(part.duplicate());
        }
        return frame.flip();
    }

    /**
     * Reads the next frame.
     *
     * @throws EOFException if the stream ends first
     * @throws ProtocolException if it is no frame, or is too long
     */
    public static Message read(DataInputStream in) throws IOException {
        if (in.readInt() != MAGIC) {
            throw new ProtocolException("it sent something that is no Flux message");
        }
        long length = Integer.toUnsignedLong(in.readInt());
        if (length > MAX_BYTES) {
            throw new ProtocolException("it sent a frame of " + length + " bytes; the limit is " + MAX_BYTES);
        }
        byte[] frame = in.readNBytes((int) length);
        if (frame.length < length) {
            throw new EOFException();
        }
        try {
            return decode(partsOf(ByteBuffer.wrap(frame)));
        } catch (BufferUnderflowException | IndexOutOfBoundsException | NoSuchElementException cutShort) {
            throw new ProtocolException("it sent a frame whose parts do not add up");
        }
    }

    private static Deque<ByteBuffer> partsOf(ByteBuffer frame) {
        Deque<ByteBuffer> parts = new ArrayDeque<>();
        while (frame.hasRemaining()) {
            int size = Byte.toUnsignedInt(frame.get());
            size = size == LONG_PART ? frame.getInt() : size;
            parts.add(frame.slice(frame.position(), size));
            frame.position(frame.position() + size);
        }
        return parts;
    }

    private static Message decode(Deque<ByteBuffer> parts) throws ProtocolException {
        ByteBuffer header = parts.removeLast();
        if (header.getShort() != HEADER_OPENING) {
            throw new ProtocolException("it sent a message of an unknown version");
        }
        int type = header.get();
        int flags = Byte.toUnsignedInt(header.get());
        String payload = (flags & HAS_PAYLOAD) == 0 ? "" : text(parts.removeLast());
        String topic = (flags & HAS_TOPIC) == 0 ? "" : text(parts.removeLast());
        if ((flags & HAS_ROUTES) != 0) {
            parts.removeLast();
        }
        return new Message(
                type,
                flags & ~LAYOUT,
                List.copyOf(parts),
                topic,
                payload,
                header.getInt(8),
                header.getInt(12),
                header.getInt(16));
    }

    private static ByteBuffer terminated(String text) {
        return UTF_8.encode(text + "\0");
    }

    /** The broker ends some texts with a NUL, and not others. */
    private static String text(ByteBuffer part) {
        boolean terminated = part.hasRemaining() && part.get(part.limit() - 1) == 0;
        return UTF_8.decode(part.limit(part.limit() - (terminated ? 1 : 0))).toString();
    }
}
