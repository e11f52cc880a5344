package dev.allot.queue.site;

import dev.allot.engine.Footprint;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AdmissionRule;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.Membership;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.Tres;
import dev.allot.site.Limits;
import dev.allot.site.Limits.Limit;
import dev.allot.site.Limits.Scope;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what runs against the site's limits and the throttles of arrays. */
final class LimitLedger implements LimitRule, AdmissionRule {
    private final Site site;
    private final Inventory machine;
    private final Associations tree;
    private final Map<List<Object>, Counter> counters = new HashMap<>();
    private final List<Caps> capsByMember = new ArrayList<>();
    private final Map<String, Integer> tasksRunning = new HashMap<>();

    private long period;
    private boolean awaitsNextPeriod;

    /** What counts against one limit. A node that several jobs share counts once. */
    private static final class Counter {
        private final Limit limit;
        private final String name;
        private final boolean ofNodes;
        private final @Nullable Minutes minutes;
        private final Map<Integer, Integer> jobsByNode = new HashMap<>();
        private long used;

        Counter(LimitScopes.Applied applied, long halfLife) {
            limit = applied.limit();
            name = applied.name();
            ofNodes = limit.resource().equals(Limits.NODE);
            minutes = limit.measure() == Limits.Measure.AMOUNT ? null : new Minutes(applied.minutesUsed(), halfLife);
        }
    }

    /** What the jobs of one membership count against, and which of those hold them. */
    private record Counters(List<Counter> counted, List<Counter> enforced) {
        Counters() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    private record Caps(Counters running, Counters submitted, Counters perJob) {}

    LimitLedger(Site site, Inventory machine, Associations tree) {
        this.site = site;
        this.machine = machine;
        this.tree = tree;
    }

    /** Takes each membership once, in the order of their indexes. */
    void add(Membership member) {
        Caps caps = new Caps(new Counters(), new Counters(), new Counters());
        capsByMember.add(caps);
        for (LimitScopes.Applied each : site.enforcesLimits()
                ? LimitScopes.of(member, tree.of(member), site)
                : List.<LimitScopes.Applied>of()) {
            Limit limit = each.limit();
            Counter counter = counters.computeIfAbsent(
                    List.of(each.whose(), limit),
                    key -> new Counter(each, site.priorities().halfLife()));
            Counters kind = limit.scope() == Scope.JOB
                    ? caps.perJob
                    : limit.resource().equals(Limits.SUBMITTED) ? caps.submitted : caps.running;
            kind.counted.add(counter);
            if (each.holds()) {
                kind.enforced.add(counter);
            }
        }
    }

    private Caps capsOf(Ticket job) {
        return capsByMember.get(job.membership().index());
    }

    @Override
    public Optional<String> refusal(Ticket job) {
        Caps caps = capsOf(job);
        if (job.terms().exempt()
                || (caps.perJob.counted.isEmpty()
                        && caps.running.counted.isEmpty()
                        && caps.submitted.counted.isEmpty())) {
            return Optional.empty();
        }
        Tres asked = leastGiven(job);
        return Stream.of(caps.perJob, caps.running, caps.submitted)
                .flatMap(kind -> kind.enforced.stream())
                .filter(counter -> needed(job, asked, counter.limit) > counter.limit.most())
                .map(counter -> "over the " + counter.name)
                .findFirst();
    }

    /** Returns the limit that one more job in the queue would exceed, or null. */
    @Nullable
    String exceededBySubmitting(Ticket job) {
        for (Counter counter : capsOf(job).submitted.enforced) {
            if (counter.used >= counter.limit.most()
                    && !(counter.limit.most() == 0 && job.terms().exempt())) {
                return counter.name;
            }
        }
        return null;
    }

    void countSubmitted(Ticket job, int sign) {
        capsOf(job).submitted.counted.forEach(counter -> counter.used += sign);
    }

    /** A job on whole nodes has all their CPUs, however few it names. A log's job states what it counted as. */
    private Tres leastGiven(Ticket job) {
        Tres asked = job.kind().least(machine);
        if (!takesNodesWhole(job) || job.kind().asked() != null) {
            return asked;
        }
        long each = machine.census(machine.select(job.kind().constraint())).keySet().stream()
                .mapToLong(Inventory.Build::cpus)
                .min()
                .orElse(0);
        return new Tres(Math.max(asked.cpus(), each * asked.nodes()), asked.memory(), asked.nodes(), asked.counts());
    }

    @Override
    public @Nullable String exceeded(Ticket job, Measure measure) {
        return exceeded(job, measure, List.of());
    }

    @Override
    public @Nullable String exceededIfGiven(Ticket job, List<Footprint> parts) {
        return exceeded(job, Measure.GIVEN, parts);
    }

    /** Without footprints, those of the job's bookings hold. */
    private @Nullable String exceeded(Ticket job, Measure measure, List<Footprint> given) {
        if (roomInArray(job) <= 0) {
            return "array throttle: " + job.terms().arrayLimit() + " at a time";
        }
        List<Ticket> parts = job.parts();
        for (int part = 0; part < parts.size(); part++) {
            List<Counter> enforced = capsOf(parts.get(part)).running.enforced;
            for (int i = 0; i < enforced.size(); i++) {
                Counter counter = enforced.get(i);
                long added = added(parts, counter, measure, given);
                long most = counter.limit.most();
                if ((counter.minutes == null
                                ? counter.used + added > most && (added > 0 || counter.ofNodes)
                                : added > 0 && lacksMinutes(counter, counter.minutes, added))
                        && !(added > most && job.terms().exempt())) {
                    return counter.name;
                }
            }
        }
        return null;
    }

