package dev.allot.sim.forecast;

import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How much of their limits jobs used, by how like one another they are. */
final class LikeJobs {
    /** Habits change, so only the latest of a kind count. */
    private static final int LATEST = 40;

    /** A kind with fewer jobs than this is filled up from the next wider one. */
    private static final int ENOUGH = 8;

    private final Map<List<Object>, List<Double>> sharesByKind = new HashMap<>();

    /** Takes jobs in submit order. */
    LikeJobs(List<TraceJob> jobs) {
        for (TraceJob job : jobs) {
            if (job.runTime() > 0 && !job.course().unfinished()) {
                Double share = Math.min(1, (double) job.runTime() / job.estimate());
                kindsOf(job)
                        .forEach(kind -> sharesByKind
                                .computeIfAbsent(kind, same -> new ArrayList<>())
                                .add(share));
            }
        }
    }

    /** From the narrowest to the widest. */
    private static List<List<Object>> kindsOf(TraceJob job) {
        return List.of(
                List.of(job.user(), job.estimate(), job.request().label()),
                List.of(job.user(), job.estimate()),
                List.of(job.user()),
                List.of(job.estimate()),
                List.of());
    }

    boolean isEmpty() {
        return sharesByKind.isEmpty();
    }

    /** Returns in rising order the shares of their limits that like jobs used, of those that got as far as this one has. */
    double[] shares(TraceJob job) {
        double reached = (double) job.ranBefore() / job.estimate();
        List<Double> found = new ArrayList<>();
        for (List<Object> kind : kindsOf(job)) {
            List<Double> all = sharesByKind.getOrDefault(kind, List.of());
            int wanted = found.isEmpty() ? LATEST : ENOUGH;
            for (int i = all.size() - 1; i >= 0 && found.size() < wanted; i--) {
                if (all.get(i) > reached) {
                    found.add(all.get(i));
                }
            }
            if (found.size() >= ENOUGH) {
                break;
            }
        }
        return found.isEmpty()
                ? new double[] {1}
                : found.stream().mapToDouble(share -> share).sorted().toArray();
    }
}
