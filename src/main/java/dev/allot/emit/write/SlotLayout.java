package dev.allot.emit.write;

import dev.allot.jobspec.Task;
import dev.allot.match.state.Pick;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/** A selection's picks in a fixed order, entries as the jobspec has them and then graph order, with their tasks. */
public final class SlotLayout {
    private final IdentityHashMap<Pick, List<Pick>> orderedParts = new IdentityHashMap<>();
    private final IdentityHashMap<Pick, Long> tasks = new IdentityHashMap<>();
    private final List<Pick> slots = new ArrayList<>();
    private final List<Pick> outermost;

    public SlotLayout(List<Pick> picks, List<Task> taskList) {
        outermost = ordered(picks);
        collectSlots(outermost);
        for (Task task : taskList) {
            spread(
                    task,
                    slots.stream()
                            .filter(slot -> task.slot().equals(slot.entry().label()))
                            .toList());
        }
    }

    public List<Pick> outermost() {
        return outermost;
    }

    public List<Pick> partsOf(Pick pick) {
        return orderedParts.getOrDefault(pick, List.of());
    }

    /** Returns every slot instance, each before those nested in it. */
    public List<Pick> slots() {
        return slots;
    }

    public long tasksOn(Pick slot) {
        return tasks.getOrDefault(slot, 0L);
    }

    private List<Pick> ordered(List<Pick> picks) {
        for (Pick pick : picks) {
            List<Pick> parts = pick.parts();
            if (!parts.isEmpty()) {
                orderedParts.put(pick, ordered(parts));
            }
        }
        List<Pick> sorted = new ArrayList<>(picks);
        sorted.sort(Comparator.comparingInt(Pick::entryNumber).thenComparingInt(this::firstPosition));
        return sorted;
    }

    private int firstPosition(Pick pick) {
        return pick.isSlot() ? firstPosition(partsOf(pick).get(0)) : pick.position();
    }

    private void collectSlots(List<Pick> picks) {
        for (Pick pick : picks) {
            if (pick.isSlot()) {
                slots.add(pick);
            }
            collectSlots(partsOf(pick));
        }
    }

    /** A total is dealt out in blocks: the first slots get one more if it does not divide. */
    private void spread(Task task, List<Pick> instances) {
        for (int i = 0; i < instances.size(); i++) {
            long count = switch (task.per()) {
                case SLOT -> task.count();
                case RESOURCE ->
                    saturated(
                            (double) task.count() * resources(instances.get(i), task),
                            task.count() * resources(instances.get(i), task));
                case TOTAL -> task.count() / instances.size() + (i < task.count() % instances.size() ? 1 : 0);
            };
            tasks.merge(instances.get(i), count, (a, b) -> saturated((double) a + b, a + b));
        }
    }

    private static long saturated(double estimate, long exact) {
        return estimate >= 0x1p63 ? Long.MAX_VALUE : exact;
    }

    private long resources(Pick pick, Task task) {
        long count = !pick.isSlot() && pick.entry().type().equals(task.resourceType()) ? 1 : 0;
        for (Pick part : partsOf(pick)) {
            count += resources(part, task);
        }
        return count;
    }
}
