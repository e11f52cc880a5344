package dev.allot.report;

import dev.allot.notation.Durations;
import dev.allot.sim.Machine;
import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.PassSettings;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.PreemptSettings;
import dev.allot.site.Priorities;
import dev.allot.site.Qos;
import dev.allot.site.Sharing;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A site's rules in a few lines. */
public final class SiteSummary {
    private final Site site;
    private final @Nullable Machine machine;
    private final List<List<String>> rows = new ArrayList<>();

    private SiteSummary(Site site, @Nullable Machine machine) {
        this.site = site;
        this.machine = machine;
    }

    /** Takes the site's own machine, or null if it describes none. */
    public static String of(Site site, @Nullable Machine machine, List<String> notes) {
        return new SiteSummary(site, machine).text(notes);
    }

    private String text(List<String> notes) {
        row("Site", site.name());
        row(
                "Machine",
                machine == null ? "not described; give one with -L" : Formats.amounts(Workload.amountsOf(machine)));
        site.queues().values().forEach(queue -> row("Queue", queue(queue)));
        row("Priority", priority());
        site.qos().forEach((name, qos) -> row("QOS", qos(name, qos)));
        long users = site.accounts().values().stream()
                .flatMap(account -> account.users().keySet().stream())
                .distinct()
                .count();
        row("Accounts", Formats.count(site.accounts().size()) + ", with " + Formats.count(users) + " users");
        row(
                "Limits",
                !site.enforcesLimits()
                        ? "not enforced"
                        : site.limitsRunningJobs() ? "enforced" : "none on running jobs");
        PreemptSettings preemption = site.preemption();
        row(
                "Preemption",
                preemption.by() == PreemptSettings.By.NONE
                        ? "none"
                        : "by " + word(preemption.by()) + ", " + word(preemption.mode()));
        if (site.isSlurm()) {
            timers();
        }
        row(
                "Set aside",
                Formats.count(site.reservations().size()) + " reservations, "
                        + Formats.count(site.outages().size()) + " outages");
        site.unmodelled().forEach(setting -> row("Not modelled", setting));
        notes.forEach(note -> row("Note", note));
        return Tables.layOut(rows, 2);
    }

    private String queue(Partition queue) {
        List<String> facts = new ArrayList<>();
        facts.add(
                machine != null
                        ? Formats.count(machine.inventory()
                                        .select(queue.nodes())
                                        .cardinality()) + " nodes"
                        : queue.nodes().isAlways() ? "all nodes" : "nodes " + queue.nodes());
        facts.add("tier " + queue.tier());
        queue.most().forEach((resource, most) -> facts.add("at most " + Limits.spell(resource, most)));
        queue.least().forEach((resource, least) -> facts.add("at least " + Limits.spell(resource, least)));
        addIf(queue.name().equals(site.defaultQueue()), "the default", facts);
        addIf(queue.exclusive(), "whole nodes", facts);
        Sharing sharing = queue.sharing();
        addIf(sharing.jobsPerCore() > 1, sharing.jobsPerCore() + " jobs to a core", facts);
        addIf(sharing.cpusPerNode() > 0, "at most " + sharing.cpusPerNode() + " CPUs of a node", facts);
        addIf(sharing.byUser(), "one user to a node", facts);
        addIf(site.hardware().blocks().containsKey(queue.topology()), "in blocks", facts);
        addIf(!queue.qos().isEmpty(), "QOS " + queue.qos(), facts);
        addIf(!queue.up(), "down", facts);
        return queue.name() + ": " + String.join(", ", facts);
    }

    private String priority() {
        Priorities priorities = site.priorities();
        List<String> weights = new ArrayList<>();
        priorities
                .weights()
                .forEach((factor, weight) ->
                        weights.add((factor == Priorities.Factor.FAIR_SHARE && priorities.classic() ? "classic " : "")
                                + word(factor) + " " + Formats.count(Math.round(weight))));
        priorities.resources().forEach((resource, weight) -> weights.add(resource + " " + Formats.decimal(weight)));
        return weights.isEmpty()
                ? "order of submission"
                : String.join(", ", weights) + "; reckoned every " + Durations.format(priorities.period());
    }

    private static String qos(String name, Qos qos) {
        List<String> facts = new ArrayList<>(List.of("priority " + qos.priority()));
        qos.limits().all().forEach(limit -> facts.add(limit + (limit.scope() == Limits.Scope.TOTAL ? " in all" : "")));
        addIf(!qos.preempts().isEmpty(), "preempts " + String.join(" and ", qos.preempts()), facts);
        return name + ": " + String.join(", ", facts);
    }

    private void timers() {
        PassSettings passes = site.passes();
        BackfillSettings backfill = site.backfill();
        row(
                "Main pass",
                !passes.enabled()
                        ? "none"
                        : Formats.count(passes.depth()) + " jobs after an event"
                                + (passes.interval() == 0 ? "" : ", all every " + Durations.format(passes.interval())));
        row(
                "Backfill",
                backfill.interval() == 0
                        ? "none"
                        : Formats.count(backfill.depths().all()) + " jobs every "
                                + Durations.format(backfill.interval()) + ", " + Durations.format(backfill.window())
                                + " ahead");
    }

    private void row(String label, String text) {
        rows.add(List.of(label, text));
    }

    private static void addIf(boolean holds, String fact, List<String> facts) {
        if (holds) {
            facts.add(fact);
        }
    }

    private static String word(Enum<?> value) {
        return value.name().equals("QOS")
                ? "QOS"
                : value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
