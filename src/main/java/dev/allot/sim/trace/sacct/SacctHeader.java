package dev.allot.sim.trace.sacct;

import dev.allot.notation.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of one log, and which of them have been read. */
@SuppressWarnings("EnumOrdinal") // An index that is never stored.
final class SacctHeader {
    final List<String> titles;

    /** The widths of a table's columns, at which a value that ends in {@code +} was cut short; else null. */
    final int @Nullable [] widths;

    private final int[] indexes = new int[SacctColumn.values().length];
    private final SacctColumn.@Nullable Form[] forms;
    private final boolean[] read;

    SacctHeader(List<String> titles, int @Nullable [] widths) {
        this.titles = titles.stream().map(String::strip).toList();
        this.widths = widths;
        forms = new SacctColumn.Form[titles.size()];
        read = new boolean[titles.size()];
        Arrays.fill(indexes, -1);

        for (int index = titles.size() - 1; index >= 0; index--) {
            SacctColumn column = SacctColumn.titled(titles.get(index));
            if (column != null) {
                indexes[column.ordinal()] = index;
                forms[index] = column.form;
            }
        }
    }

    int size() {
        return titles.size();
    }

    boolean has(SacctColumn column) {
        return indexOf(column) >= 0;
    }

    int indexOf(SacctColumn column) {
        return indexes[column.ordinal()];
    }

    /** Returns the index of a column that is about to be read, or -1. */
    int reading(SacctColumn column) {
        int index = indexOf(column);
        if (index >= 0) {
            read[index] = true;
        }
        return index;
    }

    boolean isFreeText(int index) {
        SacctColumn.Form form = forms[index];
        return form != null && form.isFreeText();
    }

    boolean fits(int index, String value) {
        SacctColumn.Form form = forms[index];
        return form == null || form.fits(value);
    }

    List<String> unread() {
        return IntStream.range(0, size())
                .filter(index -> !read[index])
                .mapToObj(titles::get)
                .filter(title -> !title.isEmpty())
                .toList();
    }

    /** Refuses a header from which no job can be made, or a snapshot's that does not tell which jobs run, and for how long. */
    void check(boolean countsNodes, boolean isSnapshot) {
        try {
            check(countsNodes);
            if (isSnapshot) {
                require(SacctColumn.START);
                require(SacctColumn.STATE, SacctColumn.END);
                require(SacctColumn.TIMELIMIT, SacctColumn.TIMELIMIT_RAW);
            }
        } catch (InputException e) {
            throw new InputException(
                    e.reason() + "; export with: " + (isSnapshot ? "squeue --json, or " : "") + SacctColumn.EXPORT);
        }
    }

    private void check(boolean countsNodes) {
        require(SacctColumn.JOB_ID, SacctColumn.JOB_ID_RAW);
        require(SacctColumn.SUBMIT);
        require(SacctColumn.ELAPSED, SacctColumn.ELAPSED_RAW, SacctColumn.END);
        require(SacctColumn.ELAPSED, SacctColumn.ELAPSED_RAW, SacctColumn.START);
        if (countsNodes) {
            require(
                    SacctColumn.NNODES,
                    SacctColumn.ALLOC_NODES,
                    SacctColumn.REQ_NODES,
                    SacctColumn.ALLOC_TRES,
                    SacctColumn.REQ_TRES);
        } else {
            require(
                    SacctColumn.NCPUS,
                    SacctColumn.ALLOC_CPUS,
                    SacctColumn.REQ_CPUS,
                    SacctColumn.ALLOC_TRES,
                    SacctColumn.REQ_TRES);
        }
    }

    private void require(SacctColumn... anyOf) {
        if (Stream.of(anyOf).noneMatch(this::has)) {
            throw new InputException("the sacct header needs a column "
                    + Stream.of(anyOf).map(column -> column.title).collect(Collectors.joining(" or ")));
        }
    }
}
