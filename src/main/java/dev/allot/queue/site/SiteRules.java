package dev.allot.queue.site;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.choice.GroupChoice;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.Membership;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.site.Closure;
import dev.allot.site.Eviction;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.PreemptSettings;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/** A site's rules for one queue, and the entries that a job gets under them. */
public final class SiteRules {
    private final Site site;
    private final Inventory machine;
    private final Associations tree;
    private final Preemptors preemptors;
    private final Multifactor priority;
    private final LimitLedger limits;
    private final QueueRules rules;
    private final List<String> queueNames;
    private final int[] lanes;
    private final GroupChoice choice;
    private final Map<RequestKind, Optional<String>> placeRefusals = new HashMap<>();
    private final Map<RequestKind, RequestKind> ungrouped = new HashMap<>();
    private final Map<List<String>, Membership> members = new HashMap<>();

    /**
     * What the jobs to come may state. Rules that none of them needs cost nothing.
     *
     * @param reservations the site's, on the queue's clock
     */
    public record Needs(boolean dependencies, boolean throttles, List<Closure> reservations) {}

    public SiteRules(Site site, Inventory machine, Needs needs) {
        this.site = site;
        this.machine = machine;
        tree = new Associations(site);
        preemptors = new Preemptors(site);
        choice = new GroupChoice(site.hardware(), machine);
        priority = new Multifactor(site, machine, tree);
        limits = new LimitLedger(site, machine, tree);
        queueNames = List.copyOf(site.queues().keySet());
        lanes = lanesOf(site.queues().values().stream()
                .map(queue -> machine.select(queue.nodes()))
                .toList());
        QueueBounds bounds = new QueueBounds(site, machine);
        AccessRule access = needs.reservations.isEmpty()
                ? AccessRule.ANY_NODE
                : new AdvanceReservations(needs.reservations, machine);
        EligibilityRule prerequisites = new Prerequisites(needs.dependencies, access);
        SubmitLimits submitted = new SubmitLimits(limits, prerequisites);
        boolean countsSubmitted = site.enforcesLimits()
                && site.allLimits()
                        .flatMap(each -> each.all().stream())
                        .anyMatch(limit -> limit.resource().equals(Limits.SUBMITTED));
        rules = new QueueRules(
                site,
                Arrays.stream(lanes).max().orElse(0) + 1,
                job -> bounds.refusal(job).or(() -> limits.refusal(job)).or(() -> submitted.refusal(job)),
                countsSubmitted ? submitted : prerequisites,
                priority,
                needs.throttles || site.limitsRunningJobs() ? limits : LimitRule.NONE,
                access,
                site.preemption().by() == PreemptSettings.By.NONE ? PreemptionRule.NO_ONE : preemptors);
    }

    public QueueRules rules() {
        return rules;
    }

    /** Returns what becomes of a victim, and how long it takes to leave. */
    public Eviction eviction(Ticket victim) {
        return preemptors.eviction(victim);
    }

    /** Returns why the rules admit a job to none of its queues, if so. */
    public Optional<String> refusal(Submission job) {
        List<Optional<String>> refusals = entries(job).stream()
                .map(entry -> rules.admission()
                        .refusal(new Ticket(entry, 0))
                        .or(() -> placeRefusal(entry.kind(), entry.membership().queue())))
                .toList();
        return refusals.contains(Optional.<String>empty()) ? Optional.empty() : refusals.get(0);
    }

    /** Returns the limit that the parts of a job together exceed while nothing else runs, if any. */
    public Optional<String> limitOverParts(List<Submission> parts) {
        List<Ticket> tickets =
                parts.stream().map(part -> new Ticket(entries(part).get(0), 0)).toList();
        tickets.get(0).lead(tickets);
        return Optional.ofNullable(limits.exceeded(tickets.get(0), LimitRule.Measure.ASKED));
    }

