package dev.allot.match;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Sheet;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.Window;
import dev.allot.match.when.StartTimes;
import java.util.Arrays;

/**
 * Searches the times at which a request that does not fit now might start: those at which a booking ends, and that
 * {@link StartTimes} lets through.
 *
 * <p>The idea: all the windows that start within one duration share a part, so if counts rule that part out, they rule
 * out all those starts. Without reservations, what is free only grows, and the last of any starts speaks for the rest.
 */
final class LaterStarts {
    /** Each start has the whole budget; all of them together have it so many times. */
    private static final int BUDGETS_FOR_ALL_STARTS = 4;

    /** A start that is only to be some known fit gets this part of the budget. */
    private static final int HASTY_DIVISOR = 100;

    private final Attempts attempts;
    private final Calendar calendar;
    private final Budget budget;
    private final long steps;
    private final Window present;
    private final long duration;
    private long stepsLeftForAll;

    /** {@code present} is the request's window from now. */
    LaterStarts(Attempts attempts, MachineState machine, Budget budget, Window present, long duration) {
        this.attempts = attempts;
        this.budget = budget;
        this.present = present;
        this.duration = duration;
        calendar = machine.calendar;
        steps = machine.rules.budget();
        stepsLeftForAll = Amounts.times(steps, BUDGETS_FOR_ALL_STARTS);
    }

    /** Returns the grant at the first of the starts after {@code tried} that fits; else busy, or that it gave up. */
    Verdict earliest(StartTimes times, long tried, long until) {
        long[] starts = startsAfter(times, tried, until);
        return starts.length == 0 ? Verdict.Refusal.BUSY : firstFit(starts, 0, starts.length - 1);
    }

    /** Returns a grant at an early start, passing over those that a short search cannot decide. */
    Verdict anyFit(StartTimes times) {
        long[] starts = startsAfter(times, present.start(), Sheet.NEVER);
        Verdict best = at(present.start(), steps / HASTY_DIVISOR);
        int low = 0;
        for (int high = best instanceof Verdict.Fits ? 0 : starts.length; low < high; ) {
            int middle = (low + high) >>> 1;
            Verdict verdict = at(starts[middle], steps / HASTY_DIVISOR);
            best = verdict instanceof Verdict.Fits ? verdict : best;
            high = verdict instanceof Verdict.Fits ? middle : high;
            low = verdict instanceof Verdict.Fits ? low : middle + 1;
        }
        // After the last end the machine is idle, which is the best chance for a full search.
        return best instanceof Verdict.Fits
                ? best
                : at(starts.length == 0 ? present.start() : starts[starts.length - 1], steps);
    }

    private long[] startsAfter(StartTimes times, long tried, long until) {
        long[] ends = calendar.bookings().stream()
                .mapToLong(Booking::end)
                .filter(end -> end > tried && end <= until)
                .sorted()
                .distinct()
                .toArray();
        int count = 0;
        long allowed = tried;
        for (long end : ends) {
            allowed = end > allowed ? times.firstFrom(end, until) : allowed;
            ends[count] = end;
            count += allowed == end ? 1 : 0;
        }
        return Arrays.copyOf(ends, count);
    }

    private Verdict firstFit(long[] starts, int first, int last) {
        long sharedEnd = calendar.hasReservations() ? starts[first] + duration : starts[last] + 1;
        if (starts[last] < sharedEnd && attempts.rulesOut(present.between(starts[last], sharedEnd))) {
            return Verdict.Refusal.BUSY;
        }
        if (first == last) {
            long allowed = Math.min(steps, stepsLeftForAll);
            Verdict verdict = at(starts[first], allowed);
            stepsLeftForAll -= allowed - budget.stepsLeft();
            return verdict;
        }
        int middle = (first + last) >>> 1;
        Verdict verdict = firstFit(starts, first, middle);
        return verdict == Verdict.Refusal.BUSY ? firstFit(starts, middle + 1, last) : verdict;
    }

    private Verdict at(long start, long allowed) {
        budget.renew(allowed);
        return attempts.in(present.between(start, start + duration));
    }
}
