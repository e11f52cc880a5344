package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Calendar;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the reservations, and starts jobs around them. Every start is a placement by the matcher.
 *
 * <p>While all the jobs so far ask for one kind of interchangeable unit, a reservation holds an amount. From the first job
 * or event that tells the units apart, it is pinned to named resources in the calendar. So what comes later
 * changes no earlier start.
 *
 * <p>A long queue repeats a few requests many times. The matcher's refusal stands, for any longer duration too, until
 * something is given back: every hold that was in the way is still in the way of a later window, since holds end only by
 * {@link #release}. One that met no reservation stands for every duration, and outlasts the reservations that come and go.
 */
public final class Planner implements SizeFilter {
    /** The obstacle of a job that the queue policy holds back although there is room for it now. */
    public static final String EARLIER_JOBS = "earlier jobs";

    private final Placer placer;
    private final Calendar calendar;
    private final Reservations wanted;
    /** Null before the first job, and once reservations are pinned. */
    private @Nullable AmountPlan amounts;

    private boolean isPinned;

    public Planner(Placer placer, Reservations wanted) {
        this.placer = placer;
        calendar = placer.engine().calendar();
        this.wanted = wanted;
        isPinned = wanted == Reservations.PINNED;
    }

    public boolean isPinned() {
        return isPinned;
    }

    /** Hears of a job that is to join the line, and returns why reservations can no longer hold an amount, if so. */
    public Optional<String> expect(Ticket job) {
        String unit = job.kind().units().type();
        if (isPinned) {
            return Optional.empty();
        }
        if (job.isMoldable()
                || unit.equals(PlainUnits.OTHER.type())
                || (amounts != null && !amounts.unit.equals(unit))) {
            return Optional.of("the jobs do not all ask for plain cores, or all for plain nodes");
        }
        if (amounts != null) {
            return Optional.empty();
        }
        if (unit.equals("core") && placer.policy().holdsWholeNodes()) {
            return Optional.of("policy " + placer.policy().name() + " gives whole nodes to jobs that ask for cores");
        }
        ResourceGraph graph = placer.engine().graph();
        LongSummaryStatistics sizes = IntStream.range(0, graph.vertexLimit())
                .filter(vertex -> graph.isPresent(vertex) && graph.type(vertex).equals(unit))
                .mapToLong(graph::size)
                .summaryStatistics();
        if (sizes.getMin() != 1 || sizes.getMax() != 1) {
            return Optional.of("some " + unit + " vertices have a size other than 1");
        }
        int available = placer.available(unit, (int) sizes.getCount());
        amounts = new AmountPlan(unit, calendar.addPool(available), calendar.addPool(available));
        return Optional.empty();
    }

    /**
     * Pins reservations from now on. No job may hold one.
     *
     * @throws InputException if they were to hold an amount
     */
    public void pin(String cause) {
        if (wanted == Reservations.AMOUNT) {
            throw new InputException("reservations cannot hold an amount, because " + cause);
        }
        if (amounts != null) {
            calendar.removePool(amounts.pool);
            calendar.removePool(amounts.running);
        }
        isPinned = true;
        amounts = null;
    }

    public long now() {
        return placer.now();
    }

    @Override
    public boolean mayFit(int width, long estimate) {
        return amounts == null || amounts.pool.fitsNow(width, estimate);
    }

    /** Returns whether a job without a reservation could start now. */
    public boolean fitsNow(Ticket job) {
        return amounts != null
                ? mayFit(job.width(), job.estimate())
                : !knownRefused(job) && remember(job, placer.fitsNow(job));
    }

    /** Places a job without a reservation if it fits now, and returns whether it did. */
    public boolean start(Ticket job) {
        if (amounts == null) {
            return !knownRefused(job) && remember(job, placer.allocate(job));
        }
        if (!mayFit(job.width(), job.estimate())) {
            return false;
        }
        amounts.pool.hold(now(), now() + job.estimate(), job.width());
        startReserved(job);
        return true;
    }

    /** Reserves the job's earliest window in place of any it holds, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
        if (amounts != null) {
            return amounts.reserve(job);
        }
        if (job.isReserved()) {
            release(job, job.reservedStart(), job.reservedStart() + job.estimate());
        }
        return placer.reserve(job);
    }

    void reserveAlike(List<Ticket> alike, ObjLongConsumer<Ticket> starts) {
        requireNonNull(amounts).reserveAlike(alike, starts);
    }

    /** Returns true only if the job's reservation, made again, is the same unless something was given back. */
    boolean reservesSteadily(Ticket job) {
        return amounts != null || placer.reservesSteadily(job);
    }

    /** Places a job whose reservation starts now. One that is pinned became its allocation as the clock reached it. */
    void startReserved(Ticket job) {
        if (amounts == null) {
            return;
        }
        amounts.running.hold(now(), now() + job.estimate(), job.width());
        if (!placer.allocate(job)) {
            throw new InputException("job " + job.id() + " cannot be placed although enough " + amounts.unit
                    + "s are free, so they are not interchangeable; use --reservations pinned");
        }
    }

    /** Takes back the placement of a job that has just been started, before anyone was told. */
    public void takeBack(Ticket job) {
        if (amounts != null) {
            amounts.release(job, now(), now() + job.estimate());
        }

        placer.release(job);
    }

    /** Lets a running job keep its resources until a later time. No job may hold a reservation. */
    public void extend(Ticket job, long until) {
        if (amounts != null) {
            amounts.pool.hold(job.heldUntil(), until, job.width());
            amounts.running.hold(job.heldUntil(), until, job.width());
        }
        placer.extend(job, until);
    }

    /** Frees what a job holds or has reserved for a half-open interval. */
    public void release(Ticket job, long start, long end) {
        if (amounts != null) {
            amounts.release(job, start, end);
        }
        placer.release(job);
    }

    /** Frees the reservations of these jobs, which are all that there are. */
    void releaseAll(List<Ticket> jobs) {
        if (amounts == null) {
            placer.releaseReservations(jobs);
        } else {
            amounts.dropReservations();
        }
    }

    /** Says in a few words what keeps a waiting job from starting now. */
    public String obstacle(Ticket job) {
        return (amounts != null ? amounts.shortage(job) : placer.refusal(job)).orElse(EARLIER_JOBS);
    }

    private boolean knownRefused(Ticket job) {
        return !job.isMoldable()
                && (job.kind().outright.answers(calendar.runningEra(), job.estimate(), job)
                        || job.kind().besideReservations.answers(calendar.era(), job.estimate(), job));
    }

    private boolean remember(Ticket job, boolean fits) {
        if (fits || job.isUndecided() || !placer.staysRefused(job)) {
            return fits;
        }
        String user = placer.tasks().tellsUsersApart(job) ? job.user() : null;
        if (calendar.hasReservations()) {
            job.kind().besideReservations.note(calendar.era(), job.estimate(), user);
        } else {
            job.kind().outright.note(calendar.runningEra(), 0, user);
        }
        return false;
    }
}