    /** Returns a job's entry in each queue that it names, with the queue's nodes and defaults. */
    public List<Submission> entries(Submission job) {
        List<String> asked = job.terms().queues().isEmpty() || queueNames.isEmpty()
                ? List.of("")
                : job.terms().queues();
        List<Submission> entries = new ArrayList<>(asked.size());
        for (String name : asked) {
            Membership member = members.computeIfAbsent(
                    List.of(job.user(), job.terms().account(), job.terms().qos(), name), key -> newMember(job, name));
            RequestKind kind = kindIn(member.queue(), job.kind());
            entries.add(
                    job.terms().exempt() && placeRefusal(kind, member.queue()).isPresent()
                            ? unbound(job, member, kind)
                            : job.in(member, kind));
        }
        return entries;
    }

    /** Returns why nodes that have room for a request of tasks can never be given to it. */
    private Optional<String> placeRefusal(RequestKind kind, Partition queue) {
        TaskRequest tasks = kind.tasks(machine);
        if (tasks == null || (queue.sharing().cpusPerNode() == 0 && !choice.binds(queue, tasks.grouping()))) {
            return Optional.empty();
        }
        return placeRefusals.computeIfAbsent(kind, same -> {
            BitSet nodes = machine.select(kind.constraint());
            return !choice.fitsWhenIdle(tasks, queue, nodes)
                            && choice.fitsWhenIdle(tasks.ungrouped(), queue.unbound(), nodes)
                    ? Optional.of(choice.rejection(queue, tasks.grouping()))
                    : Optional.empty();
        });
    }

    /** Frees a job that is exempt of what would keep it from ever being placed. */
    private Submission unbound(Submission job, Membership member, RequestKind kind) {
        return job.in(
                new Membership(
                        member.index(),
                        member.user(),
                        member.account(),
                        member.qosName(),
                        member.qos(),
                        member.queue().unbound(),
                        member.queueIndex(),
                        member.lane()),
                ungrouped.computeIfAbsent(
                        kind,
                        same -> new RequestKind(
                                kind.jobspec(),
                                requireNonNull(kind.tasks(machine)).ungrouped(),
                                kind.asked())));
    }

    private Membership newMember(Submission job, String queueName) {
        String account = job.terms().account().isEmpty()
                ? tree.defaultAccount(job.user())
                : job.terms().account();
        Partition queue = requireNonNullElse(site.queue(queueName), Partition.open(queueName));
        String qos = Stream.concat(
                        Stream.of(job.terms().qos()),
                        tree.of(job.user(), account, queue.name()).upward().map(at -> at.standing.defaultQos()))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(site.qos().containsKey("normal") ? "normal" : "");

        int index = Math.max(0, queueNames.indexOf(queue.name()));
        Membership member = new Membership(
                members.size(),
                job.user(),
                account,
                qos,
                site.qos(qos),
                queue,
                index,
                lanes.length == 0 ? 0 : lanes[index]);
        priority.add(member);
        limits.add(member);
        return member;
    }

    private RequestKind kindIn(Partition queue, RequestKind kind) {
        return kind.inQueues.computeIfAbsent(queue.name(), name -> {
            Jobspec jobspec = kind.jobspec();
            boolean everyNode = machine.select(queue.nodes()).cardinality() == machine.count();
            Constraint nodes = everyNode
                    ? kind.constraint()
                    : Constraint.allOf(List.of(kind.constraint(), nodesFor(jobspec, queue)));
            TaskRequest asked = kind.tasks(machine);
            TaskRequest tasks = asked == null ? null : withDefaults(asked, queue);
            if (tasks != null && tasks.exclusive() && kind.asked() != null) {
                nodes = ofItsSize(tasks, nodes);
            }
            if (tasks != null && (tasks.inThreads() || !tasks.equals(asked))) {
                jobspec = Entries.withLicences(
                        TaskShapes.of(tasks, machine.census(machine.select(nodes))), kind.licences());
            }
            List<Resource> entries =
                    tasks == null && queue.exclusive() ? onWholeNodes(jobspec.resources()) : jobspec.resources();
            return new RequestKind(
                    new Jobspec(entries, jobspec.tasks(), 0, nodes, jobspec.queue()), tasks, kind.asked());
        });
    }

