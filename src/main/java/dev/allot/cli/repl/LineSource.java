package dev.allot.cli.repl;

import org.jspecify.annotations.Nullable;

/** Where commands come from. */
interface LineSource {
    /** Returns the next line, or null at the end of input. */
    @Nullable
    String next();

    /** Returns whether {@link #next} might wait, so that the answers so far should be flushed first. */
    boolean mayWait();
}
