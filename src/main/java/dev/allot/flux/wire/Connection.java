package dev.allot.flux.wire;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A broker's local socket. A thread of its own keeps reading, so that neither side's writes can block for ever. */
public final class Connection implements AutoCloseable {
    private static final String SCHEME = "local://";

    private final String uri;
    private final SocketChannel socket;

    /** Messages, and last the fault that ended them. */
    private final BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();

    private Connection(String uri, SocketChannel socket) {
        this.uri = uri;
        this.socket = socket;
    }

    /** Connects to {@code local://PATH}. Every fault of a connection is an {@link InputException} that names that. */
    public static Connection open(String uri) {
        if (!uri.startsWith(SCHEME)) {
            throw new InputException(
                    Location.of(uri),
                    "only a local:// socket is served; run allot in the instance, or under 'flux proxy'");
        }
        try {
            Connection connection = new Connection(
                    uri, SocketChannel.open(UnixDomainSocketAddress.of(Inputs.path(uri.substring(SCHEME.length())))));
            Thread reader = new Thread(connection::readAll, "flux-reader");
            reader.setDaemon(true);
            reader.start();
            return connection;
        } catch (IOException e) {
            throw new InputException(Location.of(uri), "no Flux broker answers there: " + e.getMessage());
        }
    }

    private void readAll() {
        try {
            DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(socket), 1 << 16));
            int refusal = in.readUnsignedByte();
            if (refusal != 0) {
                throw new ProtocolException("it does not admit this user (errno " + refusal + ")");
            }
            while (socket.isOpen()) {
                inbox.add(Frames.read(in));
            }
        } catch (IOException | OutOfMemoryError end) {
            inbox.add(end);
        }
    }

    /** Returns the next message, or null if none comes in time. */
    public @Nullable Message receive(long milliseconds) throws InterruptedException {
        Object next = inbox.poll(milliseconds, TimeUnit.MILLISECONDS);
        if (next instanceof OutOfMemoryError exhausted) {
            throw exhausted;
        }
        if (next instanceof IOException end) {
            throw new InputException(
                    Location.of(uri),
                    end instanceof ProtocolException
                            ? "the broker cannot be used: " + end.getMessage()
                            : "the broker has gone away");
        }
        return (Message) next;
    }

    public void send(Message message) {
        ByteBuffer frame = Frames.encode(message);
        try {
            while (frame.hasRemaining()) {
                socket.write(frame);
            }
        } catch (IOException gone) {
            // The reader meets the same end, after whatever the broker had still sent.
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
