package dev.allot.sim.trace.sacct;

import dev.allot.queue.terms.Tres;
import dev.allot.site.slurm.SlurmValues;
import java.util.List;

/**
 * What a job asked for, and what a replay must give it.
 *
 * @param held what the log says that it was given; where the log is silent, what it asked for, or else what its command
 *     line names
 * @param wasPlaced whether the log has the CPUs and nodes that it was given
 */
record JobTotals(Totals asked, Totals held, boolean wasPlaced) {
    /** @param gpusAreLogged whether the site keeps account of GPUs, so that a row without any had none */
    static JobTotals of(SacctRow row, SubmitLine line, boolean ran, boolean withMemory, boolean gpusAreLogged) {
        Totals given = Totals.given(row, withMemory);
        Totals asked = Totals.asked(row, given, withMemory);
        boolean wasPlaced = ran && given.cpus() > 0 && given.nodes() > 0;
        long nodes = wasPlaced ? given.nodes() : asked.nodes();
        long cpus = Math.max(nodes, ran && given.cpus() > 0 ? given.cpus() : asked.cpus());
        Totals stated = stated(line, cpus, Math.max(1, nodes));
        Totals held = new Totals(
                cpus,
                nodes,
                withMemory ? Totals.firstPositive(given.memory(), asked::memory, stated.memory()) : 0,
                Totals.firstPositive(given.gpus(), asked::gpus, gpusAreLogged ? 0 : stated.gpus()),
                gpuType(asked, given, stated),
                asked.others());
        return new JobTotals(asked, held, wasPlaced);
    }

    /** A job that named no type may have any. The log has a type only where the site keeps account of that one. */
    private static String gpuType(Totals asked, Totals given, Totals stated) {
        if (!asked.gpuType().isEmpty() || stated.gpuType().isEmpty()) {
            return asked.gpuType();
        }
        return given.gpuType().isEmpty() ? stated.gpuType() : given.gpuType();
    }

    private static Totals stated(SubmitLine line, long cpus, long nodes) {
        long gpus = 0;
        String type = "";
        for (String option : List.of("gres", "gpus-per-node", "gpus-per-task", "tres-per-task", "gpus")) {
            Totals named = line.read(option, text -> Totals.ofDevices(option.startsWith("gpus") ? "gpu:" + text : text))
                    .orElse(null);
            if (named != null && named.gpus() > 0) {
                gpus = product(
                        named.gpus(), option.endsWith("task") ? line.tasks(nodes) : option.equals("gpus") ? 1 : nodes);
                type = named.gpuType();
            }
        }
        long memory = Math.max(
                memory(line, "mem", nodes),
                Math.max(memory(line, "mem-per-cpu", cpus), memory(line, "mem-per-gpu", gpus)));
        return new Totals(cpus, nodes, memory, gpus, type, List.of());
    }

    private static long memory(SubmitLine line, String option, long times) {
        return product(line.read(option, SlurmValues::mebibytes).orElse(0L), times);
    }

    private static long product(long amount, long times) {
        return (long) Math.min(1e14, (double) amount * times);
    }

    /** Returns the request as Slurm counts it for priorities and bounds, before it has chosen nodes. */
    Tres counted() {
        return new Tres(
                asked.cpus(),
                asked.memory() > 0 ? asked.memory() : held.memory(),
                Math.max(1, asked.nodes()),
                asked.gpus(),
                held.gpuType());
    }
}
