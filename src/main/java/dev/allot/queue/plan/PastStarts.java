package dev.allot.queue.plan;

import dev.allot.queue.job.Ticket;
import java.util.Arrays;

/**
 * The start last found for each width and estimate. Jobs come in arrays, and the next of one need not look earlier.
 *
 * <p>The invariant: no window of a noted size starts before the noted time, until something is given back.
 */
final class PastStarts {
    private static final int SLOT_BITS = 8;

    private final Note[] notes = new Note[1 << SLOT_BITS];
    private long releases = 1;

    private static final class Note {
        private long era;
        private int width;
        private long estimate;
        private long start;

        /** The search counted on what its job held from here on, so it says nothing for one that holds earlier. */
        private long ownFrom;
    }

    PastStarts() {
        Arrays.setAll(notes, slot -> new Note());
    }

    void released() {
        releases++;
    }

    /** Notes the earliest start that was found for a job which held a window from {@code held}. */
    void note(Ticket job, long held, long start) {
        Note note = noteFor(job);
        note.era = releases;
        note.width = job.width();
        note.estimate = job.estimate();
        note.start = start;
        note.ownFrom = start == held ? held : Math.min(held, start + job.estimate());
    }

    /** Returns a time before which the job cannot start. */
    long notBefore(Ticket job) {
        Note note = noteFor(job);
        boolean applies = note.era == releases
                && note.width == job.width()
                && note.estimate == job.estimate()
                && note.ownFrom <= job.reservedStart();
        return applies ? note.start : 0;
    }

    private Note noteFor(Ticket job) {
        return notes[(int) (((job.width() * 31L + job.estimate()) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS))];
    }
}
