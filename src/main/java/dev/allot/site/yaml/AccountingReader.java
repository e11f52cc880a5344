package dev.allot.site.yaml;

import static java.util.Objects.requireNonNull;

import dev.allot.inventory.Gres;
import dev.allot.io.Document;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.site.Account;
import dev.allot.site.Eviction;
import dev.allot.site.Limits;
import dev.allot.site.Limits.Limit;
import dev.allot.site.Limits.Measure;
import dev.allot.site.Limits.Scope;
import dev.allot.site.Qos;
import dev.allot.site.Site;
import dev.allot.site.Standing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the accounts, qualities of service and limits of a site file. */
final class AccountingReader {
    private static final int MOST_LEVELS = 100;

    private AccountingReader() {}

    static Qos qos(Section qos, Set<String> names) {
        Qos usual = Qos.PLAIN;
        return new Qos(
                qos.number("priority", usual.priority()),
                qos.value("usage_factor", usual.usageFactor(), Section::weight),
                qos.section("limits", limits -> limits(limits, true)),
                qos.names("preempts", "QOS", names),
                eviction(qos, usual.eviction()),
                qos.names("lifts", "bound", List.of("time", "max_nodes", "min_nodes")),
                qos.flag("over_queue", usual.overQueue()),
                qos.flag("reserves", usual.reserves()));
    }

    static Eviction eviction(Section owner, Eviction usual) {
        return new Eviction(owner.choice("preempt_mode", usual.mode()), owner.seconds("grace", usual.grace()));
    }

    static Map<String, Account> accounts(Section top) {
        Map<String, Document> entries = top.named("accounts", (name, value) -> value);
        Map<String, Account> accounts = new LinkedHashMap<>(Site.NONE.accounts());
        Set<String> names = new LinkedHashSet<>(accounts.keySet());
        names.addAll(entries.keySet());
        entries.forEach((name, value) -> accounts.put(name, Section.read(value, entry -> account(name, entry, names))));
        entries.forEach((name, value) -> {
            String above = name;
            for (int level = 0; !above.isEmpty(); level++) {
                if (level == MOST_LEVELS) {
                    throw value.error("the account " + InputException.quote(name)
                            + " is its own ancestor, or has more than " + MOST_LEVELS);
                }
                above = requireNonNull(accounts.get(above)).parent();
            }
        });
        return Collections.unmodifiableMap(accounts);
    }

    private static Account account(String name, Section account, Set<String> names) {
        String parent = name.equals(Account.ROOT)
                ? ""
                : account.value("parent", Account.ROOT, value -> Section.among(value, "account", names));
        return new Account(
                parent,
                standing(account, false, Map.of()),
                account.named("users", (user, value) -> Section.read(value, AccountingReader::user)));
    }

    private static Standing user(Section user) {
        return standing(
                user,
                user.flag("default", false),
                user.named("queues", (queue, value) -> Section.read(value, entry -> standing(entry, false, Map.of()))));
    }

    private static Standing standing(Section entry, boolean isDefault, Map<String, Standing> queues) {
        return new Standing(
                entry.value(
                        "shares",
                        Standing.DEFAULT.shares(),
                        value -> value.asText().equals("parent") ? Standing.PARENTS_SHARES : Section.number(value)),
                entry.number("priority", 0),
                entry.text("default_qos", ""),
                isDefault,
                entry.section("limits", limits -> limits(limits, false)),
                entry.value("usage", 0.0, Section::weight),
                amounts(entry, "minutes_used", Limits.JOBS),
                queues,
                !queues.isEmpty()
                        && Stream.of("shares", "priority", "default_qos", "limits")
                                .allMatch(key -> entry.get(key) == null));
    }

    private static Limits limits(Section limits, boolean byAccount) {
        List<Limit> all = new ArrayList<>(limits(limits, Measure.AMOUNT, byAccount));
        all.addAll(limits.section("minutes", minutes -> limits(minutes, Measure.MINUTES, byAccount)));
        all.addAll(limits.section("running_minutes", minutes -> limits(minutes, Measure.RUNNING_MINUTES, byAccount)));
        return new Limits(List.copyOf(all));
    }

    private static List<Limit> limits(Section limits, Measure measure, boolean byAccount) {
        List<Limit> all = new ArrayList<>();
        for (Scope scope : Scope.values()) {
            String[] more =
                    scope == Scope.JOB ? new String[] {Limits.TIME} : new String[] {Limits.JOBS, Limits.SUBMITTED};
            if ((scope != Scope.ACCOUNT || byAccount) && (scope != Scope.JOB || measure != Measure.RUNNING_MINUTES)) {
                amounts(
                                limits,
                                scope.name().toLowerCase(Locale.ROOT),
                                measure == Measure.AMOUNT ? more : new String[] {Limits.JOBS})
                        .forEach((resource, most) -> all.add(new Limit(scope, measure, resource, most)));
            }
        }
        return all;
    }

    /** Reads an amount for each of some resources that jobs hold, and perhaps for some {@code more}. */
    static Map<String, Long> amounts(Section owner, String key, String... more) {
        return owner.named(key, (resource, value) -> {
            if (!List.of(more).contains(resource)) {
                requireHeld(resource, value, List.of(more));
            }
            return switch (resource) {
                case Limits.TIME -> value.as(Durations::parse);
                case Limits.MEMORY -> Section.mebibytes(value);
                default -> Section.number(value);
            };
        });
    }

    static Map<String, Double> weights(Section owner, String key) {
        return owner.named(key, (resource, value) -> {
            requireHeld(resource, value, List.of());
            return Section.signedWeight(value);
        });
    }

    private static void requireHeld(String resource, Document value, List<String> others) {
        if (!Limits.isHeld(resource)) {
            List<String> known = new ArrayList<>(others);
            known.addAll(Limits.HELD);
            known.addAll(List.of(Gres.OTHER + "NAME", Gres.LICENCE + "NAME"));
            throw new InputException(value.keyLocation(), Suggestions.unknown("resource", resource, known));
        }
    }
}
