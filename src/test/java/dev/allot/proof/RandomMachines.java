package dev.allot.proof;

import java.util.ArrayList;
import java.util.List;

/** Makes small, uneven machines, and more nodes to attach to them. */
final class RandomMachines {
    private final Dice dice;
    private final Focus focus;
    private final boolean sockets;
    private final boolean localDisks;
    private final boolean chassisDisks;
    private final String diskUnit;
    private int nextNode;
    private int nextRack;
    private int nextDisk;

    RandomMachines(Dice dice, Focus focus) {
        this.dice = dice;
        this.focus = focus;
        sockets = dice.oneIn(2);
        localDisks = dice.oneIn(3) || focus == Focus.FORMS || focus == Focus.SHELVES;
        chassisDisks = dice.oneIn(localDisks ? 3 : 2);
        diskUnit = dice.pick(List.of("GiB", "GB", ""));
    }

    Machine machine() {
        Machine machine = new Machine("cluster");
        if (dice.oneIn(4)) {
            fill(machine.root, dice.between(1, 4));
            return machine;
        }
        List<Part> racks = new ArrayList<>();
        for (int left = dice.between(1, 3); left > 0; left--) {
            Part parent = !racks.isEmpty() && dice.oneIn(10) ? racks.get(racks.size() - 1) : machine.root;
            racks.add(Machine.add(parent, "rack", nextRack++));
            fill(racks.get(racks.size() - 1), dice.between(1, 2));
        }
        if (dice.oneIn(8)) {
            fill(machine.root, 1);
        }
        if (racks.size() > 1 && (dice.oneIn(6) || focus == Focus.ROUTES)) {
            Part shared = dice.pick(racks.get(0).children);
            if (!shared.type.equals("rack")) {
                Machine.link(racks.get(racks.size() - 1), shared);
            }
        }
        return machine;
    }

    private void fill(Part parent, int nodes) {
        for (int disks = chassisDisks ? dice.between(0, 3) : 0; disks > 0; disks--) {
            addDisk(parent, nextDisk++);
        }
        for (int i = 0; i < nodes; i++) {
            Part node = addNode(parent);
            node.up = !dice.oneIn(25);
            if (dice.oneIn(2)) {
                node.properties.put("fast", "");
            }
            if (dice.oneIn(2)) {
                node.properties.put("perf_class", Integer.toString(dice.between(1, 3)));
            }
        }
    }

    Part addNode(Part parent) {
        Part node =
                Machine.add(parent, dice.oneIn(focus == Focus.RABBITS ? 2 : 12) ? "storage_node" : "node", nextNode++);
        if (dice.oneIn(15)) {
            return node;
        }
        if (sockets && !dice.oneIn(8)) {
            for (int socket = dice.between(1, 2); socket > 0; socket--) {
                addLeaves(addInNode(node, "socket"), 2);
            }
        } else {
            addLeaves(node, 4);
        }
        for (int disks = localDisks ? dice.between(0, 2) : 0; disks > 0; disks--) {
            addDisk(node, disks - 1);
        }
        return node;
    }

    private void addLeaves(Part parent, int mostCores) {
        for (int cores = dice.between(1, mostCores); cores > 0; cores--) {
            addInNode(parent, "core");
        }
        for (int gpus = dice.between(0, mostCores / 2); gpus > 0; gpus--) {
            addInNode(parent, "gpu");
        }
        for (int pools = dice.between(0, mostCores / 2); pools > 0; pools--) {
            Part memory = addInNode(parent, "memory");
            memory.size = dice.between(1, 4);
            memory.unit = "GB";
        }
    }

    private static Part addInNode(Part parent, String type) {
        long id = parent.node().beneath().stream()
                .filter(part -> part.type.equals(type))
                .count();
        return Machine.add(parent, type, (int) id);
    }

    private void addDisk(Part parent, int id) {
        Part disk = Machine.add(focus == Focus.SHELVES ? Machine.add(parent, "storage", id) : parent, "ssd", id);
        disk.size = dice.between(2, 5);
        disk.unit = diskUnit;
        if (focus == Focus.SHARING && diskUnit.isEmpty()) {
            disk.size = 1;
        }
    }
}
