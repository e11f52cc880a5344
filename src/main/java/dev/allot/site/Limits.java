package dev.allot.site;

import dev.allot.inventory.Inventory;
import dev.allot.notation.Durations;
import java.util.List;
import java.util.Map;

/**
 * Upper limits, each by resource: {@link #JOBS}, {@code cpu}, {@code memory} in MiB, {@code node}, {@code gpu},
 * {@code gpu:TYPE} or {@code billing}; and for one job, {@code time} in seconds.
 *
 * @param total on all running jobs together
 * @param user on those of each user
 * @param account on those of each account
 * @param job on what one job asks for
 */
public record Limits(
        Map<String, Long> total, Map<String, Long> user, Map<String, Long> account, Map<String, Long> job) {
    public static final Limits NONE = new Limits(Map.of(), Map.of(), Map.of(), Map.of());

    public static final String JOBS = "jobs";
    public static final String TIME = "time";
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String NODE = "node";
    public static final String GPU = "gpu";
    public static final String BILLING = "billing";

    /** What a job can hold, but for GPUs by type. */
    public static final List<String> HELD = List.of(CPU, MEMORY, NODE, GPU, BILLING);

    /** Returns the name of a type of GPU, as a resource and as a property of the nodes that have it. */
    public static String gpuOfType(String type) {
        return Inventory.GPU_TYPE + type;
    }

    /** Returns whether a job can hold a resource of this name. */
    public static boolean isHeld(String resource) {
        return HELD.contains(resource) || resource.startsWith(gpuOfType(""));
    }

    /** Returns an amount as messages show it, such as {@code cpu=8} or {@code time=2h}. */
    public static String spell(String resource, long amount) {
        return resource + "="
                + (resource.equals(TIME) ? Durations.format(amount) : amount + (resource.equals(MEMORY) ? "MiB" : ""));
    }

    public boolean bindsRunningJobs() {
        return !total.isEmpty() || !user.isEmpty() || !account.isEmpty();
    }
}
