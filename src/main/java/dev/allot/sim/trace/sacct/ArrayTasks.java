package dev.allot.sim.trace.sacct;

import dev.allot.notation.InputException;
import dev.allot.site.slurm.SlurmValues;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The waiting tasks of an array, which Slurm shows as one row: {@code 12_[3-9,20-30:5%2]}.
 *
 * @param throttle how many may run at once; 0 for all
 * @param isCutShort whether Slurm left out the end of the list
 */
record ArrayTasks(String array, BitSet tasks, int throttle, boolean isCutShort) {
    /** The most that Slurm's {@code MaxArraySize} can be. */
    private static final int MOST_TASKS = 4_000_001;

    private static final Pattern ID = Pattern.compile("(\\d+)_\\[([^%\\]]*+)(?:%(\\d{1,9}))?(]?)");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");
    private static final Pattern MASK = Pattern.compile("0x(\\p{XDigit}{1,1000001})");

    static ArrayTasks of(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            throw mismatch(id);
        }
        String list = parts.group(2);
        boolean isCutShort = list.endsWith("...") || parts.group(4).isEmpty();
        BitSet tasks = new BitSet();
        if (MASK.matcher(list).matches()) {
            for (int bit = 0; bit < 4 * (list.length() - 2); bit++) {
                tasks.set(bit, (Character.digit(list.charAt(list.length() - 1 - bit / 4), 16) >> (bit % 4) & 1) == 1);
            }
        } else {
            SlurmValues.list(isCutShort ? list.substring(0, list.lastIndexOf(',') + 1) : list)
                    .forEach(range -> add(range, tasks, id));
        }
        return new ArrayTasks(
                parts.group(1), tasks, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)), isCutShort);
    }

    private static void add(String text, BitSet tasks, String id) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw mismatch(id);
        }
        int first = Integer.parseInt(range.group(1));
        int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        if (last < first || last >= MOST_TASKS) {
            throw mismatch(id);
        }
        int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
        if (step == 1) {
            tasks.set(first, last + 1);
        } else {
            IntStream.iterate(first, task -> task <= last, task -> task + step).forEach(tasks::set);
        }
    }

    private static InputException mismatch(String id) {
        return new InputException("the tasks of an array must be as in 12_[3-9%2], and none above 4000000; not "
                + InputException.quote(id));
    }

    List<String> ids() {
        return tasks.stream().mapToObj(task -> array + "_" + task).toList();
    }
}
