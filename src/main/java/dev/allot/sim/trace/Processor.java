package dev.allot.sim.trace;

import java.util.Locale;

/** What a processor in a log stands for in the graph. */
public enum Processor {
    CORE,
    NODE;

    /** Returns the resource type. */
    public String type() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the shape of a job that needs this many, anywhere in the machine. */
    String shape(long count) {
        return "slot=" + count + "/" + type();
    }
}
