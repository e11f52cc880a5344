package dev.allot.emit;

/** What R lists beneath an exclusive vertex. This changes what is printed, never what is held. */
public enum Emit {
    /** Everything that the job holds. */
    SHADOWED,
    /** Only what the jobspec named. */
    PEDANTIC,
    /** Shadowed beneath {@code exclusive: true} or under a node-exclusive policy, else pedantic, as in Fluxion. */
    EXPLICIT
}
