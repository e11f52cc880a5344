package dev.allot.jobspec.constraint;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * A condition on a node (RFC 31). Immutable, with value equality.
 *
 * <p>{@code toString} gives an RFC 35 query that means the same, which is empty for {@link #ALWAYS}.
 */
public sealed interface Constraint permits HasProperties, OnHosts, OnRanks, Junction, Negation {
    /** The constraint that every node meets. */
    @SuppressWarnings("ClassInitializationDeadlock") // Junction is reached only through this interface.
    Constraint ALWAYS = new Junction(Junction.Operator.AND, List.of());

    /**
     * Reads an RFC 35 query such as {@code fast or (not rank:7)}.
     *
     * @throws SyntaxException if the text is no query
     */
    static Constraint parse(String query) {
        return new QueryParser(query).query();
    }

    /**
     * Returns the constraint that a node has each of these properties, or lacks it if the name starts with {@code ^}.
     *
     * @throws InputException if a name is empty or has a character that RFC 20 reserves
     */
    static Constraint properties(List<String> names) {
        return names.isEmpty() ? ALWAYS : new HasProperties(names);
    }

    /** Returns the constraint that a node is one of these hosts. */
    static Constraint hosts(Hostlist hosts) {
        return hosts.size() == 0 ? ranks(IdSet.EMPTY) : new OnHosts(hosts);
    }

    /** Returns the constraint that a node has one of these ranks. */
    static Constraint ranks(IdSet ranks) {
        return new OnRanks(ranks);
    }

    /** Returns the constraint that all of these hold. */
    static Constraint allOf(List<Constraint> terms) {
        return Junction.of(Junction.Operator.AND, terms);
    }

    /** Returns the constraint that one of these holds. As RFC 31 says, an empty list always holds. */
    static Constraint anyOf(List<Constraint> terms) {
        return Junction.of(Junction.Operator.OR, terms);
    }

    /** Returns the constraint that another does not hold. */
    static Constraint not(Constraint term) {
        return term.isAlways() ? ranks(IdSet.EMPTY) : new Negation(term);
    }

    /** Returns whether this is {@link #ALWAYS}, so that no node need be tested. */
    default boolean isAlways() {
        return false;
    }

    /**
     * Returns whether a node meets this constraint. Only the names of its properties count, not their values. For many
     * nodes, {@link #select} is far quicker.
     */
    default boolean matches(String host, long rank, Map<String, String> properties) {
        return select(new NodeDirectory(List.of(host), new long[] {rank}, List.of(properties)))
                .get(0);
    }

    /** Returns the numbers of the nodes that meet this constraint, as a new set. */
    BitSet select(NodeDirectory nodes);

    /** Returns the RFC 31 object, as unmodifiable maps, lists and strings. */
    Map<String, List<?>> toRfc31();
}
