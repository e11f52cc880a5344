package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The queue rules as docs/simulate.md states them, second by second on a count of free processors, with no shortcut. */
final class NaiveScheduler {
    private static final int HORIZON = 4000;

    private final List<TraceJob> jobs;
    private final int[] free = new int[HORIZON];
    private final int[] starts;
    private final List<Integer> waiting = new ArrayList<>();
    private final List<Integer> running = new ArrayList<>();

    /** Under compression: the waiting jobs, in the order their reservations were last set or moved. */
    private final List<Integer> promised = new ArrayList<>();

    private int now;

    NaiveScheduler(List<TraceJob> jobs, int processors) {
        this.jobs = jobs;
        this.starts = new int[jobs.size()];
        Arrays.fill(free, processors);
    }

    /** Returns the starts when each pass protects {@code depth} jobs afresh; 0 is first come, first served. */
    List<Long> backfill(int depth, boolean afterEachEvent) {
        Runnable afterEvent = afterEachEvent ? () -> pass(depth) : () -> {};
        return replay(afterEvent, afterEvent, afterEachEvent ? () -> {} : () -> pass(depth));
    }

    List<Long> compress() {
        Runnable afterSubmit = () -> {
            int job = waiting.get(waiting.size() - 1);
            bookEarliest(job);
            promised.add(job);
        };
        Runnable afterFinish =
                () -> waiting.stream().filter(job -> starts[job] > now).forEach(this::lift);
        Runnable startDue =
                () -> promised.stream().filter(job -> starts[job] == now).forEach(this::start);
        return replay(afterSubmit, afterFinish, startDue);
    }

    private List<Long> replay(Runnable afterSubmit, Runnable afterFinish, Runnable afterInstant) {
        for (int next = 0; next < jobs.size() || !waiting.isEmpty(); now++) {
            while (next < jobs.size() && jobs.get(next).submit() == now) {
                waiting.add(next++);
                afterSubmit.run();
            }
            for (int job : List.copyOf(running)) {
                if (starts[job] + jobs.get(job).runTime() == now) {
                    book(job, -1);
                    afterFinish.run();
                }
            }
            afterInstant.run();
        }
        return Arrays.stream(starts).mapToObj(start -> (long) start).toList();
    }

    private void pass(int depth) {
        List<Integer> reserved = new ArrayList<>();
        for (int job : List.copyOf(waiting)) {
            bookEarliest(job);
            if (starts[job] == now) {
                start(job);
            } else if (reserved.size() < depth) {
                reserved.add(job);
            } else {
                book(job, -1);
                if (depth == 0) {
                    break;
                }
            }
        }
        reserved.forEach(job -> book(job, -1));
    }

    private void lift(Integer job) {
        int before = starts[job];
        book(job, -1);
        bookEarliest(job);
        if (starts[job] != before) {
            promised.remove(job);
            promised.add(job);
        }
    }

    private void start(Integer job) {
        waiting.remove(job);
        running.add(job);
    }

    private void bookEarliest(int job) {
        starts[job] = now;
        for (int time = now; time < starts[job] + jobs.get(job).estimate(); time++) {
            if (free[time] < width(job)) {
                starts[job] = time + 1;
            }
        }
        book(job, 1);
    }

    private void book(int job, int sign) {
        for (int time = starts[job]; time < starts[job] + jobs.get(job).estimate(); time++) {
            free[time] -= sign * width(job);
        }
    }

    private int width(int job) {
        return (int)
                jobs.get(job).request().jobspec().resources().get(0).count().min();
    }
}
