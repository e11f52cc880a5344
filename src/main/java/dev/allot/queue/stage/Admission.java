package dev.allot.queue.stage;

import dev.allot.queue.job.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The first stage: rejects the jobs that could never run. */
public final class Admission {
    private final QueueState queue;

    public Admission(QueueState queue) {
        this.queue = queue;
    }

    /** Returns the entries in which jobs could run, and rejects the jobs that have none. */
    public List<Ticket> admit(List<Ticket> arrivals) {
        List<Ticket> admitted = new ArrayList<>();
        for (Ticket job : arrivals) {
            int before = admitted.size();
            for (Ticket entry : job.entries()) {
                if (rejection(entry).isEmpty()) {
                    admitted.add(entry);
                }
            }
            if (admitted.size() == before) {
                queue.reject(job, rejection(job).orElseThrow());
            } else {
                queue.admitted(job);
            }
        }
        return admitted;
    }

    /** Returns why an entry could never run. */
    public Optional<String> rejection(Ticket entry) {
        for (Ticket part : entry.parts()) {
            Optional<String> refusal = queue.rules.admission().refusal(part);
            if (refusal.isPresent()) {
                return refusal;
            }
            Optional<String> shortage = queue.placer.rejection(part);
            if (shortage.isPresent()) {
                return Optional.of("unsatisfiable: " + shortage.get());
            }
        }
        return entry.parts().size() == 1
                ? Optional.empty()
                : queue.placer.rejectionTogether(entry.parts()).map(why -> "unsatisfiable together: " + why);
    }
}
