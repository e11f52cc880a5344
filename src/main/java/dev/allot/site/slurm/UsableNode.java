package dev.allot.site.slurm;

import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What jobs can have of a node, by Slurm's rules for figures that are missing or disagree.
 *
 * @param threads of each core, as far as they count as CPUs
 * @param memory in MiB; 0 if it is not given
 */
record UsableNode(long sockets, long cores, long threads, long memory) {
    /** Reads a node's line. In a report of {@code scontrol}'s, Slurm has already settled the count of CPUs. */
    static UsableNode of(Map<String, Setting> line, Target notes) {
        long threads = Math.max(1, number(line, "threadspercore"));
        long perSocket = Math.max(1, number(line, "corespersocket"));
        long cpus = number(line, "cpus", "procs", "cputot");
        long boards = Math.max(1, number(line, "boards"));
        boolean hasSockets = line.containsKey("socketsperboard") || line.containsKey("sockets");
        long sockets = line.containsKey("socketsperboard")
                ? boards * Math.max(1, number(line, "socketsperboard"))
                : hasSockets
                        ? Math.max(1, number(line, "sockets"))
                        : cpus > 0 && cpus % (perSocket * threads) == 0 ? cpus / (perSocket * threads) : boards;
        long cores = Math.min(sockets * perSocket, Integer.MAX_VALUE);
        boolean agrees = cpus == sockets || cpus == cores || cpus == cores * threads;
        if (cpus > 0 && !agrees && !line.containsKey("cputot")) {
            notes.draft()
                    .note(notes.subject() + "have " + cores * threads + " CPUs, as in Slurm: CPUs=" + cpus
                            + " counts neither their sockets, cores nor threads");
            cpus = 0;
        }
        // A site may count cores or sockets as its CPUs.
        cores = cpus > 0 ? Math.min(cores, cpus) : cores;
        threads = cpus > 0 ? cpus / cores : threads;
        cores = Math.max(1, cores - systemCores(line, cores, threads, notes));
        long memory = number(line, "realmemory");
        long kept = number(line, "memspeclimit");
        return new UsableNode(
                hasSockets || line.containsKey("corespersocket") ? Math.min(sockets, cores) : 1,
                cores,
                threads,
                memory <= 1 ? 0 : kept < memory ? memory - kept : memory);
    }

    /** A core is the system's if any of its threads is. */
    private static long systemCores(Map<String, Setting> line, long cores, long threads, Target notes) {
        Setting list = line.get("cpuspeclist");
        if (list != null && !list.isNothing()) {
            try {
                long[] cpus = Stream.of(list.value().split(",", -1))
                        .flatMapToLong(range -> IdSet.parse(range).stream())
                        .limit(1 << 16)
                        .toArray();
                if (IdSet.of(cpus).floor(Long.MAX_VALUE) < cores * threads) {
                    return IdSet.of(cpus).stream()
                            .map(cpu -> cpu / threads)
                            .distinct()
                            .count();
                }
                notes.note(list, "names CPUs that they lack, so Slurm ignores it");
            } catch (InputException e) {
                notes.note(list, "is no list of CPUs, so Slurm ignores it");
            }
        }
        long count = number(line, "corespeccount");
        return count < cores ? count : 1;
    }

    /** Returns the keys of a site file. */
    Map<String, Object> keys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("sockets", sockets);
        keys.put("cores", cores);
        if (threads > 1) {
            keys.put("threads", threads);
        }
        if (memory > 0) {
            keys.put("memory", memory);
        }
        return keys;
    }

    /** Returns the first that is given, or 0. */
    private static long number(Map<String, Setting> line, String... keys) {
        return SlurmRecords.first(line, keys)
                .map(Setting::count)
                .map(count -> Math.min(count, Integer.MAX_VALUE))
                .orElse(0L);
    }
}
