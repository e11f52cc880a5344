package dev.allot.flux;

import dev.allot.graph.ResourceGraph;

/** A graph that adds to what an instance's R says, and what messages call it. */
public record GivenGraph(ResourceGraph graph, String name) {}
