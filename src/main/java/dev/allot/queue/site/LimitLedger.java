package dev.allot.queue.site;

import dev.allot.inventory.Inventory;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AdmissionRule;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.Membership;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.Tres;
import dev.allot.site.Limits;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts what runs against the site's limits and the throttles of arrays.
 *
 * <p>Of the limits of one scope on one resource, the first that is set holds: the queue's QOS, the job's, the user's
 * association, and its accounts upward. An association's totals hold at every level, unless a QOS sets one.
 */
final class LimitLedger implements LimitRule, AdmissionRule {
    private final Site site;
    private final Inventory machine;
    private final Associations tree;
    private final Map<List<Object>, Counter> counters = new HashMap<>();
    private final List<Caps> capsByMember = new ArrayList<>();
    private final Map<String, Integer> tasksRunning = new HashMap<>();

    /** A limit as it is named to users. */
    private record Cap(String resource, long most, String name) {}

    /** What counts against one limit. A node that several jobs share counts once. */
    private static final class Counter {
        private final Cap cap;
        private final boolean ofNodes;
        private final Map<Integer, Integer> jobsByNode = new HashMap<>();
        private long used;

        Counter(Cap cap) {
            this.cap = cap;
            ofNodes = cap.resource.equals(Limits.NODE);
        }
    }

    /** For the jobs of one membership: what they count against, which of those hold them, and the limits on each job. */
    private record Caps(List<Counter> counted, List<Counter> enforced, List<Cap> perJob) {}

    LimitLedger(Site site, Inventory machine, Associations tree) {
        this.site = site;
        this.machine = machine;
        this.tree = tree;
    }

