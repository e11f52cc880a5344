package dev.allot.verify;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A unified diff of one answer, for people: its hunks bear the answer's name, and long lines are cut. */
final class LineDiff {
    private static final int CONTEXT = 1;
    private static final int WIDTH = 160;
    private static final int LEAD = 60;

    /** A diff's cost grows with the square of the lines that differ. */
    private static final int MOST_LINES = 1000;

    private LineDiff() {}

    static List<String> of(String label, List<String> gotLines, List<String> expectedLines) {
        int parting = Arrays.mismatch(gotLines.toArray(), expectedLines.toArray());
        int from = Math.max(0, parting - CONTEXT);
        List<String> got = gotLines.stream().skip(from).limit(MOST_LINES).toList();
        List<String> expected =
                expectedLines.stream().skip(from).limit(MOST_LINES).toList();
        Patch<String> patch = DiffUtils.diff(expected, got);
        int column = Math.max(0, firstChangedColumn(patch) - LEAD);
        List<String> diff = new ArrayList<>();
        UnifiedDiffUtils.generateUnifiedDiff("", "", expected, patch, CONTEXT).stream()
                .dropWhile(line -> !line.startsWith("@@"))
                .forEach(line -> diff.add(line.startsWith("@@") ? "@@ " + label + " @@" : cut(line, column)));
        if (!diff.isEmpty() && Math.max(gotLines.size(), expectedLines.size()) > from + MOST_LINES) {
            diff.add("@@ " + label + ": the diff stops after " + MOST_LINES + " lines @@");
        }
        return diff;
    }

    private static int firstChangedColumn(Patch<String> patch) {
        for (AbstractDelta<String> delta : patch.getDeltas()) {
            if (delta.getType() == DeltaType.CHANGE) {
                return Arrays.mismatch(
                        delta.getSource().getLines().get(0).toCharArray(),
                        delta.getTarget().getLines().get(0).toCharArray());
            }
        }
        return 0;
    }

    private static String cut(String line, int column) {
        if (line.length() <= WIDTH) {
            return line;
        }
        return line.charAt(0) + Excerpts.excerpt(line.substring(1), column < line.length() ? column : 0, WIDTH);
    }
}