    /** A storage node that is in no queue, as a rabbit usually is, serves the jobs of every queue that ask for one. */
    private Constraint nodesFor(Jobspec jobspec, Partition queue) {
        if (!asksForStorageNode(jobspec.resources())) {
            return queue.nodes();
        }
        BitSet open = new BitSet();
        IntStream.range(0, machine.count())
                .filter(node -> machine.graph().type(machine.vertex(node)).equals(Topology.STORAGE_NODE))
                .forEach(open::set);
        site.queues().values().forEach(each -> open.andNot(machine.select(each.nodes())));
        return open.isEmpty()
                ? queue.nodes()
                : Constraint.anyOf(List.of(queue.nodes(), Constraint.hosts(machine.hosts(open))));
    }

    private static boolean asksForStorageNode(List<Resource> entries) {
        return entries.stream()
                .anyMatch(entry -> entry.type().equals(Topology.STORAGE_NODE) || asksForStorageNode(entry.with()));
    }

    private static List<Resource> onWholeNodes(List<Resource> entries) {
        return entries.stream()
                .map(entry -> new Resource(
                        entry.type(),
                        entry.count(),
                        entry.unit(),
                        entry.type().equals("node") ? Boolean.TRUE : entry.exclusive(),
                        entry.label(),
                        entry.ids(),
                        onWholeNodes(entry.with())))
                .toList();
    }

    /** A job that held whole nodes keeps to those of that size, if there are enough, so that it holds no more. */
    private Constraint ofItsSize(TaskRequest tasks, Constraint allowed) {
        BitSet nodes = machine.select(allowed);
        Map<Inventory.Build, Integer> census = machine.census(nodes);
        Predicate<Inventory.Build> isOfItsSize =
                build -> tasks.offerWhenIdle(build) > 0 && tasks.coresOn(build, 1) == build.cores();
        if (tasks.tasks() != tasks.maxNodes() || census.keySet().stream().allMatch(isOfItsSize)) {
            return allowed;
        }
        BitSet sameSize = new BitSet();
        nodes.stream().filter(node -> isOfItsSize.test(machine.build(node))).forEach(sameSize::set);
        return sameSize.cardinality() >= tasks.tasks() ? Constraint.hosts(machine.hosts(sameSize)) : allowed;
    }

    private TaskRequest withDefaults(TaskRequest asked, Partition queue) {
        boolean takesDefault = asked.memory().equals(TaskRequest.Memory.NONE)
                && !asked.exclusive()
                && site.jobs().holdsMemory()
                && machine.hasMemory();
        return asked.with(
                takesDefault ? new TaskRequest.Memory(queue.memoryPerCpu(), queue.memoryPerNode()) : asked.memory(),
                asked.exclusive() || queue.exclusive());
    }

    /** Numbers the sets of queues that are joined by shared nodes. */
    private static int[] lanesOf(List<BitSet> queues) {
        Graph<Integer, DefaultEdge> overlaps = new SimpleGraph<>(DefaultEdge.class);
        for (int queue = 0; queue < queues.size(); queue++) {
            overlaps.addVertex(queue);
            for (int earlier = 0; earlier < queue; earlier++) {
                if (queues.get(queue).intersects(queues.get(earlier))) {
                    overlaps.addEdge(earlier, queue);
                }
            }
        }
        int[] lanes = new int[queues.size()];
        List<Set<Integer>> sets = new ConnectivityInspector<>(overlaps).connectedSets();
        for (int lane = 0; lane < sets.size(); lane++) {
            for (int queue : sets.get(lane)) {
                lanes[queue] = lane;
            }
        }
        return lanes;
    }
}
