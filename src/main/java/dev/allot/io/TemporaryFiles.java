package dev.allot.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The unfinished files of this process, which are deleted if it is interrupted. Thread-safe. */
final class TemporaryFiles {
    private static final Set<Path> UNFINISHED = new HashSet<>();
    private static boolean hooked;
    private static boolean exiting;

    private TemporaryFiles() {}

    /** Creates an empty file in the target's folder, with the permissions that any new file would get. */
    static synchronized Path createBeside(Path target) throws IOException {
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::discardAll));
            } catch (IllegalStateException alreadyExiting) {
                exiting = true;
            }
        }
        if (exiting) {
            throw new IOException("interrupted");
        }
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path temporary = Files.createFile(target.resolveSibling(".allot-" + unique + ".tmp"));
        UNFINISHED.add(temporary);
        return temporary;
    }

    /** Deletes a file if it is still there. One that cannot be deleted is tried again at exit. */
    static synchronized void discard(Path temporary) {
        if (temporary.toFile().delete() || Files.notExists(temporary)) {
            UNFINISHED.remove(temporary);
        }
    }

    private static synchronized void discardAll() {
        exiting = true;
        List.copyOf(UNFINISHED).forEach(TemporaryFiles::discard);
    }
}
