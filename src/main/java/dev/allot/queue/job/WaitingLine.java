package dev.allot.queue.job;

import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The eligible jobs in queue order, of which a queue policy sees the first few.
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

    /** Holds the visible jobs: those before {@link #horizon} that have not gone. Null until a search by size needs it. */
    private @Nullable SizeIndex visible;

    private int head;
    private int horizon;
    private int end;
    private int visibleCount;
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
        boolean overtakes = end > 0 && Ticket.QUEUE_ORDER.compare(job, jobs[end - 1]) < 0;
        if (overtakes || end == jobs.length) {
            compact();
        }
        int position = overtakes ? ~Arrays.binarySearch(jobs, 0, end, job, Ticket.QUEUE_ORDER) : end;
        System.arraycopy(jobs, position, jobs, position + 1, end++ - position);
        jobs[position] = job;
        count++;
        number(position);
        return position < end - 1;
    }

    /** Sorts the line by new priorities, and returns whether that changed its order. */
    public boolean reorder(ToLongFunction<Ticket> priorities) {
        boolean sorted = true;
        if (count < end) {
            compact();
        }
        for (int position = 0; position < end; position++) {
            jobs[position].priority = priorities.applyAsLong(jobs[position]);
            sorted &= position == 0 || Ticket.QUEUE_ORDER.compare(jobs[position - 1], jobs[position]) < 0;
        }
        if (!sorted) {
            Arrays.sort(jobs, 0, end, Ticket.QUEUE_ORDER);
            visible = null;
        }
        number(0);
        return !sorted;
    }

    public void remove(Ticket job) {
        gone[job.position] = true;
        count--;
        if (job.position < horizon) {
            if (visible != null) {
                visible.remove(job.position);
            }
            visibleCount--;
            reveal();
        }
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
        return count > visibleCount;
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
        if (visible == null && filter.equals(SizeFilter.ANY)) {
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
        if (visible == null) {
            visible = new SizeIndex(jobs.length);
            for (int position = head; position < horizon; position++) {
                if (!gone[position]) {
                    visible.put(position, jobs[position].width(), jobs[position].estimate());
                }
            }
        }
        return visible;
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
        visible = null;
        head = 0;
        end = count;
        horizon = Math.min(count, depth);
        visibleCount = horizon;
    }

    /** Tells the jobs from a position on where they stand. */
    private void number(int from) {
        for (int position = from; position < end; position++) {
            jobs[position].position = position;
        }
        reveal();
    }

    private void reveal() {
        for (; horizon < end && visibleCount < depth; horizon++) {
            visibleCount += gone[horizon] ? 0 : 1;
            if (!gone[horizon] && visible != null) {
                visible.put(horizon, jobs[horizon].width(), jobs[horizon].estimate());
            }
        }
    }
}
