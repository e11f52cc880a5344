package dev.allot.queue.plan;

import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;

/** Keeps the reservations, and starts jobs around them. Every start is a placement by the matcher. */
public interface Planner extends SizeFilter {
    /** The obstacle of a job that the queue policy holds back although there is room for it now. */
    String EARLIER_JOBS = "earlier jobs";

    /** Returns a planner whose reservations name their resources. */
    static Planner pinned(Placer placer) {
        return new PinnedPlanner(placer);
    }

    /** Returns a planner whose reservations hold an amount of the stock. Every job must ask for those units alone. */
    static Planner byAmount(Placer placer, PlainUnits stock) {
        return new AmountPlanner(placer, stock.type(), placer.available(stock.type(), stock.count()));
    }

    long now();

    void advanceTo(long time);

    /** Marks a vertex up or down. */
    void setStatus(String path, boolean up);

    /** Returns whether a job without a reservation could start now. */
    boolean fitsNow(Ticket job);

    /** Places a job without a reservation if it fits now, and returns whether it did. */
    boolean start(Ticket job);

    /** Reserves the job's earliest window in place of any it holds, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job);

    /** Returns true only if the job's reservation, made again, is the same unless something was given back. */
    boolean reservesSteadily(Ticket job);

    /** Places a job whose reservation starts now. */
    void startReserved(Ticket job);

    /** Takes back the placement of a job that has just been started, before anyone was told. */
    void takeBack(Ticket job);

    /** Lets a running job keep its resources until a later time. No job may hold a reservation. */
    void extend(Ticket job, long until);

    /** Frees what a job holds or has reserved for a half-open interval. */
    void release(Ticket job, long start, long end);

    /** Says in a few words what keeps a waiting job from starting now. */
    String obstacle(Ticket job);
}
