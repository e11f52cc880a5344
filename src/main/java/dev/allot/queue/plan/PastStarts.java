package dev.allot.queue.plan;

import dev.allot.queue.job.Ticket;
import org.jspecify.annotations.Nullable;

/**
 * The start last found for each width and estimate. Jobs come in arrays, and the next of one need not look earlier.
 *
 * <p>The invariant: no window of a noted size starts before the noted time, until something is given back.
 */
final class PastStarts {
    private static final int SLOTS = 251;

    private final @Nullable Note[] notes = new Note[SLOTS];
    private long releases;

    /** The search counted on what its job held from {@code ownFrom} on, so it says nothing for one that holds earlier. */
    private record Note(long era, int width, long estimate, long start, long ownFrom) {}

    void released() {
        releases++;
    }

    /** Notes the earliest start that was found for a job which held a window from {@code held}. */
    void note(Ticket job, long held, long start) {
        long ownFrom = start == held ? held : Math.min(held, start + job.estimate());
        notes[slotOf(job)] = new Note(releases, job.width(), job.estimate(), start, ownFrom);
    }

    /** Returns a time before which the job cannot start. */
    long notBefore(Ticket job) {
        Note note = notes[slotOf(job)];
        boolean applies = note != null
                && note.era == releases
                && note.width == job.width()
                && note.estimate == job.estimate()
                && note.ownFrom <= job.reservedStart();
        return note != null && applies ? note.start : 0;
    }

    private static int slotOf(Ticket job) {
        return (int) ((job.width() * 31L + job.estimate()) % SLOTS);
    }
}
