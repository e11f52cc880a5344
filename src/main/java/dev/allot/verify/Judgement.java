package dev.allot.verify;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found of one run. Nothing has been written yet.
 *
 * @param got null if the run left nothing to keep
 */
record Judgement(
        Differences differences,
        List<String> notes,
        @Nullable Got got) {
    static final Judgement PASSED = new Judgement(Differences.NONE, List.of(), null);

    /**
     * What the run gave, in the form of the file that it is judged by.
     *
     * @param recordable whether {@code --update} may write it there
     */
    record Got(Path file, String text, boolean recordable) {}

    static Judgement failure(String why) {
        return new Judgement(Differences.of(why), List.of(), null);
    }

    static Judgement differing(Differences differences, Got got) {
        return differences.isEmpty() ? PASSED : new Judgement(differences, List.of(), got);
    }
}
