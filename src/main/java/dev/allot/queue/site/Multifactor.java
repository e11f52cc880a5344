package dev.allot.queue.site;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.PriorityRule;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.Membership;
import dev.allot.queue.terms.Tres;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Priorities;
import dev.allot.site.Qos;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A job's rank by reservation and tier, and its priority as a weighted sum of factors. */
final class Multifactor implements PriorityRule {
    private static final int TIER_BITS = 48;

    private final Site site;
    private final Priorities settings;
    private final Inventory machine;
    private final Associations tree;

    private final @Nullable FairShare fairShare;
    private final double ageWeight;
    private final double shareWeight;
    private final double sizeWeight;
    private final Tres whole;
    private final Map<String, Map<String, Double>> queueTotals = new HashMap<>();
    private final List<Footing> footings = new ArrayList<>();

    /** What the jobs of one membership have in common. */
    private record Footing(Association association, double priority) {}

    Multifactor(Site site, Inventory machine, Associations tree) {
        this.site = site;
        this.machine = machine;
        this.tree = tree;

        settings = site.priorities();
        ageWeight = settings.weight(Priorities.Factor.AGE);
        shareWeight = settings.weight(Priorities.Factor.FAIR_SHARE);
        sizeWeight = settings.weight(Priorities.Factor.SIZE);
        fairShare = shareWeight == 0 ? null : new FairShare(tree, settings);
        whole = totalOf(Constraint.ALWAYS);
    }

    /** Takes each membership once, in the order of their indexes. */
    void add(Membership member) {
        Association association = tree.of(member);
        long own = association
                .upward()
                .mapToLong(at -> at.standing.priority())
                .filter(each -> each > 0)
                .findFirst()
                .orElse(0);
        footings.add(new Footing(
                association,
                scaled(
                                Priorities.Factor.QUEUE,
                                member.queue().priority(),
                                site.queues().values(),
                                Partition::priority)
                        + scaled(
                                Priorities.Factor.QOS,
                                member.qos().priority(),
                                site.qos().values(),
                                Qos::priority)
                        + scaled(Priorities.Factor.ASSOCIATION, own, tree.all(), each -> each.standing.priority())));
    }

    private <T> double scaled(Priorities.Factor factor, long own, Collection<T> all, ToLongFunction<T> priority) {
        if (settings.weight(factor) == 0) {
            return 0;
        }
        long highest = settings.raw().contains(factor.key())
                ? 1
                : all.stream().mapToLong(priority).max().orElse(own);
        return settings.weight(factor) * own / Math.max(1, highest);
    }

    @Override
    public long rank(Ticket job) {
        return (job.reservation().isEmpty() ? 0 : 1L << TIER_BITS)
                + job.membership().queue().tier();
    }

    @Override
    public long priority(Ticket job, long now) {
        if (settings.weights().isEmpty() && settings.resources().isEmpty()) {
            return job.statedPriority();
        }
        Footing footing = footings.get(job.membership().index());
        long since = settings.ageFromSubmit() ? job.submitTime() : job.eligibleSince();
        double sum = footing.priority + ageWeight * Math.min(1, (double) (now - since) / settings.maxAge());
        sum += fairShare == null
                ? 0
                : shareWeight * fairShare.factor(footing.association, now - now % settings.period());
        sum += sizeWeight == 0 ? 0 : sizeWeight * size(job);
        sum += settings.resources().isEmpty() ? 0 : byResources(job);
        return Math.max(1, (long) (sum + job.statedPriority()));
    }

    private double size(Ticket job) {
        Tres asked = job.kind().least(machine);
        double nodes = (double) asked.nodes() / Math.max(1, whole.nodes());
        double cpus = (double) asked.cpus() / Math.max(1, whole.cpus());
        double size =
                settings.sizeByTime() ? Math.max(nodes, cpus) / Math.ceil(job.estimate() / 60.0) : (nodes + cpus) / 2;
        return settings.favorSmall() ? 1 - Math.min(1, size) : Math.min(1, size);
    }

    private double byResources(Ticket job) {
        Partition queue = job.membership().queue();
        Tres asked = job.kind().least(machine);
        double sum = 0;
        for (Map.Entry<String, Double> weight : settings.resources().entrySet()) {
            double all = settings.raw().contains("resources") ? 1 : totalIn(queue, weight.getKey());
            sum += all == 0 ? 0 : weight.getValue() * amount(asked, weight.getKey(), queue) / all;
        }
        return sum;
    }

    private double totalIn(Partition queue, String resource) {
        return queueTotals
                .computeIfAbsent(queue.name(), name -> new HashMap<>())
                .computeIfAbsent(
                        resource,
                        same -> resource.startsWith(Gres.LICENCE)
                                ? (double) machine.licences().getOrDefault(resource, 0L)
                                : machine.select(queue.nodes()).stream()
                                        .mapToObj(machine::build)
                                        .map(node -> new Tres(node.cpus(), node.memory(), 1, node.gres()))
                                        .mapToDouble(node -> amount(node, resource, queue))
                                        .sum());
    }

    private double amount(Tres tres, String resource, Partition queue) {
        return tres.counted(resource, queue, settings);
    }

    private Tres totalOf(Constraint nodes) {
        List<Inventory.Build> builds =
                machine.select(nodes).stream().mapToObj(machine::build).toList();
        return new Tres(
                builds.stream().mapToLong(Inventory.Build::cpus).sum(),
                builds.stream().mapToLong(Inventory.Build::memory).sum(),
                builds.size(),
                Map.of());
    }

    @Override
    public long nextReview(long now) {
        return ageWeight == 0 && fairShare == null ? Long.MAX_VALUE : now - now % settings.period() + settings.period();
    }

    @Override
    public void started(Ticket job, long now) {
        charge(job, 1, now);
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        if (job.hasStarted()) {
            charge(job, -1, now);
        }
    }

    private void charge(Ticket job, int sign, long now) {
        if (fairShare != null) {
            Membership member = job.membership();
            double bill = amount(job.tres(machine), Limits.BILLING, member.queue())
                    * member.qos().usageFactor();
            fairShare.charge(footings.get(member.index()).association, bill, sign, now);
        }
    }
}
