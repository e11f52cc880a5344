package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import java.util.Optional;

/** Says which jobs a site will never run, whatever its machine could do. */
public interface AdmissionRule {
    AdmissionRule ANY_JOB = job -> Optional.empty();

    Optional<String> refusal(Ticket job);
}
