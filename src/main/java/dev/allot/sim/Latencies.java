package dev.allot.sim;

/** A histogram of durations in constant space. A bucket is a float's exponent and five leading bits: within 2%. */
final class Latencies {
    private static final int DROPPED_BITS = 18;

    private final long[] counts = new long[1 << (Integer.SIZE - 1 - DROPPED_BITS)];
    private long total;

    void add(long nanos) {
        counts[Float.floatToRawIntBits((float) Math.max(0, nanos)) >>> DROPPED_BITS]++;
        total++;
    }

    long count() {
        return total;
    }

    /** Returns the microseconds that this share of the durations does not exceed. */
    double percentileMicros(double share) {
        long rank = (long) Math.ceil(share * total);
        int bucket = 0;
        for (long seen = counts[0]; seen < rank; seen += counts[bucket]) {
            bucket++;
        }
        float middle = Float.intBitsToFloat(bucket << DROPPED_BITS | 1 << (DROPPED_BITS - 1));
        return Math.round(middle) / 1000.0;
    }
}
