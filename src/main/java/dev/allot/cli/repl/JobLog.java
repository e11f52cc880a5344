package dev.allot.cli.repl;

import dev.allot.Job;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the prompt knows of each job beyond the scheduler's record: the request's name and the time it took. */
final class JobLog {
    private final Map<Long, Entry> entries = new HashMap<>();
    private long fastest = Long.MAX_VALUE;
    private long slowest;
    private long total;
    private long matched;

    private record Entry(String name, long nanos) {}

    void add(long jobId, String name, long nanos) {
        entries.put(jobId, new Entry(name, nanos));
        fastest = Math.min(fastest, nanos);
        slowest = Math.max(slowest, nanos);
        total += nanos;
        matched++;
    }

    String describe(Job job) {
        Entry entry = entries.getOrDefault(job.id(), new Entry("", 0));
        return "INFO: " + job.id() + ", " + job.state() + ", " + job.start() + ", " + entry.name() + ", "
                + seconds(entry.nanos());
    }

    List<String> statistics() {
        return List.of(
                "INFO: Num. of Jobs Matched: " + matched,
                "INFO: Min. Match Time: " + seconds(matched == 0 ? 0 : fastest),
                "INFO: Max. Match Time: " + seconds(slowest),
                "INFO: Avg. Match Time: " + seconds(matched == 0 ? 0 : total / matched));
    }

    static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).setScale(6, RoundingMode.HALF_UP).toPlainString();
    }
}
