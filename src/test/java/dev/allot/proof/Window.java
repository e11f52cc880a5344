package dev.allot.proof;

import dev.allot.proof.Claim.Use;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What other jobs leave free for the whole of a half-open interval. */
final class Window {
    private final List<Holdings> jobs;
    private final Set<String> spared;
    private final long start;
    private final Set<Part> used = new HashSet<>();
    private final Set<Part> covered = new HashSet<>();

    Window(Collection<Holdings> allJobs, Set<String> spared, long start, long end) {
        this.spared = spared;
        this.start = start;
        jobs = allJobs.stream().filter(job -> job.overlaps(start, end)).toList();
        for (Holdings job : jobs) {
            used.addAll(job.parts());
            job.whole.forEach(part -> covered.addAll(part.cover(spared)));
        }
    }

    boolean admits(Part part, Use use) {
        return switch (use) {
            case WHOLE -> {
                Set<Part> cover = part.cover(spared);
                yield Collections.disjoint(cover, used) && Collections.disjoint(cover, covered);
            }
            case AMOUNT, SHARED -> !covered.contains(part);
            case PASSAGE -> true;
        };
    }

    /** Use only rises when a job starts, so those are the moments to look at. */
    long freeIn(Part pool) {
        long most = 0;
        for (Holdings starting : jobs) {
            long moment = Math.max(start, starting.start);
            long booked = 0;
            for (Holdings job : jobs) {
                booked += job.overlaps(moment, moment + 1) ? job.amounts.getOrDefault(pool, 0L) : 0;
            }
            most = Math.max(most, booked);
        }
        return pool.size - most;
    }
}
