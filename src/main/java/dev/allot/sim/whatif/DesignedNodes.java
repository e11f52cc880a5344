package dev.allot.sim.whatif;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.common.Hosts;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Units;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Exclusion;
import dev.allot.site.Hardware;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.machine.SiteGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds nodes of a new kind, laid out as the machine's own are, so that the same requests fit them. */
final class DesignedNodes {
    /** The property that names such a node's kind. */
    static final String KIND = "added_kind";

    private static final int MUCH_LESS = 20;

    private final NodeDesign design;
    private final Machine machine;
    private final ResourceGraph old;
    private final Trace trace;
    private final List<Partition> queues;

    /** The node that they stand beside, and take after in what the design leaves open. */
    private final int neighbour;

    private final int jobsPerCore;
    private final boolean hasGpusInSockets;
    private final boolean setsModelsApart;
    private final ResourceGraph template;
    private final int sample;

    DesignedNodes(NodeDesign design, Testbed testbed) {
        this.design = design;
        machine = testbed.machine();
        old = machine.graph();
        trace = testbed.trace();
        queues = queuesOf(design, trace.site());
        neighbour = neighbour();
        jobsPerCore =
                queues.stream().mapToInt(queue -> queue.sharing().jobsPerCore()).reduce(1, Math::max);
        hasGpusInSockets = Subjects.present(old)
                .anyMatch(v -> old.type(v).equals(Gres.GPU)
                        && old.type(Inventory.parentOf(old, v)).equals("socket"));
        setsModelsApart = IntStream.range(0, old.typeCount())
                .mapToObj(old::typeName)
                .anyMatch(type -> type.startsWith(Inventory.GPU_TYPE));
        check();
        template = SiteGraph.of(new Hardware(List.of(group()), Map.of(), false, Map.of(), Map.of(), Exclusion.NONE));
        sample = VertexNames.nodes(template).findFirst().orElseThrow();
    }

    private static List<Partition> queuesOf(NodeDesign design, Site site) {
        if (!design.queues().isEmpty()) {
            return design.queues().stream()
                    .map(name -> Subjects.queue(name, site))
                    .distinct()
                    .toList();
        }
        List<Partition> open = site.queues().isEmpty()
                ? List.of(site.anyQueue())
                : site.queues().values().stream()
                        .filter(queue -> queue.nodes().isAlways())
                        .toList();
        if (open.size() < site.queues().size()) {
            throw new InputException("say which queues get such nodes, with queues= in --node-kind; the site has "
                    + String.join(", ", site.queues().keySet()));
        }
        return open;
    }

    /** Takes the last node of its queues, and if it can, one that has GPUs only if the design does. */
    private int neighbour() {
        Inventory nodes = machine.inventory();
        if (nodes.count() == 0) {
            throw new InputException("the machine has no nodes to put them beside");
        }
        BitSet served = nodes.select(
                Constraint.anyOf(queues.stream().map(Partition::nodes).toList()));
        return IntStream.range(0, nodes.count())
                .boxed()
                .max(Comparator.<Integer, Boolean>comparing(served::get)
                        .thenComparing(node ->
                                (nodes.build(node).gpus() == 0) == design.gpus().isEmpty())
                        .thenComparing(node -> node))
                .orElseThrow();
    }

    private void check() {
        if ((design.cores() > 0) != (machine.total("core") > 0)) {
            throw new InputException(
                    design.cores() > 0
                            ? "the machine's nodes have no cores, so a new one can have none"
                            : "give such a node's cores in --node-kind");
        }
        if (design.memory() == 0 && machine.inventory().hasMemory()) {
            throw new InputException("give such a node's memory in --node-kind, since the machine's nodes have some");
        }
        // The jobs were read for a machine on which a node's features tell the model of all its GPUs.
        Optional<String> known = design.gpus().stream()
                .filter(model -> !model.equals(Gres.GPU) && design.gpus().size() > 1 && !setsModelsApart)
                .filter(model -> !machine.inventory()
                        .select(Constraint.properties(List.of(model)))
                        .isEmpty())
                .findFirst();
        if (known.isPresent()) {
            throw new InputException("no node of the machine mixes " + known.get()
                    + " with other models; describe one that does in a second --site");
        }
    }

    private Hardware.NodeGroup group() {
        Inventory.Build like = machine.inventory().build(neighbour);
        return new Hardware.NodeGroup(
                Hostlist.of(List.of(host(1))),
                design.sockets() > 0 ? design.sockets() : Math.min(1, design.cores()),
                design.cores() * jobsPerCore,
                design.threads() > 0 ? design.threads() : like.threads(),
                machine.inventory().hasMemory() ? design.memory() : 0,
                design.gres(),
                design.features(),
                design.weight() > 0 ? design.weight() : like.weight(),
                true,
                Location.NONE);
    }

    private String host(long number) {
        return String.format(Locale.ROOT, "%s-%02d", design.name(), number);
    }

    boolean serves(Partition queue) {
        return queues.contains(queue) || queue.equals(trace.site().anyQueue());
    }

