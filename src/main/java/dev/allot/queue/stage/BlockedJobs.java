package dev.allot.queue.stage;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.Placer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The jobs that need something that is down. They use up no queue depth, and where the queue policy would only pass over
 * them, they are kept out of the line, so that they cost a pass nothing.
 */
public final class BlockedJobs {
    private final Placer placer;
    private final WaitingLine line;
    private final Set<Ticket> setAside = new LinkedHashSet<>();
    private long statusChanges;
    private boolean mayBeAny;
    private boolean isStale;

    BlockedJobs(Placer placer, WaitingLine line) {
        this.placer = placer;
        this.line = line;
        mayBeAny = !placer.engine().calendar().down().isEmpty();
    }

    public void statusChanged(boolean up) {
        mayBeAny |= !up;
        isStale = mayBeAny;
        statusChanges++;
    }

    public boolean isBlocked(Ticket job) {
        for (int i = 0; mayBeAny && i < job.parts().size(); i++) {
            RequestKind kind = job.parts().get(i).kind();
            if (kind.blockedAsOf != statusChanges) {
                kind.isBlocked = placer.needsWhatIsDown(kind);
                kind.blockedAsOf = statusChanges;
            }
            if (kind.isBlocked) {
                return true;
            }
        }
        return false;
    }

    /** Takes the newly eligible jobs, and returns those of them, and of the jobs set aside, that are to join the line. */
    public List<Ticket> sift(List<Ticket> eligible) {
        if (!mayBeAny) {
            return eligible;
        }
        List<Ticket> joining = new ArrayList<>(isStale ? setAside : List.of());
        joining.addAll(eligible);
        if (isStale) {
            isStale = false;
            setAside.clear();
            line.forEach(job -> {
                if (isBlocked(job) && !job.isReserved()) {
                    line.remove(job);
                    setAside.add(job);
                }
            });
        }
        joining.removeIf(job -> isBlocked(job) && setAside.add(job));
        return joining;
    }

    boolean contains(Ticket job) {
        return setAside.contains(job);
    }

    /** Returns those that are kept out of the line. */
    public Stream<Ticket> jobs() {
        return setAside.stream();
    }

    void remove(Ticket job) {
        setAside.remove(job);
    }
}
