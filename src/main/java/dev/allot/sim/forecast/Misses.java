package dev.allot.sim.forecast;

import dev.allot.notation.Durations;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * How far replays of a history's own moments were from its recorded starts, although they knew every run time and arrival.
 *
 * <p>That is what the site's rules do not say: holds, outages, the administrators' doing. A drawn start is moved as the
 * replayed ones nearest to it had to be. Jobs that waited and jobs that had just come are kept apart, since one that
 * waits beside idle nodes has a reason, and a new one has none yet.
 */
final class Misses {
    /** Of one moment, so that no burst of jobs outweighs the others. */
    private static final int MOST_OF_A_MOMENT = 20;

    /** With fewer misses than this, starts are left as they were drawn. */
    private static final int ENOUGH = 20;

    /** How many of the nearest misses move each start. */
    private static final int SPREAD = 9;

    /** Added to both times of a ratio, so that seconds do not make large ones. */
    private static final double SLACK = 60;

    private final List<Miss> ofWaiting;
    private final List<Miss> ofNew;

    /** The seconds until a job's start. */
    record Miss(boolean isNew, long replayed, long recorded) {}

    Misses(List<Miss> all) {
        List<Miss> mixed = new ArrayList<>(all);
        Collections.shuffle(mixed, new Random(0));
        mixed.sort(Comparator.comparingLong(Miss::replayed));
        ofWaiting = mixed.stream().filter(miss -> !miss.isNew).toList();
        ofNew = mixed.stream().filter(Miss::isNew).toList();
    }

    /** Returns those of one moment. */
    static List<Miss> at(long time, Trace history, Runner runner) {
        Trace onward = new Hindsight(history).from(time, Long.MAX_VALUE);
        List<TraceJob> jobs = onward.jobs();
        int[] waiting = IntStream.range(0, jobs.size())
                .filter(place -> jobs.get(place).submit() == time && isJudged(jobs.get(place)))
                .toArray();
        BitSet judged = new BitSet();
        int count = Math.min(waiting.length, MOST_OF_A_MOMENT);
        IntStream.range(0, count).forEach(i -> judged.set(waiting[(int) ((long) i * waiting.length / count)]));
        Set<String> users = new HashSet<>();
        IntStream.range(0, jobs.size())
                .filter(place -> jobs.get(place).submit() > time)
                .limit(10L * MOST_OF_A_MOMENT)
                .filter(place ->
                        isJudged(jobs.get(place)) && users.add(jobs.get(place).user()))
                .limit(MOST_OF_A_MOMENT / 4)
                .forEach(judged::set);
        List<JobRecord> records = judged.isEmpty() ? List.of() : runner.untilSettled(onward, judged::get, false);
        return judged.stream()
                .mapToObj(records::get)
                .filter(JobRecord::ran)
                .map(record -> missOf(record, time, jobs.get(jobs.size() - 1).submit()))
                .toList();
    }

    private static boolean isJudged(TraceJob job) {
        return !job.wasRunning()
                && (job.recordedStart() >= job.submit() || job.course().unfinished());
    }

    /** A job that still waits at the history's end starts no sooner than that. Without those, the long waits would be missing. */
    private static Miss missOf(JobRecord record, long time, long end) {
        TraceJob job = record.job();
        long recorded =
                job.recordedStart() == TraceJob.UNRECORDED ? Math.max(end, record.start()) : job.recordedStart();
        return new Miss(job.submit() > time, record.start() - job.submit(), recorded - job.submit());
    }

    boolean areEnough(boolean isNew) {
        return (isNew ? ofNew : ofWaiting).size() >= ENOUGH;
    }

    /** Returns what drawn starts may really be, none before the earliest. */
    long[] widen(long[] starts, boolean isNew, long earliest) {
        if (!areEnough(isNew)) {
            return starts;
        }
        List<Miss> misses = isNew ? ofNew : ofWaiting;
        int near = Math.max(ENOUGH, misses.size() / 4);
        SplittableRandom random = new SplittableRandom(0);
        long[] moved = new long[starts.length * SPREAD];
        for (int i = 0; i < moved.length; i++) {
            long start = starts[i / SPREAD];
            int rank = random.nextInt(countBelow(misses, start), countBelow(misses, start + 1) + 1);
            Miss miss = misses.get(Math.max(0, Math.min(misses.size() - near, rank - near / 2)) + random.nextInt(near));
            double time = (start + SLACK) * (miss.recorded + SLACK) / (miss.replayed + SLACK) - SLACK;
            // A ratio says too much of a start that is far from the one that it was found at.
            double shifted = (double) start + miss.recorded - miss.replayed;
            double nearer = miss.recorded > miss.replayed ? Math.min(time, shifted) : time;
            moved[i] = Math.max(earliest, Math.round(Math.min(nearer, (double) Durations.END_OF_TIME)));
        }
        return moved;
    }

    private static int countBelow(List<Miss> misses, long replayed) {
        return -1
                - Collections.binarySearch(
                        misses, new Miss(false, replayed, 0), (each, key) -> each.replayed < key.replayed ? -1 : 1);
    }
}
