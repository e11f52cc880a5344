package dev.allot.notation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An RFC 29 list of host names, in order and with repeats, kept as runs and never expanded. Immutable.
 *
 * <p>Two hostlists are equal when they print alike.
 */
public final class Hostlist implements Iterable<String> {
    /** The longest text that {@link #parse} reads, in characters. It bounds memory, not the number of hosts. */
    public static final int MAX_LENGTH = 1 << 20;

    /** Flux also separates hosts with blanks. */
    private static final String SEPARATORS = ", \t";

    private static final String NAME_ENDS = SEPARATORS + "[]\r\n";

    private final List<HostRun> runs;

    /** The index of each run's first host, and then the size. */
    private final long[] offsets;

    private Hostlist(List<HostRun> runs) {
        this.runs = runs;
        offsets = new long[runs.size() + 1];
        for (int i = 0; i < runs.size(); i++) {
            offsets[i + 1] = offsets[i] + runs.get(i).size();
            if (offsets[i + 1] < 0) {
                throw new InputException("a hostlist may name at most " + Long.MAX_VALUE + " hosts");
            }
        }
    }

    /**
     * Reads a hostlist such as {@code login,elm[001-100,200]-eth}.
     *
     * @throws InputException if the text breaks RFC 29, is too long, or has a number of more than 18 digits
     */
    public static Hostlist parse(String text) {
        return parse(text, true);
    }

    /**
     * Reads a hostlist that flux-core or Slurm wrote. They give each number in a bracket its own zeros, so that
     * {@code n[01,5]} is {@code n01,n5}, where {@link #parse} follows RFC 29 and reads {@code n01,n05}.
     */
    public static Hostlist parseAsSpelt(String text) {
        return parse(text, false);
    }

    private static Hostlist parse(String text, boolean carriesZeros) {
        Cursor in = new Cursor("hostlist", text);
        if (text.length() > MAX_LENGTH) {
            throw in.error(MAX_LENGTH, "longer than the limit of " + MAX_LENGTH + " characters");
        }
        List<HostRun> runs = new ArrayList<>();
        do {
            String prefix = in.until(NAME_ENDS);
            if (in.accept('[')) {
                parseBracket(in, prefix, carriesZeros, runs);
            } else if (!prefix.isEmpty()) {
                append(runs, HostRun.of(prefix));
            }
        } while (SEPARATORS.indexOf(in.peek()) >= 0 && in.accept(in.peek()));
        in.expectEnd();
        return new Hostlist(runs);
    }

    private static void parseBracket(Cursor in, String prefix, boolean carriesZeros, List<HostRun> runs) {
        List<HostRun> bracket = new ArrayList<>();
        do {
            int start = in.index();
            long first = in.paddedNumber();
            int width = in.index() - start;
            long last = in.accept('-') ? in.paddedNumber() : first;
            if (last < first) {
                throw in.error(start, "a range must ascend");
            }
            bracket.add(new HostRun(prefix, first, last, width, ""));
        } while (in.accept(','));
        in.expect(']');
        String suffix = in.until(NAME_ENDS);
        // RFC 29: the leading zeros of the first id apply to the ids after it.
        int padding = carriesZeros ? bracket.get(0).padding() : 0;
        for (HostRun run : bracket) {
            int width = run.survivesPadding(padding) ? run.width() : padding;
            append(runs, new HostRun(prefix, run.first(), run.last(), width, suffix));
        }
    }

    /** Returns the list of exactly these hosts, in this order. */
    public static Hostlist of(List<String> hosts) {
        List<HostRun> runs = new ArrayList<>();
        for (String host : hosts) {
            append(runs, HostRun.of(host));
        }
        return new Hostlist(runs);
    }

    /** Returns the hosts of several lists, one list after another. */
    public static Hostlist concat(List<Hostlist> lists) {
        List<HostRun> runs = new ArrayList<>();
        for (Hostlist list : lists) {
            for (HostRun run : list.runs) {
                append(runs, run);
            }
        }
        return new Hostlist(runs);
    }

