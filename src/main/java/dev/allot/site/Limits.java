package dev.allot.site;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.notation.Durations;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Upper limits. A resource is {@link #JOBS}, {@link #SUBMITTED}, {@code cpu}, {@code memory} in MiB, {@code node}, {@code billing}, a
 * {@link Gres} or a licence; and for one job, {@code time} in seconds.
 */
public record Limits(List<Limit> all) {
    public static final Limits NONE = new Limits(List.of());

    /** Which jobs a limit is on: all together, those of each user or account, or each alone. */
    public enum Scope {
        TOTAL,
        USER,
        ACCOUNT,
        JOB
    }

    /** What it counts of a resource. */
    public enum Measure {
        AMOUNT,
        /** The amount times the minutes that it has been held, after decay; for one job, times those of its limit. */
        MINUTES,
        /** The amount times the minutes that running jobs have left. */
        RUNNING_MINUTES
    }

    public record Limit(Scope scope, Measure measure, String resource, long most) {
        /** Returns it as messages show it, such as {@code cpu=8 for each user}. */
        @Override
        public String toString() {
            return spell(resource, most)
                    + (measure == Measure.AMOUNT ? "" : measure == Measure.MINUTES ? " minutes" : " running minutes")
                    + (scope == Scope.TOTAL ? "" : " for each " + scope.name().toLowerCase(Locale.ROOT));
        }
    }

    public static final String JOBS = "jobs";

    /** The jobs that run or wait. */
    public static final String SUBMITTED = "submitted";

    public static final String TIME = "time";
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String NODE = "node";
    public static final String GPU = Gres.GPU;
    public static final String BILLING = "billing";

    /** What a job can hold, but for licences, GPUs by type and other generic resources. */
    public static final List<String> HELD = List.of(CPU, MEMORY, NODE, GPU, BILLING);

    /** Returns the name of a type of GPU, as a resource and as a property of the nodes that have it. */
    public static String gpuOfType(String type) {
        return Inventory.GPU_TYPE + type;
    }

    /** Returns whether a job can hold a resource of this name. */
    public static boolean isHeld(String resource) {
        return HELD.contains(resource) || Gres.isOne(resource) || resource.startsWith(Gres.LICENCE);
    }

    /** Returns an amount as messages show it, such as {@code cpu=8} or {@code time=2h}. */
    public static String spell(String resource, long amount) {
        return resource + "="
                + (resource.equals(TIME) ? Durations.format(amount) : amount + (resource.equals(MEMORY) ? "MiB" : ""));
    }

    /** Returns the limits of one scope on amounts, by resource. */
    public Map<String, Long> amounts(Scope scope) {
        return all.stream()
                .filter(limit -> limit.scope == scope && limit.measure == Measure.AMOUNT)
                .collect(Collectors.toMap(Limit::resource, Limit::most));
    }

    public boolean bindsRunningJobs() {
        return all.stream().anyMatch(limit -> limit.scope != Scope.JOB);
    }
}
