package dev.allot.graph.io.hwloc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which OS devices are GPUs, and their ids.
 *
 * <p>Each driver names a card afresh, and a partitioned card has several names from one driver. So of the devices on one
 * card, only one driver's are counted.
 */
final class Gpus {
    /** How many GPUs each {@link Device#series} names in the whole node. */
    private final Map<String, Integer> totals = new HashMap<>();

    private final List<Device> counted = new ArrayList<>();

    private Gpus() {}

    /** Returns the id of each object that stands for a GPU. */
    static Map<HwlocObject, Integer> identify(HwlocTree topology, boolean fluxion) {
        Gpus gpus = new Gpus();
        List<List<Device>> cards = new ArrayList<>();
        List<Device> adrift = new ArrayList<>();
        topology.machine.walk(parent -> {
            // What hangs from an OS device is a tile of it.
            List<Device> names = parent.io.stream()
                    .filter(child -> child.is(HwlocObject.OS_DEVICE) && !parent.is(HwlocObject.OS_DEVICE))
                    .map(child -> new Device(child, topology.version))
                    .filter(device -> device.isGpu(fluxion))
                    .toList();
            names.forEach(device -> gpus.totals.merge(device.series(), 1, Integer::sum));
            if (parent.is("PCIDev")) {
                cards.add(names);
            } else {
                adrift.addAll(names);
            }
        });
        cards.forEach(gpus::countCard);
        adrift.sort(Comparator.comparingInt(Device::driver));
        adrift.forEach(gpus::countIfNew);
        return fluxion ? driverIds(gpus.counted) : distinctIds(gpus.counted);
    }

    /**
     * Takes the driver that sees the most of the card, and then of the node, whose numbers so have no gaps. OpenCL comes
     * last, since it may hang the names of all cards from the first.
     */
    private void countCard(List<Device> names) {
        Map<String, List<Device>> bySeries = new LinkedHashMap<>();
        for (Device device : names) {
            bySeries.computeIfAbsent(device.series(), unused -> new ArrayList<>())
                    .add(device);
        }
        bySeries.values().stream()
                .min(Comparator.comparing((List<Device> series) -> series.get(0).isOpenCl())
                        .thenComparingInt(series -> -series.size())
                        .thenComparingInt(series -> -total(series.get(0)))
                        .thenComparingInt(series -> series.get(0).driver()))
                .ifPresent(counted::addAll);
    }

    /** A name that is on no card is a further GPU only if its driver sees more of them than are counted. */
    private void countIfNew(Device device) {
        if (counted.stream().filter(device::mayShareMakerWith).count() < total(device)) {
            counted.add(device);
        }
    }

    private int total(Device device) {
        return totals.getOrDefault(device.series(), 0);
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