    /** Returns the hosts at some indexes, in this list's order. Every index must be below {@link #size}. */
    public Hostlist select(BitSet indexes) {
        List<HostRun> chosen = new ArrayList<>();
        for (int from = indexes.nextSetBit(0), to; from >= 0; from = indexes.nextSetBit(to)) {
            int index = runAt(from);
            to = (int) Math.min(indexes.nextClearBit(from), offsets[index + 1]);
            append(chosen, runs.get(index).part(from - offsets[index], to - offsets[index]));
        }
        return new Hostlist(chosen);
    }

    private int runAt(long index) {
        Objects.checkIndex(index, size());
        int found = Arrays.binarySearch(offsets, index);
        return found >= 0 ? found : ~found - 1;
    }

    private static void append(List<HostRun> runs, HostRun next) {
        int tail = runs.size() - 1;
        HostRun joined = tail < 0 ? null : runs.get(tail).join(next);
        if (joined == null) {
            runs.add(next);
        } else {
            runs.set(tail, joined);
        }
    }

    /** Returns whether the list names a host, padding included: {@code n[01-09]} does not name {@code n1}. */
    public boolean contains(String host) {
        for (HostRun run : runs) {
            if (run.contains(host)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the indexes in this list of the hosts that another list contains. Runs that are spelt alike are compared by their ends.
     *
     * @throws ArithmeticException if this list has 2^31 hosts or more
     */
    public BitSet indexesOf(Hostlist wanted) {
        BitSet found = new BitSet(Math.toIntExact(size()));
        for (int i = 0; i < runs.size(); i++) {
            HostRun run = runs.get(i);
            boolean needsNames = false;
            for (HostRun other : wanted.runs) {
                long first = Math.max(run.first(), other.first()) - run.first();
                long last = Math.min(run.last(), other.last()) - run.first();
                if (!run.sameStem(other) || run.padding() != other.padding()) {
                    needsNames |= run.prefix().startsWith(other.prefix())
                            || other.prefix().startsWith(run.prefix());
                } else if (first <= last) {
                    found.set((int) (offsets[i] + first), (int) (offsets[i] + last + 1));
                }
            }
            for (int offset = 0; needsNames && offset < run.size(); offset++) {
                found.set((int) offsets[i] + offset, wanted.contains(run.host(offset)));
            }
        }
        return found;
    }

    /** Returns the number of hosts, repeats included. */
    public long size() {
        return offsets[runs.size()];
    }

    /** Returns the host at an index counted from 0. */
    public String get(long index) {
        int run = runAt(index);
        return runs.get(run).host(index - offsets[run]);
    }

    /** Returns the hosts in order. Check {@link #size} first when the list came from input. */
    @Override
    public Iterator<String> iterator() {
        return new Iterator<>() {
            private long index;

            @Override
            public boolean hasNext() {
                return index < size();
            }

            @Override
            public String next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return get(index++);
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hostlist && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /**
     * Returns the compressed form, as Flux prints it but for two cases: a bracket with a suffix stays compressed, and
     * {@code n01,n5} does not become {@code n[01,5]}, which RFC 29 reads as {@code n01,n05}.
     */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        int start = 0;
        while (start < runs.size()) {
            HostRun opening = runs.get(start);
            int end = bracketEnd(start);
            text.append(start > 0 ? "," : "");
            if (end == start + 1 && opening.size() == 1) {
                text.append(opening.host(0));
            } else {
                text.append(opening.prefix());
                for (int i = start; i < end; i++) {
                    text.append(i == start ? '[' : ',').append(runs.get(i).numbers());
                }
                text.append(']').append(opening.suffix());
            }
            start = end;
        }
        return text.toString();
    }

    /** Returns the index after the last run that can share a bracket with the run at {@code start}. */
    private int bracketEnd(int start) {
        HostRun opening = runs.get(start);
        int end = start + 1;
        while (end < runs.size()
                && opening.sameStem(runs.get(end))
                && runs.get(end).survivesPadding(opening.padding())) {
            end++;
        }
        return end;
    }
}
