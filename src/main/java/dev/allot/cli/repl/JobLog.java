package dev.allot.cli.repl;

import dev.allot.Job;
import dev.allot.calendar.JobRecords;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the prompt knows of each job beyond the scheduler's record: the request's name and the time it took. */
final class JobLog {
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> nameNumbers = new HashMap<>();

    /** The number of a job's name, counted from 1, and its time in nanoseconds. */
    private final JobRecords entries = new JobRecords();

    private long fastest = Long.MAX_VALUE;
    private long slowest;
    private long total;
    private long matched;

    void add(long jobId, String name, long nanos) {
        Integer number = nameNumbers.get(name);
        if (number == null) {
            names.add(name);
            number = names.size();
            nameNumbers.put(name, number);
        }
        entries.put(jobId, number, nanos);
        fastest = Math.min(fastest, nanos);
        slowest = Math.max(slowest, nanos);
        total += nanos;
        matched++;
    }

    String describe(Job job) {
        String name = names.get((int) entries.first(job.id()) - 1);
        return "INFO: " + job.id() + ", " + job.state() + ", " + job.start() + ", " + name + ", "
                + seconds(entries.second(job.id()));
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
