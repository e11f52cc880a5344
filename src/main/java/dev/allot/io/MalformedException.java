package dev.allot.io;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;

/** Text that breaks the grammar of the format tried, and so may still be in another. */
final class MalformedException extends InputException {
    private static final long serialVersionUID = 1L;

    MalformedException(Location location, String reason) {
        super(location, reason);
    }
}
