package dev.allot.queue.terms;

import static java.util.Objects.requireNonNull;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.Task;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Count;
import java.util.ArrayList;
import java.util.List;

/** Makes the entries of the jobspecs that stand for counts of cores, GPUs and memory. */
public final class Entries {
    /** As Flux labels a lone slot. */
    public static final String LONE_SLOT = "task";

    private Entries() {}

    /** Returns cores, and any GPUs and MiB of memory. */
    public static List<Resource> leaves(long cores, long gpus, long memory) {
        List<Resource> leaves = new ArrayList<>(List.of(of("core", cores, List.of())));
        if (gpus > 0) {
            leaves.add(of("gpu", gpus, List.of()));
        }
        if (memory > 0) {
            leaves.add(new Resource("memory", Count.of(memory), "MiB", false, null, null, List.of()));
        }
        return leaves;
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
