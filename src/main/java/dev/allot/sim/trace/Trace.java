package dev.allot.sim.trace;

import dev.allot.io.Timestamp;
import dev.allot.queue.terms.JobTerms;
import dev.allot.site.Closure;
import dev.allot.site.Site;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A workload, whatever format it came in, as read for one machine and site. Immutable, so simulations can share it.
 *
 * @param name what messages call the file
 * @param jobs in submit order, ties in file order
 * @param requests the distinct requests of the jobs, by {@link Request#index}
 * @param statusChanges the trace's own and the site's outages, in time order, ties in file order
 * @param reservations the site's, on the trace's clock
 * @param processors the size of the machine that the file states, or 0
 * @param origin when the clock's zero was, in seconds since 1970; or {@link #UNDATED}
 * @param zone in which dates are shown, and read if they have no offset
 */
public record Trace(
        String name,
        List<TraceJob> jobs,
        List<Request> requests,
        List<StatusChange> statusChanges,
        Site site,
        List<Closure> reservations,
        long processors,
        long origin,
        ZoneId zone,
        Remarks remarks) {
    public static final long UNDATED = -1;

    /**
     * What a reader of the results should know of the trace.
     *
     * @param skipped how many records were left out, by reason
     * @param adjusted how many records were changed to make them usable, by what was done
     * @param unused the columns or keys that had no effect
     */
    public record Remarks(
            Map<String, Integer> skipped, Map<String, Integer> adjusted, List<String> unused, List<String> notes) {}

    /** Returns what the site's clocks showed at a time of a trace that has dates. */
    public Timestamp dateAt(long time) {
        return Timestamp.shownAt(origin + time, zone);
    }

    /** Takes jobs in submit order. Those of a warm start go first, the oldest at the head. */
    public Trace withJobs(List<TraceJob> others) {
        boolean isWarm = jobs.stream().anyMatch(job -> job.course().past() != null);
        return withJobs(
                isWarm
                        ? others.stream()
                                .sorted(Comparator.comparingLong(TraceJob::submitted))
                                .toList()
                        : others,
                requests);
    }

    /** Takes jobs in submit order, and all that they request. */
    public Trace withJobs(List<TraceJob> others, List<Request> theirRequests) {
        return new Trace(
                name, others, theirRequests, statusChanges, site, reservations, processors, origin, zone, remarks);
    }

    /** Returns the same jobs, with what goes with another machine. */
    public Trace withMachine(List<StatusChange> changes, Site otherSite, List<Closure> otherReservations) {
        return new Trace(
                name, jobs, requests, changes, otherSite, otherReservations, processors, origin, zone, remarks);
    }

    public Trace withNotes(List<String> more) {
        List<String> notes =
                Stream.concat(remarks.notes.stream(), more.stream()).toList();
        Remarks all = new Remarks(remarks.skipped, remarks.adjusted, remarks.unused, notes);
        return new Trace(name, jobs, requests, statusChanges, site, reservations, processors, origin, zone, all);
    }

    /** Returns whether any job states more than its resources and time, or there is a site. */
    public boolean hasRules() {
        return site.isGiven() || jobs.stream().anyMatch(Trace::statesTerms);
    }

    /** A begin time that is over is no term. */
    private static boolean statesTerms(TraceJob job) {
        JobTerms terms = job.terms();
        boolean hasBegun = job.course().past() != null && terms.begin() <= job.submit();
        return !Objects.equals(hasBegun ? terms.waitingFor(0, terms.dependencies()) : terms, JobTerms.NONE);
    }
}
