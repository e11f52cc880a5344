package dev.allot.flux;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps {@code reason_pending} and {@code t_estimate} of the waiting jobs up to date.
 *
 * <p>The idea: these are advice, and must not slow the jobs that can start. So only changes are sent, and each round is
 * followed by a pause in proportion to what it cost here and at the broker.
 */
final class Annotations {
    /** How many jobs get an estimate, and the most messages of one round. */
    static final int DEPTH = 1000;

    private static final double LEAST_PAUSE = 0.25;
    private static final double PAUSE_PER_SECOND_SPENT = 10;
    private static final double PAUSE_PER_MESSAGE = 0.005;

    private final AllocResponses responses;
    private final QueueClock clock;
    private final Map<LiveJob, Outlook> shown = new HashMap<>();
    private double pausedUntil;
    private double staleFrom = Double.POSITIVE_INFINITY;

    Annotations(AllocResponses responses, QueueClock clock) {
        this.responses = responses;
        this.clock = clock;
    }

    /** Something has happened that may change an outlook. */
    void stir() {
        staleFrom = 0;
    }

    double nextRound() {
        return Math.max(pausedUntil, staleFrom);
    }

    void sendIfDue(LiveQueue queue) {
        double began = clock.wall();
        if (began < nextRound()) {
            return;
        }
        Map<LiveJob, Outlook> outlooks = queue.outlooks(DEPTH);
        shown.keySet().retainAll(outlooks.keySet());
        List<Map.Entry<LiveJob, Outlook>> changes = outlooks.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(shown.get(entry.getKey())))
                .limit(DEPTH)
                .toList();
        for (Map.Entry<LiveJob, Outlook> change : changes) {
            responses.annotate(change.getKey(), change.getValue());
            shown.put(change.getKey(), change.getValue());
        }
        // An estimate is wrong once its time has come and the job still waits.
        staleFrom = changes.size() == DEPTH
                ? 0
                : outlooks.values().stream().mapToDouble(Outlook::start).min().orElse(Outlook.UNKNOWN);
        double ended = clock.wall();
        pausedUntil = ended
                + Math.max(LEAST_PAUSE, (ended - began) * PAUSE_PER_SECOND_SPENT + changes.size() * PAUSE_PER_MESSAGE);
    }

    /** Returns whether a job has annotations that its start must clear. */
    boolean areShownFor(LiveJob job) {
        return shown.containsKey(job);
    }
}
