package dev.allot.jobspec.validate;

import java.util.Locale;

/** The rules that a jobspec can break. */
public enum Rule {
    SYNTAX(0),
    UNKNOWN_KEY(14),
    MISSING_KEY(14),
    VALUE_TYPE(14),
    EMPTY_LIST(14),
    VERSION(14),
    COUNT(14),
    UNIQUE_LABEL(14),
    ID(22),
    TASK_SLOT(14),
    TASK_COUNT(14),
    ATTRIBUTE(14),
    CONSTRAINT(31),
    V1_VERSION(25),
    V1_RESOURCES(25),
    V1_OUTER_SLOT(25),
    V1_COUNT(25),
    V1_KEY(25),
    V1_TASKS(25),
    V1_TASK_COUNT(25),
    V1_DURATION(25),
    UNKNOWN_NAME(0),
    SATISFIABLE(0),
    TOO_MANY(0);

    private final int rfc;

    Rule(int rfc) {
        this.rfc = rfc;
    }

    /** Returns the name that reports use, such as {@code v1-outer-slot}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns the number of the Flux RFC that states the rule, or 0 if none does. */
    public int rfc() {
        return rfc;
    }
}
