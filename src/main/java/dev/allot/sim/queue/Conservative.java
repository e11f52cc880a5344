package dev.allot.sim.queue;

/** Conservative backfilling as Fluxion plans it: each pass gives every job, in order, its earliest window. */
final class Conservative implements BackfillingPolicy {
    @Override
    public String name() {
        return "conservative";
    }

    @Override
    public void pass(JobQueue queue) {
        Backfill.pass(queue, Integer.MAX_VALUE);
    }

    @Override
    public PassTiming timing() {
        return PassTiming.INSTANT;
    }
}
