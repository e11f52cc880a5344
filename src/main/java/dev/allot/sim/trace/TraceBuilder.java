package dev.allot.sim.trace;

import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds, and applies the rules that all formats share. */
final class TraceBuilder {
    // Roughly what each thing costs by the end of a simulation, to refuse a trace before the heap runs out.
    private static final int JOB_BYTES = 320;
    private static final int REQUEST_BYTES = 1000;
    private static final int REQUEST_BYTES_PER_CHARACTER = 30;

    private final String name;
    private final List<TraceJob> jobs = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private final Map<String, Jobspec> shapes = new HashMap<>();
    private final Map<Object, Request> requestsByKey = new HashMap<>();
    private final List<StatusChange> statusChanges = new ArrayList<>();
    private final Map<String, String> users = new HashMap<>();
    private final Map<String, Integer> skipped = new TreeMap<>();
    private final Map<String, Integer> adjusted = new TreeMap<>();
    private final long heap;
    private long bytes;

    /** Starts a trace that may fill most of a heap of this many bytes. */
    TraceBuilder(String name, long heap) {
        this.name = name;
        this.heap = heap;
    }

    /** Returns the jobspec of a shape, parsing each text once. */
    Jobspec shape(String text) {
        Jobspec jobspec = shapes.get(text);
        if (jobspec == null) {
            charge(REQUEST_BYTES + (long) REQUEST_BYTES_PER_CHARACTER * text.length());
            jobspec = Jobspec.ofShape(text);
            shapes.put(text, jobspec);
        }
        return jobspec;
    }

    /** Returns the one request of a shape that has no constraint. */
    Request request(String shape) {
        Request known = spelled(shape);
        return known != null ? known : spell(shape, Jobspec.ofShape(shape));
    }

    /** Returns the request that a text has stood for before, if any. Most lines of a trace repeat an earlier one's. */
    @Nullable
    Request spelled(String text) {
        return requestsByKey.get(text);
    }

    /** Returns the one request of a jobspec, and notes a text that stands for it. */
    Request spell(String text, Jobspec jobspec) {
        charge(JOB_BYTES + 2L * text.length());
        Request request = request(jobspec);
        requestsByKey.put(text, request);
        return request;
    }

    /** Returns the one request for these resources under this constraint. */
    Request request(Jobspec jobspec) {
        Object key = List.of(jobspec.resources(), jobspec.constraint().toString());
        return requestsByKey.computeIfAbsent(key, unused -> newRequest(jobspec));
    }

    private Request newRequest(Jobspec jobspec) {
        Request request = new Request(requests.size(), Request.labelOf(jobspec), jobspec);
        charge(REQUEST_BYTES
                + (long) REQUEST_BYTES_PER_CHARACTER * request.label().length());
        requests.add(request);
        return request;
    }

    /** Adds a job, or skips it if it never ran. A run longer than the estimate is cut there. */
    void add(String id, String jobName, String user, long submit, long runTime, long estimate, Request request) {
        if (runTime <= 0) {
            skip("run time not positive");
            return;
        }
        requireInCalendar("submit time", submit);
        requireInCalendar("estimate", estimate);
        if (runTime > estimate) {
            adjust("killed at the estimate");
        }
        charge(JOB_BYTES + 2L * (id.length() + jobName.length() + user.length()));
        String sharedUser = users.computeIfAbsent(user, same -> same);
        jobs.add(new TraceJob(id, jobName, sharedUser, submit, Math.min(runTime, estimate), estimate, request));
    }

    void add(StatusChange change) {
        requireInCalendar("time", change.time());
        charge(JOB_BYTES + 2L * change.path().length());
        statusChanges.add(change);
    }

    void skip(String reason) {
        skipped.merge(reason, 1, Integer::sum);
    }

    /** Skips every job added so far. */
    void skipAdded(String reason) {
        jobs.forEach(job -> skip(reason));
        jobs.clear();
        adjusted.clear();
    }

    void adjust(String what) {
        adjusted.merge(what, 1, Integer::sum);
    }

    /** Moves the clock's zero to the first submission. */
    void startAtFirstSubmit() {
        long first = jobs.stream().mapToLong(TraceJob::submit).min().orElse(0);
        jobs.replaceAll(job -> new TraceJob(
                job.id(), job.name(), job.user(), job.submit() - first, job.runTime(), job.estimate(), job.request()));
    }

    Trace build(long processors) {
        jobs.sort(Comparator.comparingLong(TraceJob::submit));
        statusChanges.sort(Comparator.comparingLong(StatusChange::time));
        return new Trace(
                name,
                Collections.unmodifiableList(jobs),
                Collections.unmodifiableList(requests),
                Collections.unmodifiableList(statusChanges),
                processors,
                Collections.unmodifiableMap(skipped),
                Collections.unmodifiableMap(adjusted));
    }

    private static void requireInCalendar(String what, long seconds) {
        if (seconds >= Durations.END_OF_TIME) {
            throw new InputException("the " + what + " is beyond the limit of 100 years; times are in seconds");
        }
    }

    private void charge(long more) {
        bytes += more;
        if (bytes > heap / 4 * 3) {
            throw new InputException("the trace is too large for a heap of " + (heap >> 20) + " MiB, after "
                    + jobs.size() + " jobs; give Java more with -Xmx");
        }
    }
}
