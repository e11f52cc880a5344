package dev.allot.report;

import dev.allot.notation.InputException;
import dev.allot.sim.JobRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JacksonException;

/**
 * What became of each measured job of a run, packed, so that rows can be compared on the same jobs.
 *
 * @param ran a checksum of the jobs that ran, whatever their order
 * @param packed JSON of the waits by job, gzipped and in Base64; empty if they were not kept
 */
public record JobWaits(long ran, String packed) {
    static final JobWaits NONE = new JobWaits(0, "");

    /** Stands in place of a wait, as {@link #CANCELLED} does. */
    static final long REJECTED = -1;

    static final long CANCELLED = -2;

    /** Keeps the jobs that never ran, and with {@code all} the others too. */
    static JobWaits of(List<JobRecord> jobs, boolean all) {
        Map<String, Integer> seen = new HashMap<>();
        AtomicLong ran = new AtomicLong();
        String packed = ChartData.packed(json -> {
            for (JobRecord job : jobs) {
                // A log may repeat an id.
                int twin = seen.merge(job.job().id(), 1, Integer::sum);
                String key = twin == 1 ? job.job().id() : job.job().id() + "\n" + twin;
                // The wait of a job that was running already is none of the replay's doing.
                boolean counts = job.ran() && !job.job().wasRunning();
                ran.addAndGet(counts ? new SplittableRandom(key.hashCode()).nextLong() : 0);
                if ((all && counts) || !job.ran()) {
                    json.writeNumberProperty(key, job.ran() ? job.waited() : job.cancelled() ? CANCELLED : REJECTED);
                }
            }
        });
        return new JobWaits(ran.get(), packed);
    }

    Map<String, Long> unpack() {
        Map<String, Long> waits = new HashMap<>();
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            JsonReport.MAPPER.readTree(in).forEachEntry((key, wait) -> waits.put(key, wait.asLong()));
        } catch (IOException | IllegalArgumentException | JacksonException e) {
            throw new InputException("the waits of a shard's jobs are damaged");
        }
        return waits;
    }

    /** Returns the jobs that never ran, for one of some reasons. */
    Set<String> absent(Long... reasons) {
        Map<String, Long> waits = unpack();
        waits.values().retainAll(Set.of(reasons));
        return waits.keySet();
    }
}
