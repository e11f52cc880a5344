package dev.allot.graph.io.hwloc;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Does to a tree what hwloc does on loading it: sorts the normal objects into levels, drops each level of caches or
 * groups that adds no structure to its neighbour, and numbers the objects of each level.
 */
final class Levels {
    private Levels() {}

    static void mergeAndNumber(HwlocObject machine) {
        List<List<HwlocObject>> levels = levels(machine);
        for (int i = levels.size() - 1; i > 0; i--) {
            List<HwlocObject> upper = levels.get(i - 1);
            List<HwlocObject> lower = levels.get(i);
            if (!oneToOne(upper, lower)) {
                continue;
            }
            if (yields(lower.get(0), upper.get(0))) {
                upper.forEach(Levels::absorbOnlyChild);
                levels.remove(i);
            } else if (yields(upper.get(0), lower.get(0))) {
                replaceByOnlyChildren(machine, upper);
                levels.remove(i - 1);
            }
        }
        for (List<HwlocObject> level : levels) {
            for (int i = 0; i < level.size(); i++) {
                level.get(i).logicalIndex = i;
            }
        }
    }

    /** Peels the tree from the top, taking each time all frontier objects of the type that is above the others. */
    private static List<List<HwlocObject>> levels(HwlocObject machine) {
        List<List<HwlocObject>> levels = new ArrayList<>();
        List<HwlocObject> frontier = List.of(machine);
        while (!frontier.isEmpty()) {
            String top = frontier.get(0).level();
            for (HwlocObject object : frontier) {
                if (top.equals(HwlocObject.PU) || object.reaches(top)) {
                    top = object.level();
                }
            }
            List<HwlocObject> level = new ArrayList<>();
            List<HwlocObject> next = new ArrayList<>();
            for (HwlocObject object : frontier) {
                if (object.level().equals(top)) {
                    level.add(object);
                    next.addAll(object.normal);
                } else {
                    next.add(object);
                }
            }
            levels.add(level);
            frontier = next;
        }
        return levels;
    }

    private static boolean oneToOne(List<HwlocObject> upper, List<HwlocObject> lower) {
        if (upper.size() != lower.size()) {
            return false;
        }
        for (int i = 0; i < upper.size(); i++) {
            HwlocObject parent = upper.get(i);
            HwlocObject child = lower.get(i);
            // Memory never hangs from a PU.
            if (!parent.normal.equals(List.of(child)) || (child.is(HwlocObject.PU) && !parent.memory.isEmpty())) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether {@code object}'s level gives way to that of {@code other}. */
    private static boolean yields(HwlocObject object, HwlocObject other) {
        if (object.is("Die")) {
            return other.is(HwlocObject.PACKAGE);
        }
        return standing(object) <= standing(other) && standing(object) != Integer.MAX_VALUE;
    }

    private static int standing(HwlocObject object) {
        if (object.is(HwlocObject.GROUP)
                && !object.element.attribute("dont_merge").equals("1")) {
            return 0;
        }
        return !object.isCache() ? Integer.MAX_VALUE : object.type.endsWith("iCache") ? 1 : 2;
    }

    private static void absorbOnlyChild(HwlocObject parent) {
        HwlocObject child = parent.normal.remove(0);
        parent.normal.addAll(child.normal);
        parent.memory.addAll(child.memory);
        parent.io.addAll(child.io);
    }

    private static void replaceByOnlyChildren(HwlocObject machine, List<HwlocObject> level) {
        Set<HwlocObject> doomed = new HashSet<>(level);
        machine.walk(holder -> holder.normal.replaceAll(object -> {
            if (!doomed.contains(object)) {
                return object;
            }
            HwlocObject child = object.normal.get(0);
            child.memory.addAll(0, object.memory);
            child.io.addAll(0, object.io);
            return child;
        }));
    }
}
