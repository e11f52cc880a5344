package dev.allot.queue.site;

import static java.util.Objects.requireNonNullElse;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.JobTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Keeps a job back until its begin time and its reservation's, and until what it depends on has happened. */
final class Prerequisites implements EligibilityRule {
    private static final long AN_EVENT = Delay.AN_EVENT;

    private final boolean followsJobs;
    private final AccessRule access;
    private final Map<String, Progress> byId = new HashMap<>();
    private final Map<List<String>, NavigableSet<Long>> namesakes = new HashMap<>();
    private final Map<Long, List<Ticket>> singletons = new HashMap<>();
    private final Set<Long> requeued = new HashSet<>();
    private final List<Ticket> woken = new ArrayList<>();

    /** How far a job, or all the tasks or parts of one, have got. */
    private static final class Progress {
        private final List<Ticket> waiters = new ArrayList<>(0);
        private int jobs;
        private int started;
        private int ended;
        private boolean failed;
        private long lastStart;
        private long lastEnd;
    }

    /** Unless it {@code followsJobs}, which takes memory for each, no job may have a dependency. */
    Prerequisites(boolean followsJobs, AccessRule access) {
        this.access = access;
        this.followsJobs = followsJobs;
    }

    @Override
    public Optional<Delay> delay(Ticket job, long now) {
        JobTerms terms = job.terms();
        long ready = terms.anyDependency() && !terms.dependencies().isEmpty() ? Delay.NEVER : 0;
        String reason = "";
        for (Dependency dependency : terms.dependencies()) {
            long met = whenMet(dependency, job);
            // Never is later than any time.
            int order = Long.compareUnsigned(met, ready);
            if (terms.anyDependency() ? order <= 0 : order > 0) {
                ready = met;
                reason = "dependency " + dependency;
            }
        }
        if (ready == Delay.NEVER) {
            return Optional.of(new Delay(reason + " can never be met", ready));
        }
        if (ready > now) {
            return Optional.of(new Delay(reason, ready));
        }
        if (terms.begin() > now) {
            return Optional.of(new Delay("begin time", terms.begin()));
        }
        return Optional.of(job)
                .filter(same -> access.isInReservation(job, now))
                .map(same -> access.at(job, now))
                .filter(allowed -> allowed.nodes() != null && allowed.nodes().isEmpty())
                .map(allowed -> new Delay(allowed.reason(), allowed.until() + 1));
    }

    private long whenMet(Dependency dependency, Ticket job) {
        if (dependency.kind() == Dependency.Kind.SINGLETON) {
            if (namesakesOf(job).first() == job.number()) {
                return 0;
            }
            singletons
                    .computeIfAbsent(job.number(), number -> new ArrayList<>())
                    .add(job);
            return AN_EVENT;
        }
        Progress other = progressOf(targetOf(dependency, job));
        boolean onStart = dependency.kind() == Dependency.Kind.AFTER;
        if (other.jobs == 0 || (onStart ? other.started : other.ended) < other.jobs) {
            other.waiters.add(job);
            return AN_EVENT;
        }
        boolean possible = switch (dependency.kind()) {
            case AFTEROK, AFTERCORR -> !other.failed;
            case AFTERNOTOK -> other.failed;
            default -> true;
        };
        return possible ? (onStart ? other.lastStart : other.lastEnd) + dependency.delay() : Delay.NEVER;
    }

    /** A task that has no counterpart waits for the whole array. */
    private String targetOf(Dependency dependency, Ticket job) {
        String counterpart = dependency.counterpartOf(job.id());
        return dependency.kind() == Dependency.Kind.AFTERCORR && byId.containsKey(counterpart)
                ? counterpart
                : dependency.job();
    }

    @Override
    public void submitted(Ticket job) {
        if (followsJobs && !requeued.contains(job.number())) {
            progressesOf(job).forEach(progress -> progress.jobs++);
            namesakesOf(job).add(job.number());
        }
    }

    @Override
    public void started(Ticket job, long now) {
        if (followsJobs && !requeued.contains(job.number())) {
            for (Progress progress : progressesOf(job)) {
                progress.lastStart = now;
                wakeIf(++progress.started == progress.jobs, progress.waiters);
            }
        }
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        if (!followsJobs) {
            return;
        }
        if (ending == Ending.REQUEUED) {
            requeued.add(job.number());
            return;
        }
        if (!job.hasStarted()) {
            started(job, now);
        }
        requeued.remove(job.number());
        for (Progress progress : progressesOf(job)) {
            progress.lastEnd = now;
            progress.failed |= ending == Ending.FAILED;
            wakeIf(++progress.ended == progress.jobs, progress.waiters);
        }
        NavigableSet<Long> others = namesakesOf(job);
        others.remove(job.number());
        if (others.isEmpty()) {
            namesakes.remove(List.of(job.user(), job.name()));
        } else {
            woken.addAll(requireNonNullElse(singletons.remove(others.first()), List.of()));
        }
    }

    private void wakeIf(boolean happened, List<Ticket> waiters) {
        if (happened) {
            woken.addAll(waiters);
            waiters.clear();
        }
    }

    @Override
    public boolean hasWoken() {
        return !woken.isEmpty();
    }

    @Override
    public List<Ticket> woken() {
        List<Ticket> jobs =
                woken.isEmpty() ? List.of() : woken.stream().distinct().toList();
        woken.clear();
        return jobs;
    }

    private List<Progress> progressesOf(Ticket job) {
        return Stream.of(job.id(), job.array(), job.group())
                .filter(id -> !id.isEmpty())
                .distinct()
                .map(this::progressOf)
                .toList();
    }

    private Progress progressOf(String id) {
        return byId.computeIfAbsent(id, same -> new Progress());
    }

    private NavigableSet<Long> namesakesOf(Ticket job) {
        return namesakes.computeIfAbsent(List.of(job.user(), job.name()), key -> new TreeSet<>());
    }
}
