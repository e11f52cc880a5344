package dev.allot.emit;

/** The ways to print what a job holds. On the command line the names are in lower case. */
public enum Format {
    /** One line for each vertex, children first. */
    SIMPLE,
    /** One line for each vertex, parents first. */
    PRETTY_SIMPLE,
    /** The {@code R_lite} array alone. */
    RLITE,
    /** R version 1 (RFC 20), with the vertices as JGF under {@code scheduling}. */
    RV1,
    /** R version 1 without {@code scheduling}. */
    RV1_NOSCHED,
    /** R version 1 with {@link #JGF_SHORTHAND} under {@code scheduling}. */
    RV1_SHORTHAND,
    /** JSON Graph Format. */
    JGF,
    /** JSON Graph Format without the vertices beneath exclusive ones. */
    JGF_SHORTHAND,
    /** The jobspec's own tree, with the place of every slot. */
    CANONICAL
}
