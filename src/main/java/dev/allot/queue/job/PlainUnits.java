package dev.allot.queue.job;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.Amounts;

/** A request for so many cores or nodes, anywhere in the machine. */
public record PlainUnits(String type, int count) {
    /** Stands for a request that asks for anything more particular. */
    public static final PlainUnits OTHER = new PlainUnits("", 0);

    /** Reads a request. A count that no machine could meet is cut to the largest int. */
    public static PlainUnits of(Jobspec jobspec) {
        Resource slot = jobspec.resources().get(0);
        if (jobspec.resources().size() > 1
                || !jobspec.constraint().toString().isEmpty()
                || !slot.type().equals("slot")
                || !isPlain(slot)
                || slot.with().size() != 1) {
            return OTHER;
        }
        Resource unit = slot.with().get(0);
        // Several cores in one slot must share a node, while several nodes may lie anywhere.
        boolean anywhere = unit.type().equals("node")
                || (unit.type().equals("core") && unit.count().min() == 1);
        long count = Amounts.times(slot.count().min(), unit.count().min());
        return anywhere && isPlain(unit) && unit.with().isEmpty()
                ? new PlainUnits(unit.type(), (int) Math.min(count, Integer.MAX_VALUE))
                : OTHER;
    }

    private static boolean isPlain(Resource entry) {
        return entry.count().isFixed()
                && entry.ids() == null
                && entry.unit() == null
                && !Boolean.FALSE.equals(entry.exclusive());
    }
}
