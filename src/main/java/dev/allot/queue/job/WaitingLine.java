package dev.allot.queue.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The eligible jobs in queue order, of which a queue policy sees the first few.
 *
 * <p>The idea: jobs stand in a sorted array. One that leaves keeps its place until the array is rebuilt, which only
 * {@link #add} and {@link #reorder} do, so that positions hold throughout a policy's pass.
 */
public final class WaitingLine {
    static final int NOWHERE = -1;
    private static final int LEAST_CAPACITY = 64;

    private final int depth;
    private Ticket[] jobs = new Ticket[LEAST_CAPACITY];
    private boolean[] gone = new boolean[LEAST_CAPACITY];

    /** Holds the visible jobs: those before {@link #horizon} that have not gone. */
    private SizeIndex visible = new SizeIndex(LEAST_CAPACITY);

    private int head;
    private int horizon;
    private int end;
    private int visibleCount;
    private int count;

    /** Makes a line of which {@code depth} jobs are visible. */
    public WaitingLine(int depth) {
        this.depth = depth;
    }

    /** Puts a job in its place, and returns whether that is ahead of others. */
    public boolean add(Ticket job, long priority) {
        job.priority = priority;
        boolean overtakes = end > 0 && Ticket.QUEUE_ORDER.compare(job, jobs[end - 1]) < 0;
        if (overtakes || end == jobs.length) {
            List<Ticket> all = all();
            all.add(job);
            rebuild(all);
        } else {
            append(job);
        }
        return overtakes;
    }

    /** Sorts the line by new priorities. */
    public void reorder(ToLongFunction<Ticket> priorities) {
        List<Ticket> all = all();
        all.forEach(job -> job.priority = priorities.applyAsLong(job));
        rebuild(all);
    }

    public void remove(Ticket job) {
        gone[job.position] = true;
        count--;
        if (job.position < horizon) {
            visible.remove(job.position);
            visibleCount--;
            reveal();
        }
    }

    public boolean contains(Ticket job) {
        return isPlaced(job) && !gone[job.position];
    }

    public boolean isVisible(Ticket job) {
        return isPlaced(job) && visible.contains(job.position);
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
        int found = visible.next(position, horizon, filter);
        return found == NOWHERE ? null : jobs[found];
    }

    /** Returns the first position behind a job, which may have left. */
    public int positionAfter(Ticket job) {
        return isPlaced(job) ? job.position + 1 : ~Arrays.binarySearch(jobs, 0, end, job, Ticket.QUEUE_ORDER);
    }

    private boolean isPlaced(Ticket job) {
        return job.position != NOWHERE && job.position < end && job.equals(jobs[job.position]);
    }

    private List<Ticket> all() {
        List<Ticket> all = new ArrayList<>(count + 1);
        for (int position = head; position < end; position++) {
            if (!gone[position]) {
                all.add(jobs[position]);
            }
        }
        return all;
    }

    private void rebuild(List<Ticket> all) {
        all.sort(Ticket.QUEUE_ORDER);
        int capacity = Math.max(LEAST_CAPACITY, 4 * Integer.highestOneBit(all.size()));
        jobs = new Ticket[capacity];
        gone = new boolean[capacity];
        visible = new SizeIndex(capacity);
        head = 0;
        horizon = 0;
        end = 0;
        visibleCount = 0;
        count = 0;
        all.forEach(this::append);
    }

    private void append(Ticket job) {
        job.position = end;
        jobs[end++] = job;
        count++;
        reveal();
    }

    private void reveal() {
        for (; horizon < end && visibleCount < depth; horizon++) {
            if (!gone[horizon]) {
                visible.put(horizon, jobs[horizon].width(), jobs[horizon].estimate());
                visibleCount++;
            }
        }
    }
}