    /** Takes each membership once, in the order of their indexes. */
    void add(Membership member) {
        Caps caps = new Caps(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        capsByMember.add(caps);
        if (!site.enforcesLimits()) {
            return;
        }
        Set<String> decided = new HashSet<>();
        String queueQos = member.queue().qos();
        for (String name : new LinkedHashSet<>(
                member.qos().overQueue() ? List.of(member.qosName(), queueQos) : List.of(queueQos, member.qosName()))) {
            Limits limits = site.qos(name).limits();
            String owner = "QOS " + name;
            count(caps, limits.total(), List.of(owner), owner, "", resource -> decided.add("total " + resource));
            count(
                    caps,
                    limits.user(),
                    List.of(owner, member.user()),
                    owner,
                    " for each user",
                    resource -> decided.add("user " + resource));
            count(
                    caps,
                    limits.account(),
                    List.of(owner, member.account()),
                    owner,
                    " for each account",
                    resource -> decided.add("account " + resource));
            bound(caps, limits.job(), owner, decided);
        }
        Association user = tree.of(member);
        user.upward().forEach(at -> {
            Limits limits = at.standing.limits();
            count(
                    caps,
                    limits.total(),
                    List.of(at),
                    at.toString(),
                    "",
                    resource -> !decided.contains("total " + resource));
            count(
                    caps,
                    limits.user(),
                    List.of(at, user),
                    at.toString(),
                    at.isUser ? "" : " for each user",
                    resource -> !decided.contains("account " + resource) && decided.add("user " + resource));
            bound(caps, limits.job(), at.toString(), decided);
        });
    }

    private void count(
            Caps caps,
            Map<String, Long> limits,
            List<Object> whose,
            String owner,
            String scope,
            Predicate<String> holds) {
        limits.forEach((resource, most) -> {
            Counter counter = counters.computeIfAbsent(
                    List.of(whose, scope, resource), key -> new Counter(cap(resource, most, owner, scope)));
            caps.counted.add(counter);
            if (holds.test(resource)) {
                caps.enforced.add(counter);
            }
        });
    }

    private static void bound(Caps caps, Map<String, Long> limits, String owner, Set<String> decided) {
        limits.forEach((resource, most) -> {
            if (decided.add("job " + resource)) {
                caps.perJob.add(cap(resource, most, owner, " for each job"));
            }
        });
    }

    private static Cap cap(String resource, long most, String owner, String scope) {
        return new Cap(resource, most, "limit of " + owner + ": " + Limits.spell(resource, most) + scope);
    }

    @Override
    public Optional<String> refusal(Ticket job) {
        Caps caps = capsByMember.get(job.membership().index());
        if (caps.perJob.isEmpty() && caps.enforced.isEmpty()) {
            return Optional.empty();
        }
        Tres asked = leastGiven(job);
        return Stream.concat(caps.perJob.stream(), caps.enforced.stream().map(counter -> counter.cap))
                .filter(cap -> !job.terms().exempt() && amount(job, asked, cap) > cap.most)
                .map(cap -> "over the " + cap.name)
                .findFirst();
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
        return new Tres(
                Math.max(asked.cpus(), each * asked.nodes()),
                asked.memory(),
                asked.nodes(),
                asked.gpus(),
                asked.gpuType());
    }

    @Override
    public @Nullable String exceeded(Ticket job, Measure measure) {
        if (roomInArray(job) <= 0) {
            return "array throttle: " + job.terms().arrayLimit() + " at a time";
        }
        List<Ticket> parts = job.parts();
        for (int part = 0; part < parts.size(); part++) {
            List<Counter> enforced =
                    capsByMember.get(parts.get(part).membership().index()).enforced;
            for (int i = 0; i < enforced.size(); i++) {
                Counter counter = enforced.get(i);
                long added = added(parts, counter, measure);
                if (counter.used + added > counter.cap.most
                        && !(added > counter.cap.most && job.terms().exempt())) {
                    return counter.cap.name;
                }
            }
        }
        return null;
    }

    private long added(List<Ticket> parts, Counter counter, Measure measure) {
        long added = 0;
        for (int i = 0; i < parts.size(); i++) {
            Ticket part = parts.get(i);
            if (parts.size() > 1
                    && !capsByMember.get(part.membership().index()).counted.contains(counter)) {
                continue;
            }
            if (measure == Measure.GIVEN) {
                added += counter.ofNodes
                        ? part.footprint().nodes().stream()
                                .filter(node -> !counter.jobsByNode.containsKey(node))
                                .count()
                        : amount(part, part.tres(machine), counter.cap);
            } else if (measure == Measure.ASKED || !counter.ofNodes || takesNodesWhole(part)) {
                added += amount(part, part.kind().least(machine), counter.cap);
            }
        }
        return added;
    }

    private boolean takesNodesWhole(Ticket job) {
        TaskRequest tasks = job.kind().tasks(machine);
        return tasks != null && tasks.exclusive();
    }

    private long amount(Ticket job, Tres tres, Cap cap) {
        return cap.resource.equals(Limits.TIME)
                ? job.estimate()
                : (long) tres.counted(cap.resource, job.membership().queue(), site.priorities());
    }

    @Override
    public int roomInArray(Ticket job) {
        int limit = job.terms().arrayLimit();
        return limit == 0 ? Integer.MAX_VALUE : limit - tasksRunning.getOrDefault(job.array(), 0);
    }

    @Override
    public void started(Ticket job, long now) {
        change(job, 1);
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        if (job.hasStarted()) {
            change(job, -1);
        }
    }

    private void change(Ticket job, int sign) {
        if (job.terms().arrayLimit() > 0) {
            tasksRunning.merge(job.array(), sign, LimitLedger::sumUnlessZero);
        }
        for (Counter counter : capsByMember.get(job.membership().index()).counted) {
            if (counter.ofNodes) {
                job.footprint().nodes().stream()
                        .forEach(node -> counter.jobsByNode.merge(node, sign, LimitLedger::sumUnlessZero));
                counter.used = counter.jobsByNode.size();
            } else {
                counter.used += sign * amount(job, job.tres(machine), counter.cap);
            }
        }
    }

    private static @Nullable Integer sumUnlessZero(int count, int change) {
        return count + change == 0 ? null : count + change;
    }
}
