package dev.allot.site;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.PassSettings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A site: its machine, and the rules by which it runs jobs.
 *
 * @param isSlurm whether the {@code slurm} queue and match policies are the default
 * @param queues by name; without any, every job is in {@code anyQueue}
 * @param defaultQueue for the jobs that name none; may be empty
 * @param accounts by name, with {@link Account#ROOT} among them
 * @param unmodelled the settings that affect a schedule but not a replay
 * @param checksum of the site file, to tell sites apart
 */
public record Site(
        String name,
        boolean isSlurm,
        Hardware hardware,
        JobSettings jobs,
        Map<String, Partition> queues,
        Partition anyQueue,
        String defaultQueue,
        Priorities priorities,
        boolean enforcesLimits,
        Map<String, Qos> qos,
        Map<String, Account> accounts,
        PreemptSettings preemption,
        PassSettings passes,
        BackfillSettings backfill,
        List<Closure> reservations,
        List<Closure> outages,
        List<String> unmodelled,
        int checksum) {
    /** No rules at all. */
    public static final Site NONE = new Site(
            "",
            false,
            Hardware.NONE,
            JobSettings.DEFAULT,
            Map.of(),
            Partition.OPEN,
            "",
            Priorities.DEFAULT,
            true,
            Map.of(),
            Map.of(Account.ROOT, new Account("", Standing.DEFAULT, Map.of())),
            PreemptSettings.DEFAULT,
            PassSettings.DEFAULT,
            BackfillSettings.DEFAULT,
            List.of(),
            List.of(),
            List.of(),
            0);

    /** Returns whether this is a site that was read, and not {@link #NONE}. */
    public boolean isGiven() {
        return !name.isEmpty();
    }

    /** Returns the queue that a job is in if it gives this name, which may be empty; null if there is none. */
    public @Nullable Partition queue(String asked) {
        return queues.isEmpty() ? anyQueue : queues.get(asked.isEmpty() ? defaultQueue : asked);
    }

    /** Returns the time limit of a job that states none, in these queues; 0 if the site gives none. */
    public long defaultTime(List<String> asked) {
        return (asked.isEmpty() ? Stream.of("") : asked.stream())
                .map(this::queue)
                .filter(Objects::nonNull)
                .mapToLong(queue -> queue.defaultTime() > 0 || !isSlurm
                        ? queue.defaultTime()
                        : queue.most().getOrDefault(Limits.TIME, 0L))
                .filter(time -> time > 0 && time < Durations.END_OF_TIME)
                .findFirst()
                .orElse(0);
    }

    /** Returns the site with other nodes in each of its queues. */
    public Site withQueueNodes(UnaryOperator<Constraint> change) {
        Map<String, Partition> changed = new LinkedHashMap<>(queues);
        changed.replaceAll((key, queue) -> queue.on(change.apply(queue.nodes())));
        return new Site(
                name,
                isSlurm,
                hardware,
                jobs,
                Collections.unmodifiableMap(changed),
                anyQueue.on(change.apply(anyQueue.nodes())),
                defaultQueue,
                priorities,
                enforcesLimits,
                qos,
                accounts,
                preemption,
                passes,
                backfill,
                reservations,
                outages,
                unmodelled,
                checksum);
    }

    /** Returns the standing of every account and user. */
    public Stream<Standing> standings() {
        return accounts.values().stream()
                .flatMap(account -> Stream.concat(Stream.of(account.standing()), account.users().values().stream()))
                .flatMap(standing -> Stream.concat(Stream.of(standing), standing.queues().values().stream()));
    }

    /** Returns the limits of every QOS, account and user. */
    public Stream<Limits> allLimits() {
        return Stream.concat(qos.values().stream().map(Qos::limits), standings().map(Standing::limits));
    }

    /** Returns whether any limit on running jobs is in force. */
    public boolean limitsRunningJobs() {
        return enforcesLimits && allLimits().anyMatch(Limits::bindsRunningJobs);
    }

    /** Returns a QOS; one that the site does not list has no effect. */
    public Qos qos(String qosName) {
        return qos.getOrDefault(qosName, Qos.PLAIN);
    }
}
