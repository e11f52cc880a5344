package dev.allot;

import dev.allot.engine.NamedResources;
import dev.allot.engine.NamedResources.Kind;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.nio.file.Path;

/** Names resources of the graph, as a job's R does, for a scheduler to adopt or release. Immutable. */
public final class ResourceSet {
    final NamedResources named;

    private ResourceSet(NamedResources named) {
        this.named = named;
    }

    /** Names a JGF file, or an R with JGF under {@code scheduling}. It is read each time that it is used. */
    public static ResourceSet jgf(Path file) {
        return new ResourceSet(NamedResources.of(Kind.JGF, Input.of(file)));
    }

    /** Takes the same as text, which messages call {@code sourceName}. */
    public static ResourceSet jgf(String text, String sourceName) {
        return new ResourceSet(NamedResources.of(Kind.JGF, Input.ofText(text, sourceName)));
    }

    /** Names a JGF file that leaves out the vertices beneath exclusive ones. */
    public static ResourceSet jgfShorthand(Path file) {
        return new ResourceSet(NamedResources.of(Kind.JGF_SHORTHAND, Input.of(file)));
    }

    /** Names an R of version 1, of which the {@code execution} section counts. Releasing it releases whole ranks. */
    public static ResourceSet rv1(Path file) {
        return new ResourceSet(NamedResources.of(Kind.RV1, Input.of(file)));
    }

    /** Takes the same as text, which messages call {@code sourceName}. */
    public static ResourceSet rv1(String text, String sourceName) {
        return new ResourceSet(NamedResources.of(Kind.RV1, Input.ofText(text, sourceName)));
    }

    /**
     * Names exactly what an answer was granted, to adopt but not to release. The scheduler's graph must be the
     * answer's, or be made from it; vertices that have been removed since are left out.
     */
    public static ResourceSet of(Allocation granted) {
        return new ResourceSet(NamedResources.of(granted.grant()));
    }

    /** Returns a set of which a job adopts only these ranks, and what lies outside nodes. */
    public ResourceSet onRanks(IdSet ranks) {
        return new ResourceSet(named.onRanks(ranks));
    }
}
