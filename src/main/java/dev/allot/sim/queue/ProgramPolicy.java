package dev.allot.sim.queue;

import dev.allot.jobspec.Resource;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A queue policy in any language: a program that is told of each pass, and says what to ask of the {@link JobQueue}. */
final class ProgramPolicy implements QueuePolicy {
    static final String PREFIX = "exec:";

    private static final int VERSION = 1;
    private static final List<String> REQUESTS = List.of("drop_reservations", "start", "reserve", "wake_at", "done");

    private final String command;
    private final long patience;
    private @Nullable ChildProcess child;

    // The jobs that the program knows to be waiting, in its order; and the keys of those and of the ones that run.
    private Map<Long, QueuedJob> waiting = new LinkedHashMap<>();
    private final IdentityHashMap<QueuedJob, Long> keys = new IdentityHashMap<>();
    private long nextKey;

    /** The jobs that may start before the next pass: those in line, and the reserved ones of other lines. */
    private final Map<Long, QueuedJob> unstarted = new TreeMap<>();

    /** The program is started at the first pass, and has so many seconds for each. */
    ProgramPolicy(String command, long patience) {
        if (command.isBlank()) {
            throw new InputException("the queue policy " + PREFIX + " needs a command, as in 'exec:python3 easy.py'");
        }
        this.command = command;
        this.patience = patience;
    }

    @Override
    public String name() {
        return PREFIX + command;
    }

    @Override
    public void pass(JobQueue queue) {
        try {
            ChildProcess program = child == null ? new ChildProcess(command, patience) : child;
            child = program;
            program.beginTurn();
            program.send(newsOf(queue));
            for (boolean isDone = false; !isDone; ) {
                JsonNode request = program.receive();
                Map<String, Object> answer = obey(request, queue);
                isDone = isSet(request, "done");
                if (!isDone) {
                    program.send(answer);
                }
            }
            program.endTurn();
        } catch (InputException e) {
            throw blamed(e, "time " + queue.now());
        }
    }

    private InputException blamed(InputException fault, String when) {
        return new InputException(
                "the queue policy " + InputException.quote(name()) + ", at " + when + ": " + fault.reason());
    }

    private Map<String, Object> newsOf(JobQueue queue) {
        Map<Long, QueuedJob> line = new LinkedHashMap<>();
        for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
            line.put(keys.computeIfAbsent(job, fresh -> nextKey++), job);
        }
        List<Long> left = new ArrayList<>();
        List<Long> started = new ArrayList<>();
        List<Long> order = new ArrayList<>();
        waiting.forEach((key, job) -> (line.containsKey(key) ? order : left).add(key));
        unstarted.forEach((key, job) -> {
            if (job.hasStarted()) {
                started.add(key);
            }
        });
        unstarted
                .entrySet()
                .removeIf(each -> each.getValue().hasStarted()
                        || (!line.containsKey(each.getKey())
                                && each.getValue().reservedStart() == QueuedJob.UNRESERVED));
        List<Long> ended = queue.endedJobs().stream()
                .map(keys::remove)
                .filter(Objects::nonNull)
                .toList();
        ended.forEach(unstarted::remove);
        List<Object> joined = new ArrayList<>();
        line.forEach((key, job) -> {
            if (!waiting.containsKey(key)) {
                order.add(key);
                joined.add(describe(key, job));
                unstarted.put(key, job);
            }
        });
        Map<String, Object> news = new LinkedHashMap<>();
        news.put("version", VERSION);
        news.put("now", queue.now());
        news.put(
                "events",
                queue.events().stream()
                        .map(event -> event.name().toLowerCase(Locale.ROOT))
                        .toList());
        news.put("left", left);
        news.put("started", started);
        news.put("ended", ended);
        news.put("joined", joined);
        if (!order.equals(List.copyOf(line.keySet()))) {
            news.put("order", line.keySet());
        }
        waiting = line;
        return news;
    }

    private static Map<String, Object> describe(long key, QueuedJob job) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("key", key);
        facts.put("id", job.id());
        facts.put("submit", job.submitTime());
        facts.put("estimate", job.estimate());
        facts.put("user", job.user());
        facts.put("account", job.account());
        facts.put("queue", job.queue());
        facts.put("priority", job.priority());
        Map<String, Long> amounts = new TreeMap<>();
        job.parts().forEach(part -> addUp(part.jobspec().resources(), 1, amounts));
        facts.put("resources", amounts);
        return facts;
    }

    private static void addUp(List<Resource> entries, double times, Map<String, Long> amounts) {
        for (Resource entry : entries) {
            double count = times * entry.count().min();
            amounts.merge(entry.type(), (long) Math.min(count, 1e15), Long::sum);
            addUp(entry.with(), count, amounts);
        }
    }

    private Map<String, Object> obey(JsonNode request, JobQueue queue) {
        if (!request.isObject()) {
            throw new InputException("a request must be an object, not " + InputException.quote(request.toString()));
        }
        for (String key : request.propertyNames()) {
            if (!REQUESTS.contains(key)) {
                throw new InputException(Suggestions.unknown("request", key, REQUESTS));
            }
        }
        if (isSet(request, "drop_reservations")) {
            queue.dropReservations();
        }
        List<Long> started = new ArrayList<>();
        forEachJob(request, "start", Set.of(), (key, job) -> {
            if (queue.start(job)) {
                started.add(key);
            }
        });
        List<Object> reserved = new ArrayList<>();
        forEachJob(request, "reserve", Set.copyOf(started), (key, job) -> {
            if (queue.reserve(job)) {
                reserved.add(List.of(key, job.reservedStart()));
            }
        });
        if (request.has("wake_at")) {
            queue.wakeAt(wholeNumber(request.get("wake_at"), "wake_at must be a whole number of seconds"));
        }
        return Map.of("started", started, "reserved", reserved);
    }

    private void forEachJob(JsonNode request, String name, Set<Long> skipped, BiConsumer<Long, QueuedJob> action) {
        JsonNode list = request.path(name);
        if (!list.isArray() && !list.isMissingNode()) {
            throw new InputException(name + " must be a list of keys, not " + InputException.quote(list.toString()));
        }
        for (JsonNode item : list) {
            long key = wholeNumber(item, name + " must list the keys of jobs");
            if (skipped.contains(key)) {
                continue;
            }
            QueuedJob job = waiting.get(key);
            if (job == null || job.hasStarted()) {
                throw new InputException(name + " names the key " + key + ", which is no waiting job's");
            }
            action.accept(key, job);
        }
    }

    private static long wholeNumber(JsonNode value, String demand) {
        if (!value.isNumber() || !value.canConvertToLong() || !value.canConvertToExactIntegral()) {
            throw new InputException(demand + ", not " + InputException.quote(value.toString()));
        }
        return value.longValue();
    }

    private static boolean isSet(JsonNode request, String name) {
        JsonNode flag = request.path(name);
        if (!flag.isBoolean() && !flag.isMissingNode()) {
            throw new InputException(name + " must be true or false, not " + InputException.quote(flag.toString()));
        }
        return flag.asBoolean(false);
    }

    @Override
    public void finish() {
        ChildProcess program = child;
        child = null;
        try {
            if (program != null) {
                program.close();
            }
        } catch (InputException e) {
            throw blamed(e, "the end");
        }
    }
}
