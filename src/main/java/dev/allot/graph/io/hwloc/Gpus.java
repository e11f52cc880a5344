package dev.allot.graph.io.hwloc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides which OS devices are GPUs, and their ids.
 *
 * <p>Each driver names a card afresh, and a partitioned card has several names from one driver. So of the devices under
 * one parent, only those of the driver that sees the most are counted.
 */
final class Gpus {
    private Gpus() {}

    /** Returns the id of each object that stands for a GPU. */
    static Map<HwlocObject, Integer> identify(HwlocTree topology, boolean fluxion) {
        List<Device> onCards = new ArrayList<>();
        List<Device> adrift = new ArrayList<>();
        topology.machine.walk(parent -> {
            // What hangs from an OS device is a tile of it.
            if (!parent.is(HwlocObject.OS_DEVICE)) {
                (parent.is("PCIDev") ? onCards : adrift).addAll(bestNames(parent, topology.version, fluxion));
            }
        });
        // OpenCL may not know where a device is, and then names a card that another driver has placed.
        if (onCards.stream().anyMatch(device -> !device.name().startsWith("opencl"))) {
            adrift.removeIf(device -> device.name().startsWith("opencl"));
        }
        onCards.addAll(adrift);
        return fluxion ? driverIds(onCards) : distinctIds(onCards);
    }

    private static List<Device> bestNames(HwlocObject parent, int version, boolean fluxion) {
        Map<Integer, List<Device>> byDriver = new TreeMap<>();
        for (HwlocObject child : parent.io) {
            Device device = new Device(child, version);
            if (child.is(HwlocObject.OS_DEVICE) && device.isAccelerator(fluxion)) {
                byDriver.computeIfAbsent(device.driver(), unused -> new ArrayList<>())
                        .add(device);
            }
        }
        List<Device> best = List.of();
        for (List<Device> named : byDriver.values()) {
            List<Device> distinct = onePlatform(named);
            best = distinct.size() > best.size() ? distinct : best;
        }
        return best;
    }

    /** Two OpenCL platforms are two drivers: opencl0d0 and opencl1d0 under one parent are one card. */
    private static List<Device> onePlatform(List<Device> named) {
        String first = named.get(0).name();
        String platform = first.startsWith("opencl") ? first.substring(0, first.indexOf('d') + 1) : "";
        return named.stream()
                .filter(device -> device.name().startsWith(platform))
                .toList();
    }

    private static Map<HwlocObject, Integer> driverIds(List<Device> devices) {
        Map<HwlocObject, Integer> ids = new HashMap<>();
        for (Device device : devices) {
            ids.put(device.object(), device.number() >= 0 ? device.number() : device.object().logicalIndex);
        }
        return ids;
    }

    /** Cards from two makers may both be number 0. The preferred driver keeps its numbers, and the rest fill gaps. */
    private static Map<HwlocObject, Integer> distinctIds(List<Device> devices) {
        devices.sort(Comparator.comparingInt(Device::driver));
        Map<HwlocObject, Integer> ids = new HashMap<>();
        Set<Integer> taken = new HashSet<>();
        for (Device device : devices) {
            if (device.number() >= 0 && taken.add(device.number())) {
                ids.put(device.object(), device.number());
            }
        }
        int free = 0;
        for (Device device : devices) {
            while (!ids.containsKey(device.object())) {
                if (taken.add(free)) {
                    ids.put(device.object(), free);
                }
                free++;
            }
        }
        return ids;
    }
}