    void addTo(ResizedGraph resized, long count) {
        Machine.requireRoom((long) Math.min(1e18, (double) count * template.vertexLimit()), "the machine");
        Set<String> taken = Set.copyOf(machine.hosts());
        int beside = machine.inventory().vertex(neighbour);
        Map<String, String> properties = new TreeMap<>(template.properties(sample));
        properties.put(KIND, design.name());
        if (jobsPerCore > 1) {
            properties.put(Inventory.JOBS_PER_CORE, Integer.toString(jobsPerCore));
        }
        for (long number = 1; number <= count; number++) {
            String host = host(number);
            if (taken.contains(host)) {
                throw new InputException("the machine has a node " + host + " already; give the kind another name");
            }
            int rank = resized.nextRank(beside);
            int node = Hosts.addNode(resized.builder(), Inventory.parentOf(old, beside), host, rank);
            resized.builder().setProperties(node, properties);
            fill(resized.builder(), node, rank);
            ResizedFeeds.feedCopies(machine.inventory().topology(), Map.of(beside, node), resized.builder());
        }
    }

    private void fill(GraphBuilder graph, int node, int rank) {
        List<Integer> sockets = new ArrayList<>();
        int[] gpus = Subjects.children(template, sample)
                .filter(part -> template.type(part).equals(Gres.GPU))
                .toArray();
        for (int part : Subjects.children(template, sample).toArray()) {
            String type = template.type(part);
            if (type.equals("socket") && machine.total(type) == 0) {
                Subjects.children(template, part).forEach(core -> copy(graph, node, core, rank));
            } else if (type.equals("socket")) {
                sockets.add(copy(graph, node, part, rank));
            } else if (type.equals("memory")) {
                String unit = machine.inventory().memoryUnit();
                long size = (long) Math.max(1, (double) design.memory() * Units.sizeOf("MiB") / Units.sizeOf(unit));
                graph.addChild(node, template.vertex(part).withSize(size, unit).withRank(rank));
            } else if (!type.equals(Gres.GPU)) {
                copy(graph, node, part, rank);
            }
        }
        boolean inModel =
                setsModelsApart && design.gpus().size() == 1 && !design.gpus().contains(Gres.GPU);
        List<Integer> homes = inModel
                ? List.of(graph.addChild(
                        node,
                        Vertex.of(design.gpus().get(0), 0)
                                .withName(design.gpus().get(0))
                                .withRank(rank)))
                : hasGpusInSockets && !sockets.isEmpty() ? sockets : List.of(node);
        for (int index = 0; index < gpus.length; index++) {
            copy(graph, homes.get((int) ((long) index * homes.size() / gpus.length)), gpus[index], rank);
        }
    }

    private int copy(GraphBuilder graph, int parent, int part, int rank) {
        int vertex = graph.addChild(parent, template.vertex(part).withRank(rank));
        Subjects.children(template, part).forEach(child -> copy(graph, vertex, child, rank));
        return vertex;
    }

    /** Says what was assumed, and which jobs would leave such nodes idle. */
    List<String> notes() {
        String subject = "the new " + design.name() + " nodes ";
        List<String> notes = new ArrayList<>();
        Hardware.NodeGroup group = group();
        String beside = old.name(machine.inventory().vertex(neighbour));
        if (design.threads() == 0 && group.threads() > 1) {
            notes.add(subject + "have " + group.threads() + " threads in a core, like " + beside);
        }
        if (design.weight() == 0 && group.weight() != 1) {
            notes.add(subject + "have the weight " + group.weight() + ", like " + beside);
        }
        if (design.memory() != group.memory()) {
            notes.add(subject + "have their memory left out, since the machine has none in one unit of bytes");
        }
        long usual = machine.inventory().build(neighbour).memory();
        if (group.memory() * MUCH_LESS < usual) {
            notes.add(String.format(
                    Locale.US,
                    "%shave only %,d MiB of memory, where %s has %,d; a number without a unit is MiB",
                    subject,
                    group.memory(),
                    beside,
                    usual));
        }
        List<Optional<String>> wants = trace.requests().stream().map(lacking()).toList();
        List<TraceJob> jobs = trace.jobs().stream().filter(this::isInItsQueues).toList();
        Map<String, Long> unserved = jobs.stream()
                .flatMap(job -> wants.get(job.request().index()).stream())
                .collect(Collectors.groupingBy(want -> want, TreeMap::new, Collectors.counting()));
        unserved.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .ifPresent(commonest -> notes.add(String.format(
                        Locale.US,
                        "%scannot run %,d of the %,d jobs of their queues, which ask for what they lack, most often %s",
                        subject,
                        unserved.values().stream().mapToLong(count -> count).sum(),
                        jobs.size(),
                        InputException.quote(commonest.getKey()))));
        return notes;
    }

    private boolean isInItsQueues(TraceJob job) {
        return (job.terms().queues().isEmpty() ? Stream.of("") : job.terms().queues().stream())
                .map(trace.site()::queue)
                .anyMatch(queue -> queue != null && serves(queue));
    }

    private Function<Request, Optional<String>> lacking() {
        Inventory nodes = machine.inventory();
        Set<String> types = IntStream.range(0, nodes.count())
                .flatMap(node -> Subjects.subtree(old, nodes.vertex(node)).skip(1))
                .mapToObj(old::type)
                .filter(type -> template.typeNamed(type) < 0 && !design.gres().containsKey(type))
                .collect(Collectors.toCollection(TreeSet::new));
        return request ->
                request.jobspec().constraint().matches(host(1), Integer.MAX_VALUE, template.properties(sample))
                        ? types.stream().filter(request::asksFor).findFirst()
                        : Optional.of(request.jobspec().constraint().toString());
    }
}
