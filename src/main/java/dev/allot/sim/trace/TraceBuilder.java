package dev.allot.sim.trace;

import static java.util.Objects.requireNonNull;

import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.Tres;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds, and applies the rules that all formats share. */
public final class TraceBuilder {
    // Roughly what each thing costs by the end of a simulation, to refuse a trace before the heap runs out.
    private static final int JOB_BYTES = 320;
    private static final int REQUEST_BYTES = 1000;
    private static final int REQUEST_BYTES_PER_CHARACTER = 30;

    private final String name;
    private final TraceContext context;
    private final Map<JobTerms, JobTerms> sharedTerms = new HashMap<>();
    private final Map<JobLabels, JobLabels> sharedLabels = new HashMap<>();
    private final Map<String, Long> groupSubmits = new HashMap<>();
    private final Set<String> unused = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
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
    private JobLabels lastLabels = new JobLabels("", "");

    /** Starts a trace that may fill most of a heap of this many bytes. */
    public TraceBuilder(String name, TraceContext context, long heap) {
        this.context = context;
        this.name = name;
        this.heap = heap;
    }

    public TraceContext context() {
        return context;
    }

    /** Returns the jobspec of a shape, parsing each text once. */
    public Jobspec shape(String text) {
        Jobspec jobspec = shapes.get(text);
        if (jobspec == null) {
            charge(REQUEST_BYTES + (long) REQUEST_BYTES_PER_CHARACTER * text.length());
            jobspec = Jobspec.ofShape(text);
            shapes.put(text, jobspec);
        }
        return jobspec;
    }

    /** Returns the request that a text has stood for before, if any. Most lines of a trace repeat an earlier one's. */
    @Nullable
    Request spelled(String text) {
        return requestsByKey.get(text);
    }

    /** Returns the one request of a jobspec, and notes a text that stands for it. */
    Request spell(String text, Jobspec jobspec) {
        charge(JOB_BYTES + 2L * text.length());
        Request request = request(jobspec, null);
        requestsByKey.put(text, request);
        return request;
    }

    /** Returns the one request for these resources under this constraint. */
    public Request request(Jobspec jobspec, @Nullable TaskRequest tasks) {
        return request(jobspec, tasks, null);
    }

    /** Does the same for a job that asked its site for something else than it got. */
    public Request request(Jobspec jobspec, @Nullable TaskRequest tasks, @Nullable Tres asked) {
        Object key = Arrays.asList(jobspec.resources(), jobspec.constraint().toString(), tasks, asked);
        return requestsByKey.computeIfAbsent(key, same -> newRequest(jobspec, tasks, asked));
    }

    private Request newRequest(Jobspec jobspec, @Nullable TaskRequest tasks, @Nullable Tres asked) {
        Request request = new Request(requests.size(), Request.labelOf(jobspec), jobspec, tasks, asked);
        charge(REQUEST_BYTES
                + (long) REQUEST_BYTES_PER_CHARACTER * request.label().length());
        requests.add(request);
        return request;
    }

    /** Skips a job that never ran and was not cancelled, and returns whether it did. */
    public boolean skips(TraceJob job) {
        boolean isVoid = job.runTime() <= 0 && job.course().cancelAt() == Course.NOT_CANCELLED;
        if (isVoid) {
            skip("run time not positive");
        }
        return isVoid;
    }

    /** Adds a job and returns true, unless it {@link #skips} it. */
    public boolean add(TraceJob job) {
        if (skips(job)) {
            return false;
        }
        requireInCalendar("submit time", job.submit());
        requireInCalendar("estimate", job.estimate());
        charge(JOB_BYTES
                + 2L * (job.id().length() + job.name().length() + job.user().length()));
        jobs.add(job);
        if (!job.terms().group().isEmpty()) {
            groupSubmits.merge(job.terms().group(), job.submit(), Math::min);
        }
        return true;
    }

    /** Returns the one string for a user's name. */
    public String user(String user) {
        return users.computeIfAbsent(user, same -> same);
    }

    public JobLabels labels(String account, String queue) {
        if (!lastLabels.account().equals(account) || !lastLabels.queue().equals(queue)) {
            lastLabels = sharedLabels.computeIfAbsent(new JobLabels(account, queue), same -> same);
        }
        return lastLabels;
    }

