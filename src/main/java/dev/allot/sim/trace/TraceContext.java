package dev.allot.sim.trace;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.site.Site;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a log's numbers and names refer to.
 *
 * @param processor null for what is usual
 * @param machine gives null if the machine is the one that the trace will state. It is asked only if it matters.
 * @param siteAsItIs without the settings that a study changes
 * @param zone that of the times without one, if the user has given it
 */
public record TraceContext(
        @Nullable Processor processor,
        boolean hasCores,
        Supplier<@Nullable Inventory> machine,
        Site site,
        Site siteAsItIs,
        @Nullable ZoneId zone,
        Outset outset) {
    public TraceContext(
            @Nullable Processor processor,
            boolean hasCores,
            Supplier<@Nullable Inventory> machine,
            Site site,
            Site siteAsItIs,
            @Nullable ZoneId zone) {
        this(processor, hasCores, machine, site, siteAsItIs, zone, Outset.AUTO);
    }

    public TraceContext(
            @Nullable Processor processor, boolean hasCores, Supplier<@Nullable Inventory> machine, Site site) {
        this(processor, hasCores, machine, site, site, null);
    }

    /** Returns what a processor is. Slurm's own are threads, which its site describes. */
    public Processor processor(boolean inSlurmsLog) {
        if (processor != null) {
            return processor;
        }
        return !hasCores ? Processor.NODE : inSlurmsLog && site.isSlurm() ? Processor.THREAD : Processor.CORE;
    }

    /** Returns how many nodes of each build meet a constraint; nothing if the machine is unknown. */
    public Map<Inventory.Build, Integer> census(Constraint constraint) {
        Inventory nodes = machine.get();
        return nodes == null ? Map.of() : nodes.census(nodes.select(constraint));
    }
}
