package dev.allot.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Frames;
import dev.allot.flux.wire.Message;
import dev.allot.flux.wire.RpcException;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.io.Shape;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.sim.queue.QueuePolicy;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * A broker on a socket in a folder, with a scheduler connected to it. It answers the scheduler's requests as flux-core
 * does, and a test speaks as the job manager. JSON is written with single quotes.
 */
final class ScriptedBroker implements AutoCloseable {
    static final String FOUR_NODES = "{'version':1,'execution':{'R_lite':[{'rank':'0-3','children':{'core':'0-3'}}],"
            + "'nodelist':['n[0-3]'],'properties':{'a':'0-1','b':'2-3'}}}";

    private static final long PATIENCE_SECONDS = 20;
    private static final List<ByteBuffer> ROUTE = List.of(UTF_8.encode("job-manager\0"));

    String resources = FOUR_NODES;
    int backlog;
    volatile String config = "{}";
    final List<String> running = new ArrayList<>();

    /** What still runs once the scheduler is ready, if that is less. */
    List<String> runningWhenReady = running;

    final Map<String, String> kvs = new ConcurrentHashMap<>();
    final Map<String, Integer> errors = new ConcurrentHashMap<>();
    final List<String> news = new CopyOnWriteArrayList<>();

    private final Path socket;
    private final ServerSocketChannel server;
    private final BlockingQueue<Message> responses = new LinkedBlockingQueue<>();
    private final Map<Long, JsonNode> annotations = new ConcurrentHashMap<>();
    private final AtomicLong skipped = new AtomicLong();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private SocketChannel peer;
    private Future<?> scheduler;
    private CountDownLatch ready;
    private volatile Message acquire;
    private volatile Runnable beforeConfig = () -> {};

    ScriptedBroker(Path folder) throws IOException {
        socket = folder.resolve("local");
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
    }

    static LiveSettings settings(String queue, GivenGraph graph, Path record) {
        return new LiveSettings(
                MatchPolicy.named("lonode"), () -> QueuePolicy.named(queue), null, Integer.MAX_VALUE, 1, graph, record);
    }

