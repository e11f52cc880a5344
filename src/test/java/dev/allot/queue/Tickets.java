package dev.allot.queue;

import dev.allot.Machines;
import dev.allot.jobspec.Jobspec;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.stage.QueueState;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Jobs for whole nodes of the sixteen in {@link Machines#RABBIT}. */
public final class Tickets {
    private Tickets() {}

    public static Submission nodes(String id, int nodes, long estimate) {
        return new Submission(id, 0, estimate, new RequestKind(Jobspec.ofShape("slot=" + nodes + "/node")));
    }

    /** Returns jobs {@code a}, {@code b} and so on, of these widths and 100 seconds each, in order of arrival. */
    public static List<Ticket> ofWidths(int... widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(i -> new Ticket(nodes(Character.toString('a' + i), widths[i], 100), i))
                .toList();
    }

    public static Placer placer() {
        return new Placer(Machines.rabbitEngine("lonode"), MatchMeter.NONE, QueueRules.PLAIN);
    }

    public static QueueState queueState(QueueRules rules, Consumer<Decision> decisions) {
        Placer placer = placer();
        return new QueueState(rules, placer, new Planner(placer, Reservations.PINNED), Integer.MAX_VALUE, decisions);
    }

    /** Returns the ids of the visible jobs, joined. */
    public static String idsIn(WaitingLine line) {
        StringBuilder ids = new StringBuilder();
        for (Ticket job = line.first(); job != null; job = line.after(job, SizeFilter.ANY)) {
            ids.append(job.id());
        }
        return ids.toString();
    }
}
