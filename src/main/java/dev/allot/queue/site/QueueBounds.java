package dev.allot.queue.site;

import dev.allot.inventory.Inventory;
import dev.allot.notation.Suggestions;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AdmissionRule;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import java.util.Map;
import java.util.Optional;

/** Refuses the jobs that their queue does not take. */
record QueueBounds(Site site, Inventory machine) implements AdmissionRule {
    @Override
    public Optional<String> refusal(Ticket job) {
        Partition queue = job.membership().queue();
        if (site.queue(queue.name()) == null) {
            return Optional.of(
                    queue.name().isEmpty()
                            ? "it names no queue, and the site has no default"
                            : Suggestions.unknown(
                                    "queue", queue.name(), site.queues().keySet()));
        }
        if (job.terms().exempt()) {
            return Optional.empty();
        }
        String named = queue.name().isEmpty() ? "the site" : "queue " + queue.name();
        if (!queue.up()) {
            return Optional.of(named + " is down");
        }
        for (Map.Entry<String, Long> most : queue.most().entrySet()) {
            if (!isLifted(job, most.getKey(), "max_nodes") && asked(job, most.getKey()) > most.getValue()) {
                return Optional.of("over the bound of " + named + ": " + Limits.spell(most.getKey(), most.getValue()));
            }
        }
        for (Map.Entry<String, Long> least : queue.least().entrySet()) {
            if (!isLifted(job, least.getKey(), "min_nodes") && asked(job, least.getKey()) < least.getValue()) {
                return Optional.of(
                        "under the bound of " + named + ": " + Limits.spell(least.getKey(), least.getValue()));
            }
        }
        return Optional.empty();
    }

    private static boolean isLifted(Ticket job, String resource, String ofNodes) {
        return job.membership().qos().lifts().contains(resource.equals(Limits.NODE) ? ofNodes : resource);
    }

    private double asked(Ticket job, String resource) {
        return resource.equals(Limits.TIME)
                ? job.estimate()
                : job.kind().least(machine).counted(resource, job.membership().queue(), site.priorities());
    }
}