    /** Starts a scheduler, and returns once it is ready. */
    ScriptedBroker start(LiveSettings settings) throws Exception {
        connect(settings);
        assertThat(ready.await(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("the scheduler is ready")
                .isTrue();
        ask("sched.nothing", "{}", Message.OWNER);
        return this;
    }

    ScriptedBroker start(String queue) throws Exception {
        return start(settings(queue, null, null));
    }

    ScriptedBroker connect(LiveSettings settings) throws IOException {
        ready = new CountDownLatch(1);
        scheduler = threads.submit(() -> {
            FluxScheduler.run("local://" + socket, settings, this::now, news::add);
            return null;
        });
        SocketChannel accepted = server.accept();
        peer = accepted;
        sendBytes(ByteBuffer.allocate(1));
        threads.submit(() -> {
            DataInputStream in = new DataInputStream(Channels.newInputStream(accepted));
            while (true) {
                take(Frames.read(in));
            }
        });
        return this;
    }

    double now() {
        return System.currentTimeMillis() / 1000.0 + skipped.get();
    }

    /** Moves the clock on, and wakes the scheduler to it. */
    void skip(long seconds) throws Exception {
        sync();
        skipped.addAndGet(seconds);
        sync();
    }

    private void take(Message message) {
        if (message.type() == Message.REQUEST) {
            answer(message, Broker.body(message));
        } else if (message.topic().equals("sched.alloc")
                && Broker.body(message).path("type").asInt() == 1) {
            annotations.put(
                    LiveJob.idOf(Broker.body(message)), Broker.body(message).at("/annotations/sched"));
        } else {
            responses.add(message);
        }
    }

    private void answer(Message request, JsonNode body) {
        if (errors.containsKey(request.topic())) {
            send(request.response(errors.get(request.topic()), ""));
            return;
        }
        switch (request.topic()) {
            case "service.add" -> reply(request, "");
            case "config.get" -> {
                beforeConfig.run();
                reply(request, config);
            }
            case "resource.status" -> reply(request, "{'R':" + FOUR_NODES + "}");
            case "resource.acquire" -> {
                acquire = request;
                reply(request, "{'resources':" + resources + ",'up':'0-3'}");
            }
            case "job-manager.sched-hello" -> {
                (ready.getCount() > 0 ? running : runningWhenReady).forEach(job -> reply(request, job));
                send(request.response(RpcException.END_OF_STREAM, ""));
            }
            case "job-manager.sched-ready" -> {
                reply(request, "{'count':" + backlog + "}");
                ready.countDown();
            }
            case "kvs.commit" -> {
                body.get("ops")
                        .forEach(op -> kvs.put(
                                op.get("key").asString(),
                                new String(op.at("/dirent/data").binaryValue(), UTF_8)));
                reply(request, "{}");
            }
            case "kvs.lookup" -> {
                String value = kvs.get(body.get("key").asString());
                if (value == null) {
                    send(request.response(RpcException.NOT_FOUND, ""));
                } else {
                    reply(
                            request,
                            "{'val':{'data':'"
                                    + Base64.getEncoder()
                                            .encodeToString(json(value).getBytes(UTF_8)) + "'}}");
                }
            }
            default -> send(request.response(RpcException.NO_SERVICE, ""));
        }
    }

    static String key(long id) {
        return "job.0000.0000.0000.%04x.R".formatted(id);
    }

    static String jobspec(String shape, String system) {
        return "{'resources':" + JsonWriter.excerpt(Shape.parseLeniently(shape).resources())
                + ",'attributes':{'system':{" + system + "}}}";
    }

    void alloc(long id, String shape, double duration) {
        allocJobspec(id, jobspec(shape, "'duration':" + duration));
    }

    void allocJobspec(long id, String jobspec) {
        tell(
                "sched.alloc",
                "{'id':" + id + ",'priority':16,'userid':7,'t_submit':" + now() + ",'jobspec':" + jobspec + "}");
    }

    /** Asks for a job that starts at once, and returns the execution section of its R. */
    JsonNode run(long id, String shape, double duration) throws Exception {
        alloc(id, shape, duration);
        return started(id);
    }

    JsonNode started(long id) throws Exception {
        JsonNode response = response();
        assertThat(response.path("id").asLong() + " has type " + response.path("type"))
                .as("%s", response)
                .isEqualTo(id + " has type 0");
        assertThat(Broker.JSON.readTree(kvs.get(key(id))).get("execution")).isEqualTo(response.at("/R/execution"));
        return response.at("/R/execution");
    }

    String denied(long id) throws Exception {
        JsonNode response = response();
        assertThat(response.path("id").asLong() + " has type " + response.path("type"))
                .isEqualTo(id + " has type 2");
        return response.get("note").asString();
    }

    void free(long id, String ranks, boolean isFinal) {
        tell(
                "sched.free",
                "{'id':" + id + ",'R':{'execution':{'R_lite':[{'rank':'" + ranks + "'}]}},'final':" + isFinal + "}");
    }

    void update(String change) {
        reply(acquire, change);
    }

    void tell(String topic, String body) {
        send(new Message(Message.REQUEST, Message.NO_RESPONSE, ROUTE, topic, json(body), Message.OWNER, 0, 0));
    }

    Message ask(String topic, String body, int roles) throws Exception {
        send(new Message(Message.REQUEST, 0, ROUTE, topic, json(body), roles, 0, 5));
        Message response = next();
        assertThat(response.topic()).as(response.payload()).isEqualTo(topic);
        return response;
    }

    JsonNode response() throws Exception {
        return Broker.result(next());
    }

    private Message next() throws Exception {
        Message response = responses.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        assertThat(response).as("a response").isNotNull();
        assertThat(response.routes()).isEqualTo(ROUTE);
        return response;
    }

    /** Fails if the scheduler has a job to answer. It decides after a batch, so only a second request is behind that. */
    void sync() throws Exception {
        ask("sched.nothing", "{}", Message.OWNER);
        Thread.sleep(20);
        ask("sched.nothing", "{}", Message.OWNER);
    }

    /** Sends messages while the scheduler waits for its configuration, so that it then finds them all there. */
    void whileBusy(Runnable messages) throws Exception {
        beforeConfig = messages;
        ask("feasibility.check", "{'jobspec':" + jobspec("slot/core", "'queue':'unheard-of'") + "}", Message.OWNER);
        beforeConfig = () -> {};
    }

    /** Waits until a job's annotations meet a test, and returns them. */
    JsonNode annotations(long id, Predicate<JsonNode> test) throws InterruptedException {
        for (int tries = 0; tries < PATIENCE_SECONDS * 100; tries++) {
            if (annotations.containsKey(id) && test.test(annotations.get(id))) {
                return annotations.get(id);
            }
            Thread.sleep(10);
        }
        throw new AssertionError("job " + id + " is annotated with " + annotations.get(id));
    }

    private void reply(Message request, String body) {
        send(request.response(0, json(body)));
    }

    private void send(Message message) {
        sendBytes(Frames.encode(message));
    }

    synchronized void sendBytes(ByteBuffer bytes) {
        try {
            peer.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    /** Returns the line with which the scheduler ends. */
    String end() {
        Throwable fault = catchThrowable(() -> scheduler.get(PATIENCE_SECONDS, TimeUnit.SECONDS));
        assertThat(fault).cause().isInstanceOf(InputException.class);
        return fault.getCause().getMessage();
    }

    String hangUp() throws IOException {
        peer.close();
        return end();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        server.close();
    }
}
