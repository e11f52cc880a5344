package dev.allot.queue.choice;

/** A half-open range of like nodes, each of which can take, or is given, so many tasks. */
public record Offer(int first, int end, int tasks) {
    public int nodes() {
        return end - first;
    }

    long total() {
        return (long) nodes() * tasks;
    }
}
