package dev.allot.flux;

/**
 * What a waiting job's owner is told.
 *
 * @param start in seconds since 1970, or {@link #UNKNOWN}
 */
record Outlook(String reason, double start) {
    static final double UNKNOWN = Double.POSITIVE_INFINITY;
}
