package dev.allot.queue.job;

import dev.allot.jobspec.Jobspec;

/** What jobs ask for, apart from time. Jobs that share one share what a queue learns of it, so it serves one queue. */
public final class RequestKind {
    private final Jobspec jobspec;
    private final PlainUnits units;

    /** The last refusal that no reservation had a part in. */
    public final Refusal outright = new Refusal();

    /** The last refusal beside reservations. */
    public final Refusal besideReservations = new Refusal();

    /** Whether the matcher has said that its reservations of this kind are steady. */
    public boolean isSteady;

    /** A refusal, which answers the same request for any longer duration as long as its era lasts. */
    public static final class Refusal {
        private long era = -1;
        private long duration;

        public void note(long currentEra, long refusedDuration) {
            era = currentEra;
            duration = refusedDuration;
        }

        public boolean answers(long currentEra, long askedDuration) {
            return era == currentEra && duration <= askedDuration;
        }
    }

    public RequestKind(Jobspec jobspec) {
        this.jobspec = jobspec;
        units = PlainUnits.of(jobspec);
    }

    public Jobspec lasting(long seconds) {
        return jobspec.withDuration(seconds);
    }

    public PlainUnits units() {
        return units;
    }
}