    private long added(List<Ticket> parts, Counter counter, Measure measure, List<Footprint> given) {
        long added = 0;
        for (int i = 0; i < parts.size(); i++) {
            Ticket part = parts.get(i);
            if (parts.size() > 1 && !capsOf(part).running.counted.contains(counter)) {
                continue;
            }
            if (measure == Measure.GIVEN && !isOfUnaskedModel(part, counter.limit.resource())) {
                Footprint footprint = given.isEmpty() ? part.footprint() : given.get(i);
                added += counter.ofNodes && counter.minutes == null
                        ? footprint.nodes().stream()
                                .filter(node -> !counter.jobsByNode.containsKey(node))
                                .count()
                        : needed(part, part.tres(machine, footprint), counter.limit);
            } else if (measure == Measure.ASKED
                    || !counter.ofNodes
                    || counter.minutes != null
                    || takesNodesWhole(part)) {
                added += needed(part, part.kind().least(machine), counter.limit);
            }
        }
        return added;
    }

    /** As in Slurm, a model that a logged job gets without naming it counts against its limit, which does not hold the job. */
    private boolean isOfUnaskedModel(Ticket job, String resource) {
        Tres asked = job.kind().asked();
        return asked != null
                && !resource.equals(Gres.kindOf(resource))
                && !asked.counts().containsKey(resource.toLowerCase(Locale.ROOT));
    }

    private boolean takesNodesWhole(Ticket job) {
        TaskRequest tasks = job.kind().tasks(machine);
        return tasks != null && tasks.exclusive();
    }

    private boolean lacksMinutes(Counter counter, Minutes minutes, long added) {
        minutes.advanceTo(period);
        boolean countsUsed = counter.limit.measure() == Limits.Measure.MINUTES;
        long taken = (countsUsed ? minutes.used() : 0) + (mustLast(counter.limit) ? minutes.left() : 0);
        boolean lacks = taken + added > counter.limit.most();
        awaitsNextPeriod |= lacks && (countsUsed ? minutes.decays() : taken > 0);
        return lacks;
    }

    /** Returns whether a limit on minutes must leave a job all that it may need, and not just one. */
    private boolean mustLast(Limit limit) {
        return limit.scope() == Scope.JOB
                || limit.measure() == Limits.Measure.RUNNING_MINUTES
                || site.jobs().safeLimits();
    }

    /** Returns what a limit must have left for a job. */
    private long needed(Ticket job, Tres tres, Limit limit) {
        if (limit.measure() == Limits.Measure.AMOUNT) {
            return amount(job, tres, limit);
        }
        double minutes = (double) amount(job, tres, limit)
                * job.estimate()
                / 60
                * (limit.scope() == Scope.JOB ? 1 : job.membership().qos().usageFactor());
        return (long) (mustLast(limit) ? minutes : Math.signum(minutes));
    }

    private long amount(Ticket job, Tres tres, Limit limit) {
        return limit.resource().equals(Limits.TIME)
                ? job.estimate()
                : (long) tres.counted(limit.resource(), job.membership().queue(), site.priorities());
    }

    @Override
    public boolean timePassed(long now) {
        boolean isDue = now >= nextChange();
        awaitsNextPeriod &= !isDue;
        period = now - now % site.priorities().period();
        return isDue;
    }

    @Override
    public long nextChange() {
        return awaitsNextPeriod ? period + site.priorities().period() : Long.MAX_VALUE;
    }

    @Override
    public int roomInArray(Ticket job) {
        int limit = job.terms().arrayLimit();
        return limit == 0 ? Integer.MAX_VALUE : limit - tasksRunning.getOrDefault(job.array(), 0);
    }

    @Override
    public void started(Ticket job, long now) {
        change(job, 1, now);
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        if (job.hasStarted()) {
            change(job, -1, now);
        }
    }

    private void change(Ticket job, int sign, long now) {
        if (job.terms().arrayLimit() > 0) {
            tasksRunning.merge(job.array(), sign, LimitLedger::sumUnlessZero);
        }
        for (Counter counter : capsOf(job).running.counted) {
            if (counter.minutes != null) {
                counter.minutes.advanceTo(period);
                if (sign > 0) {
                    counter.minutes.started(
                            job,
                            amount(job, job.tres(machine), counter.limit)
                                    * job.membership().qos().usageFactor(),
                            now);
                } else {
                    counter.minutes.ended(job, now);
                }
            } else if (counter.ofNodes) {
                job.footprint().nodes().stream()
                        .forEach(node -> counter.jobsByNode.merge(node, sign, LimitLedger::sumUnlessZero));
                counter.used = counter.jobsByNode.size();
            } else {
                counter.used += sign * amount(job, job.tres(machine), counter.limit);
            }
        }
    }

    private static @Nullable Integer sumUnlessZero(int count, int change) {
        return count + change == 0 ? null : count + change;
    }
}
