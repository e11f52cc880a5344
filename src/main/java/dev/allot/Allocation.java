package dev.allot;

import dev.allot.emit.Format;
import dev.allot.engine.Grant;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.List;

/**
 * What a request was granted, as it stood at that moment. Immutable and safe to share between threads; it stays
 * readable after the job is cancelled or the graph changes. Times are seconds on the scheduler's clock.
 */
public final class Allocation {
    /** The job id of an allocation for which the scheduler was only asked. */
    public static final long NOT_BOOKED = -1;

    private final Grant grant;

    Allocation(Grant grant) {
        this.grant = grant;
    }

    Grant grant() {
        return grant;
    }

    /** Returns the id to cancel the job by, or {@link #NOT_BOOKED}. */
    public long jobId() {
        return grant.booking().job();
    }

    /** Returns the first second at which the resources are held. */
    public long start() {
        return grant.start();
    }

    /** Returns the first second at which they no longer are. */
    public long end() {
        return grant.end();
    }

    /** Returns the number of innermost slot instances. */
    public int nslots() {
        return grant.nslots();
    }

    /** Returns every slot instance, each before those nested in it. */
    public List<Slot> slots() {
        return Slot.allOf(grant);
    }

    /** Returns the ranks on which anything is held. */
    public IdSet ranks() {
        return grant.ranks();
    }

    /** Returns the names of those ranks' nodes, in the same order. */
    public Hostlist hosts() {
        return grant.hosts();
    }

    /** Returns how much of a type is held, shadowed vertices included: the sum of sizes, in the vertices' units. */
    public long amount(String type) {
        return grant.amount(type);
    }

    /** Returns how many vertices of a type, such as {@code rack}, are held or have something held beneath them. */
    public int spanned(String type) {
        return grant.spanned(type);
    }

    /** Returns R version 1 (RFC 20) as one line of JSON, without {@code scheduling}. */
    public String toR() {
        return print(Format.RV1_NOSCHED).stripTrailing();
    }

    /**
     * Returns the allocation in a format. The text ends with a line break.
     *
     * @throws InputException if canonical R is asked of a job that was adopted, which has no jobspec
     */
    public String print(Format format) {
        return grant.print(format);
    }

    /** Returns {@link #toR}. */
    @Override
    public String toString() {
        return toR();
    }
}
