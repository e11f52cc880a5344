package dev.allot.sim.forecast;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws what may become of a snapshot: how long its jobs run, and which others arrive. */
final class Futures {
    private static final long DAY = 86_400;
    private static final long WEEK = 7 * DAY;

    /** The load of long ago says little. */
    static final long RECENT = 8 * WEEK;

    private static final int MOST_ARRIVALS = 100_000;

    private final Trace snapshot;
    private final long present;
    private final LikeJobs likeJobs;
    private final IdentityHashMap<TraceJob, double[]> shares = new IdentityHashMap<>();
    private final List<Request> requests;
    private final List<TraceJob> recent;

    /** On the history's clock: the stretch that arrivals are taken from, and the present if that is known. */
    private final long from;

    private final long to;
    private final long presentInHistory;

    /** {@code present} is on the snapshot's clock. The history has no job from after it. */
    Futures(Trace snapshot, long present, Trace history) {
        this.snapshot = snapshot;
        this.present = present;
        likeJobs = new LikeJobs(history.jobs());
        if (likeJobs.isEmpty()) {
            throw new InputException(
                    Location.of(history.name()), "the history has no job that ended before the present");
        }
        snapshot.jobs().forEach(job -> shares.put(job, likeJobs.shares(job)));
        requests = new ArrayList<>(snapshot.requests());
        history.requests()
                .forEach(own -> requests.add(
                        new Request(requests.size(), own.label(), own.jobspec(), own.tasks(), own.asked())));
        // A short history may be one burst of jobs. That does not come again before it has been worked off.
        long lastEnd = history.jobs().stream()
                .filter(job -> !job.course().unfinished())
                .mapToLong(Hindsight::end)
                .max()
                .orElse(0);
        to = Math.max(
                history.jobs().get(history.jobs().size() - 1).submit() + 1,
                Math.min(lastEnd, history.jobs().get(0).submit() + DAY));
        from = Math.max(history.jobs().get(0).submit(), to - RECENT);
        recent = history.jobs().stream()
                .filter(job -> job.submit() >= from && job.course().past() == null)
                .toList();
        presentInHistory = history.origin() == Trace.UNDATED ? present : snapshot.origin() + present - history.origin();
    }

    /** Returns the snapshot's jobs in their places, and then those that arrive within so many seconds. */
    Trace draw(long seed, long horizon) {
        SplittableRandom random = new SplittableRandom(seed);
        // Jobs that a user submitted alike mostly fare alike.
        Map<List<Object>, Double> luck = new HashMap<>();
        List<TraceJob> jobs = new ArrayList<>();
        for (TraceJob job : snapshot.jobs()) {
            double shared = luck.computeIfAbsent(List.of(job.user(), job.estimate()), same -> random.nextDouble());
            jobs.add(
                    lasting(job, requireNonNull(shares.get(job)), random.nextBoolean() ? shared : random.nextDouble()));
        }
        addArrivals(jobs, horizon, random);
        return snapshot.withJobs(jobs, requests);
    }

    private static TraceJob lasting(TraceJob job, double[] shares, double quantile) {
        return job.lasting(
                Math.max(1, Math.round(job.estimate() * shares[(int) (quantile * shares.length)])), job.estimate());
    }

    /** A stretch of the history comes again, from the same time of the week, or of the day if it is too short for that. */
    private void addArrivals(List<TraceJob> jobs, long horizon, SplittableRandom random) {
        long period = to - from >= 3 * WEEK ? WEEK : to - from >= 3 * DAY ? DAY : 1;
        long length = (to - from) / period * period;
        long first = to - length;
        long begin =
                first + Math.floorMod(presentInHistory - first + period * random.nextLong(length / period), length);
        List<TraceJob> cycle =
                recent.stream().filter(job -> job.submit() >= first).toList();
        int most = jobs.size() + MOST_ARRIVALS;
        for (long round = 0; !cycle.isEmpty(); round++) {
            long shift = present - begin + round * length;
            for (TraceJob job : cycle) {
                if (job.submit() + shift > present + horizon || jobs.size() >= most) {
                    return;
                }
                if (job.submit() + shift > present) {
                    TraceJob known =
                            job.course().unfinished() ? lasting(job, likeJobs.shares(job), random.nextDouble()) : job;
                    jobs.add(arrival(known.shifted(shift), "again " + round + " "));
                }
            }
        }
    }

    private TraceJob arrival(TraceJob job, String mark) {
        Request request =
                requests.get(snapshot.requests().size() + job.request().index());
        return new TraceJob(
                mark + job.id(),
                job.name(),
                job.user(),
                job.submit(),
                job.runTime(),
                job.estimate(),
                request,
                job.terms().apart(mark),
                // Its other sizes are requests of the history alone.
                job.course().inSizes(List.of()),
                TraceJob.UNRECORDED,
                job.labels());
    }
}
