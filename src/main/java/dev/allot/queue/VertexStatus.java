package dev.allot.queue;

/** A vertex that has gone down or come up. */
public record VertexStatus(String path, boolean up) {}