    /** Returns the one instance of terms, if they are likely to come again. */
    public JobTerms shared(JobTerms terms) {
        return terms.begin() == 0 && terms.dependencies().isEmpty()
                ? sharedTerms.computeIfAbsent(terms, same -> same)
                : terms;
    }

    /** Returns the jobs added so far, which a reader may still change. */
    List<TraceJob> jobs() {
        return jobs;
    }

    void add(StatusChange change) {
        requireInCalendar("time", change.time());
        charge(JOB_BYTES + 2L * change.path().length());
        statusChanges.add(change);
    }

    /** Notes a column or key that had no effect. */
    public void unused(String column) {
        unused.add(column);
    }

    public void note(String note) {
        notes.add(note);
    }

    public void skip(String reason) {
        skipped.merge(reason, 1, Integer::sum);
    }

    /** Skips every job added so far. */
    void skipAdded(String reason) {
        jobs.forEach(job -> skip(reason));
        jobs.clear();
        adjusted.clear();
    }

    public void adjust(String what) {
        adjusted.merge(what, 1, Integer::sum);
    }

    /** Takes what the file states of the machine's size, the clock's zero and the zone. The user's zone goes first. */
    public Trace build(long processors, long origin, LogZone stated) {
        if (context.outset().isSnapshot()) {
            throw new InputException(
                    Location.of(name), "a snapshot must be the output of 'sacct', or of 'squeue --json'");
        }
        if (context.outset().at() != null) {
            note("--warm-start has no effect, since the trace is not Slurm's log");
        }
        return assemble(processors, origin, stated);
    }

    /** Does the same for Slurm's log, whose reader has seen to the {@link Outset}. */
    public Trace buildFromSlurms(long origin, LogZone stated) {
        return assemble(0, origin, stated);
    }

    private Trace assemble(long processors, long origin, LogZone stated) {
        LogZone zone = context.zone() == null ? stated : new LogZone(context.zone(), LogZone.Source.GIVEN);
        if (origin == Trace.UNDATED && context.zone() != null) {
            note("--timezone has no effect, since the trace has no dates");
        }
        jobs.replaceAll(this::runnable);
        jobs.sort(Comparator.comparingLong(TraceJob::submit).thenComparingLong(TraceJob::submitted));
        SiteOnClock site = new SiteOnClock(context, origin, zone);
        statusChanges.addAll(site.outages());
        statusChanges.sort(Comparator.comparingLong(StatusChange::time));
        notes.addAll(site.notes(jobs, requests));
        return new Trace(
                name,
                Collections.unmodifiableList(jobs),
                Collections.unmodifiableList(requests),
                Collections.unmodifiableList(statusChanges),
                context.site(),
                site.reservations(),
                processors,
                origin,
                zone.id(),
                new Trace.Remarks(
                        Collections.unmodifiableMap(skipped),
                        Collections.unmodifiableMap(adjusted),
                        List.copyOf(unused),
                        List.copyOf(notes)));
    }

    /** A run is cut where the job would be killed, and the parts of a job come together. */
    private TraceJob runnable(TraceJob job) {
        long longest = job.estimate() + context.site().jobs().overrun();
        long early = job.terms().group().isEmpty()
                ? 0
                : job.submit() - requireNonNull(groupSubmits.get(job.terms().group()));
        if (job.runTime() > longest) {
            adjust("killed at the estimate");
        }
        if (early > 0) {
            adjust("submitted with the first part of its job");
        }
        TraceJob cut = job.runTime() > longest ? job.lasting(longest, job.estimate()) : job;
        return early > 0 ? cut.shifted(-early) : cut;
    }

    private static void requireInCalendar(String what, long seconds) {
        if (seconds >= Durations.END_OF_TIME) {
            throw new InputException("the " + what + " is beyond the limit of 100 years; times are in seconds");
        }
    }

    /** Counts the memory of a job that a reader keeps until the end of its file. */
    public void keep() {
        charge(JOB_BYTES / 2);
    }

    private void charge(long more) {
        bytes += more;
        if (bytes > heap / 4 * 3) {
            throw new InputException("the trace is too large for a heap of " + (heap >> 20) + " MiB, after "
                    + jobs.size() + " jobs; give Java more with -Xmx");
        }
    }
}
