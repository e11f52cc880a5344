package dev.allot.queue.terms;

import static java.util.Objects.requireNonNull;

import dev.allot.inventory.Gres;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.Task;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes the entries of the jobspecs that stand for counts of cores, generic resources, memory and licences. */
public final class Entries {
    /** As Flux labels a lone slot. */
    public static final String LONE_SLOT = "task";

    private Entries() {}

    /** Returns cores, and any generic resources and MiB of memory. */
    public static List<Resource> leaves(long cores, Map<Gres, Long> devices, long memory) {
        List<Resource> leaves = new ArrayList<>(List.of(of("core", cores, List.of())));
        devices.forEach((gres, amount) -> {
            if (amount > 0) {
                leaves.add(of(gres, amount));
            }
        });
        if (memory > 0) {
            leaves.add(new Resource("memory", Count.of(memory), "MiB", false, null, null, List.of()));
        }
        return leaves;
    }

    private static Resource of(Gres gres, long amount) {
        Resource entry = gres.isGpu() ? of(Gres.GPU, amount, List.of()) : shared(gres.kind(), amount, List.of());
        for (int step = gres.path().size() - 2; step >= 0; step--) {
            entry = shared(gres.path().get(step), 1, List.of(entry));
        }
        return entry;
    }

    private static Resource shared(String type, long count, List<Resource> with) {
        return new Resource(type, Count.of(count), null, false, null, null, with);
    }

    /** Returns a jobspec with so many licences of each type beside what it has. */
    public static Jobspec withLicences(Jobspec jobspec, Map<String, Long> licences) {
        if (licences.isEmpty()) {
            return jobspec;
        }
        List<Resource> entries = new ArrayList<>(jobspec.resources());
        licences.forEach((type, count) -> entries.add(shared(type, count, List.of())));
        return new Jobspec(entries, jobspec.tasks(), jobspec.duration(), jobspec.constraint(), jobspec.queue());
    }

    /** Returns the licences that a jobspec asks for, by type. */
    public static Map<String, Long> licencesOf(Jobspec jobspec) {
        Map<String, Long> licences = new TreeMap<>();
        for (Resource entry : jobspec.resources()) {
            if (isOfLicences(entry)) {
                licences.merge(entry.type(), entry.count().min(), Long::sum);
            }
        }
        return licences;
    }

    public static boolean isOfLicences(Resource entry) {
        return entry.type().startsWith(Gres.LICENCE);
    }

    /** Returns so many nodes that each have some leaves, and are shared with other jobs. */
    public static Resource onNodes(long nodes, String label, List<Resource> leaves) {
        return of("node", nodes, List.of(slot(1, label, leaves)));
    }

    /** Returns so many vertices of a type, each held whole, with what they must have beneath. */
    public static Resource whole(String type, long count, String label, List<Resource> beneath) {
        return slot(count, label, List.of(of(type, 1, beneath)));
    }

    public static Resource slot(long count, String label, List<Resource> with) {
        return new Resource("slot", Count.of(count), null, null, label, null, with);
    }

    public static Resource of(String type, long count, List<Resource> with) {
        return new Resource(type, Count.of(count), null, null, null, null, with);
    }

    /** Returns a request without a duration, with one task for each slot. */
    public static Jobspec jobspec(List<Resource> entries) {
        List<Task> tasks = entries.stream()
                .map(entry ->
                        requireNonNull((entry.isSlot() ? entry : entry.with().get(0)).label()))
                .map(label -> new Task(Shape.DEFAULT_COMMAND, label, Task.Per.SLOT, 1, null, false))
                .toList();
        return new Jobspec(entries, tasks, 0, Constraint.ALWAYS, null);
    }

    public static Jobspec jobspec(Resource entry) {
        return jobspec(List.of(entry));
    }
}
