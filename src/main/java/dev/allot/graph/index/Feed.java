package dev.allot.graph.index;

import java.util.BitSet;

/**
 * The pools of one type that a vertex of another subsystem has, such as a panel's power, and the nodes that draw on them.
 *
 * @param index its number among the feeds of its type, which ascend with how many nodes they have
 * @param name the path of its pool, or for several that of their vertex
 * @param pools their positions
 * @param nodes their numbers; not to be changed
 * @param subtree the position that has just these nodes at or beneath it; -1 if there is none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Feed(int index, String name, int[] pools, BitSet nodes, int subtree) {}
