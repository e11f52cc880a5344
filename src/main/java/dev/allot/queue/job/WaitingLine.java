package dev.allot.queue.job;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The eligible jobs in queue order, of which a queue policy sees the first few. Jobs that it could do nothing with are no part of
 * that count.
 *
 * <p>The idea: jobs stand in a sorted array. One that leaves keeps its place until the gaps are closed, which only
 * {@link #add} and {@link #reorder} do, so that positions hold throughout a policy's pass.
 */
public final class WaitingLine {
    static final int NOWHERE = -1;
    private static final int LEAST_CAPACITY = 64;

    private final int depth;
    private Ticket[] jobs = new Ticket[LEAST_CAPACITY];
    private boolean[] gone = new boolean[LEAST_CAPACITY];

    /** Holds the jobs that have not gone. Null until a search by size needs it. */
    private @Nullable SizeIndex sizes;

    private Predicate<Ticket> usesDepth = any -> true;

    private int head;
    private int horizon;
    private int end;
    private int depthUsed;
    private int hidden;
    private int count;
    private long longestEstimate;

    /** Makes a line of which {@code depth} jobs are visible. */
    public WaitingLine(int depth) {
        this.depth = depth;
    }

    /** Puts a job in its place, and returns whether that is ahead of others. */
    public boolean add(Ticket job, long rank, long priority) {
        for (int i = 0; i < job.parts().size(); i++) {
            longestEstimate = Math.max(longestEstimate, job.parts().get(i).estimate());
        }
        job.rank = rank;
        job.priority = priority;
        job.behind = job;
        boolean overtakes = end > 0 && Ticket.QUEUE_ORDER.compare(job, jobs[end - 1]) < 0;
        if (overtakes || end == jobs.length) {
            compact();
        }
        int position = overtakes ? ~Arrays.binarySearch(jobs, 0, end, job, Ticket.QUEUE_ORDER) : end;
        System.arraycopy(jobs, position, jobs, position + 1, end++ - position);
        jobs[position] = job;
        count++;
        hidden++;
        if (sizes != null) {
            sizes.put(position, job.width(), job.estimate());
        }
        number(position);
        return position < end - 1;
    }

    /** Sorts the line by new priorities, and returns whether that changed its order. */
    public boolean reorder(ToLongFunction<Ticket> priorities) {
        return resort(job -> job.priority = priorities.applyAsLong(job));
    }

    /**
     * Keeps each job behind another, if that is not ahead of it anyway, and returns whether the order changed.
     *
     * @param last gives that job, which is kept behind none; or else the job itself
     * @param level higher for the job that is to go first among those behind the same one, and for that one highest
     */
    public boolean keepBehind(UnaryOperator<Ticket> last, ToIntFunction<Ticket> level) {
        return resort(job -> {
            Ticket other = last.apply(job);
            job.behind = Ticket.BY_PRIORITY.compare(job, other) < 0 ? other : job;
            job.level = level.applyAsInt(job);
        });
    }

    private boolean resort(Consumer<Ticket> change) {
        if (count < end) {
            compact();
        }
        forEach(change);
        boolean sorted = true;
        for (int position = 1; position < end && sorted; position++) {
            sorted = Ticket.QUEUE_ORDER.compare(jobs[position - 1], jobs[position]) < 0;
        }
        if (!sorted) {
            Arrays.sort(jobs, 0, end, Ticket.QUEUE_ORDER);
            compact();
        }
        number(0);
        return !sorted;
    }

    /** Visits every job in order, visible or not. The visitor may remove the job. */
    public void forEach(Consumer<Ticket> visitor) {
        forEach(count, visitor);
    }

    /** Does the same for the first so many. */
    public void forEach(int most, Consumer<Ticket> visitor) {
        for (int position = head, seen = 0; position < end && seen < most; position++) {
            if (!gone[position]) {
                seen++;
                visitor.accept(jobs[position]);
            }
        }
    }

    /** Counts the depth afresh, over the jobs that meet a condition. */
    public void countDepthOver(Predicate<Ticket> condition) {
        if (depth != Integer.MAX_VALUE) {
            usesDepth = condition;
            horizon = head;
            depthUsed = 0;
            hidden = count;
            reveal();
        }
    }

    public void remove(Ticket job) {
        gone[job.position] = true;
        count--;
        if (sizes != null) {
            sizes.remove(job.position);
        }
        if (job.position < horizon) {
            depthUsed -= job.usesDepth ? 1 : 0;
            reveal();
        } else {
            hidden--;
        }
    }

    /** Returns whether one job in the line is ahead of another. */
    public boolean isAhead(Ticket one, Ticket other) {
        return one.position < other.position;
    }

    public int size() {
        return count;
    }

    public boolean contains(Ticket job) {
        return isPlaced(job) && !gone[job.position];
    }

    public boolean isVisible(Ticket job) {
        return contains(job) && job.position < horizon;
    }

    /** Returns no less than the estimate of any job that it has held, or of a part of one. */
    public long longestEstimate() {
        return longestEstimate;
    }

    /** Returns whether some job waits beyond the depth. */
    public boolean hidesJobs() {
        return hidden > 0;
    }

    public @Nullable Ticket first() {
        while (head < horizon && gone[head]) {
            head++;
        }
        return head < horizon ? jobs[head] : null;
    }

    /** Returns the first visible job that passes the filter and is behind this one, which may have left. */
    public @Nullable Ticket after(Ticket job, SizeFilter filter) {
        return from(positionAfter(job), filter);
    }

    /** Returns the first visible job from a position on that passes the filter. */
    public @Nullable Ticket from(int position, SizeFilter filter) {
        if (sizes == null && filter.equals(SizeFilter.ANY)) {
            int next = Math.max(position, head);
            while (next < horizon && gone[next]) {
                next++;
            }
            return next < horizon ? jobs[next] : null;
        }
        int found = index().next(position, horizon, filter);
        return found == NOWHERE ? null : jobs[found];
    }

    private SizeIndex index() {
        if (sizes == null) {
            SizeIndex fresh = new SizeIndex(jobs.length);
            forEach(job -> fresh.put(job.position, job.width(), job.estimate()));
            sizes = fresh;
        }
        return sizes;
    }

    /** Adds the visible jobs right behind one, up to any {@code stop}, as long as they ask for the same for as long. */
    public void addAlike(Ticket job, @Nullable Ticket stop, List<Ticket> alike) {
        int last = stop == null ? horizon : Math.min(horizon, stop.position);
        for (int position = positionAfter(job); position < last; position++) {
            Ticket next = jobs[position];
            if (!gone[position]) {
                if (next.estimate() != job.estimate() || !next.kind().equals(job.kind())) {
                    return;
                }
                alike.add(next);
            }
        }
    }

    /** Returns the first of the jobs without a reservation, of which there are so many. They are mostly the last in line. */
    public @Nullable Ticket firstUnreserved(int unreserved) {
        int position = end;
        for (int left = unreserved; left > 0; left -= gone[position] || jobs[position].isReserved() ? 0 : 1) {
            position--;
        }
        return position < end ? jobs[position] : null;
    }

    /** Returns the first position behind a job, which may have left. */
    public int positionAfter(Ticket job) {
        return isPlaced(job) ? job.position + 1 : ~Arrays.binarySearch(jobs, 0, end, job, Ticket.QUEUE_ORDER);
    }

    private boolean isPlaced(Ticket job) {
        return job.position != NOWHERE && job.position < end && job.equals(jobs[job.position]);
    }

    /** Closes the gaps, and leaves room to add. */
    private void compact() {
        for (int from = 0, to = 0; from < end && count < end; from++) {
            if (!gone[from]) {
                jobs[from].position = to;
                jobs[to++] = jobs[from];
            }
        }
        Arrays.fill(gone, 0, end, false);
        Arrays.fill(jobs, count, end, null);
        int capacity = Math.max(LEAST_CAPACITY, 4 * Integer.highestOneBit(count));
        if (capacity > jobs.length || capacity < jobs.length / 2) {
            jobs = Arrays.copyOf(jobs, capacity);
            gone = new boolean[capacity];
        }
        sizes = null;
        head = 0;
        end = count;
        horizon = depth == Integer.MAX_VALUE ? count : 0;
        depthUsed = 0;
        hidden = count - horizon;
    }

    /** Tells the jobs from a position on where they stand. */
    private void number(int from) {
        for (int position = from; position < end; position++) {
            jobs[position].position = position;
        }
        reveal();
    }

    private void reveal() {
        for (; horizon < end && depthUsed < depth; horizon++) {
            if (!gone[horizon]) {
                jobs[horizon].usesDepth = depth != Integer.MAX_VALUE && usesDepth.test(jobs[horizon]);
                depthUsed += jobs[horizon].usesDepth ? 1 : 0;
                hidden--;
            }
        }
    }
}
