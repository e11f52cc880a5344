package dev.allot.queue.stage;

import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Placer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** The first stage: rejects the jobs that could never run. */
public final class Admission {
    private final Placer placer;
    private final Consumer<Decision> decisions;

    /** Weak, so that a queue that runs for months keeps only the kinds that are still submitted. */
    private final Map<RequestKind, Optional<String>> rejections = new WeakHashMap<>();

    public Admission(Placer placer, Consumer<Decision> decisions) {
        this.placer = placer;
        this.decisions = decisions;
    }

    /** Returns the jobs that could run, and rejects the others. */
    public List<Ticket> admit(List<Ticket> arrivals) {
        List<Ticket> admitted = new ArrayList<>();
        for (Ticket job : arrivals) {
            Optional<String> rejection = rejections.computeIfAbsent(job.kind(), placer::rejection);
            if (rejection.isPresent()) {
                decisions.accept(new Decision.Reject(job, "unsatisfiable: " + rejection.get()));
            } else {
                admitted.add(job);
            }
        }
        return admitted;
    }
}
