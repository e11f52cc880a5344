package dev.allot;

/**
 * How busy one node is at the present time. Immutable.
 *
 * @param parent the path of the vertex that it lies in, such as a rack
 * @param up false if it or a vertex above it is down
 * @param held how many of {@code capacity} running jobs hold
 * @param capacity its cores; or 1, the node itself, if it has none
 * @param inUse whether a running job holds anything of it, cores or not
 * @param reserved whether a job that starts later holds anything of it
 */
public record NodeLoad(
        String name, String parent, boolean up, long held, long capacity, boolean inUse, boolean reserved) {}
