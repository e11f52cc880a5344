package dev.allot.site.slurm;

import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import dev.allot.site.Account;
import dev.allot.site.Limits;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates what {@code sacctmgr} holds: the tree of accounts, and the qualities of service. */
final class SlurmAccounting {
    private static final Pattern HEAD = Pattern.compile("(\\w+)\\s*-\\s*(?:'([^']*)'|\"([^\"]*)\"|([^:]*))");

    /** A value's own colons are in quotes, in a time, or before the type of a device. Quotes are not escaped. */
    private static final Pattern OPTION = Pattern.compile(":\\s*(\\w+)\\s*[-+]?=\\s*(?:'(.*?)'(?=\\s*(?::|$))"
            + "|\"([^\"]*)\"|((?:gres/\\w++:|\\d:(?=\\d)|[^:])*+))\\s*");

    private static final Pattern HARMLESS = Pattern.compile(
            "name|id|descr.*|organization|adminlevel|coordinator|comment|qos|qoslevel|(default)?wckeys?|classification|cluster");

    /** The names from before there were lists of resources, such as {@code GrpCPUs}. */
    private static final Pattern OF_ONE_RESOURCE =
            Pattern.compile("(grp|max)(cpus?|nodes|mem|memory)(|mins|runmins)(|pu|pa)");

    /** How a dump spells {@code Fairshare=parent}. */
    private static final String PARENT_AS_NUMBER = "2147483647";

    private SlurmAccounting() {}

    /** Reads the file that {@code sacctmgr dump} writes. */
    static void dump(Path file, OwnCluster cluster, SiteDraft draft) {
        List<String> lines = ConfFile.linesOf(file);
        String parent = Account.ROOT;
        boolean isOurs = true;
        Target top = Target.top(draft);
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip().replaceFirst(":$", "");
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            List<Setting> settings = split(line, new Location(file.toString(), number, 0));
            Setting head = settings.remove(0);
            if (head.key().equals("cluster")) {
                isOurs = cluster.is(head);
                parent = Account.ROOT;
            }
            // All the clusters share the qualities of service.
            if (!isOurs && !head.key().equals("qos")) {
                continue;
            }
            String name = head.key().equals("user") ? head.value() : head.word();
            switch (head.key()) {
                case "parent" -> parent = knownAccount(head, draft);
                case "cluster" ->
                    association(settings, top.in("accounts", Account.ROOT).about("account root"), head, "");
                case "account" -> {
                    Target account = top.in("accounts", name).about("account " + name);
                    association(settings, account, head, "");
                    account.put("parent", parent.equals(Account.ROOT) ? null : parent, head);
                }
                case "user" ->
                    association(
                            settings, top.in("accounts", parent, "users", name).about("user " + name), head, parent);
                case "qos" -> qos(head, settings, draft);
                default ->
                    throw new InputException(
                            head.location(),
                            Suggestions.unknown(
                                    "kind of line",
                                    head.name(),
                                    List.of("Cluster", "Parent", "Account", "User", "QOS")));
            }
        }
    }

    /** Where usage is reset by the calendar, which is not modelled, a limit on it would shut jobs out for good. */
    static void leaveOutUsedMinutes(SiteDraft draft, Location location) {
        Stream.of("accounts", "qos")
                .forEach(key -> leaveOutUsedMinutes(Target.top(draft).in(key), location));
    }

    private static void leaveOutUsedMinutes(Target entry, Location location) {
        SiteDraft draft = entry.draft();
        if (entry.has("limits.minutes.total")) {
            draft.put(entry.in("limits", "minutes", "total").path(), null, location);
            draft.unmodelled("GrpTRESMins and GrpWall", "beside PriorityUsageResetPeriod", location);
        }
        List.copyOf(draft.keys(entry.path())).forEach(key -> leaveOutUsedMinutes(entry.in(key), location));
    }

    private static String knownAccount(Setting parent, SiteDraft draft) {
        if (!parent.word().equals(Account.ROOT) && !draft.has(List.of("accounts", parent.word()))) {
            throw parent.error(InputException.quote(parent.value()) + " is no account of an earlier line");
        }
        return parent.word();
    }

    private static List<Setting> split(String line, Location location) {
        List<Setting> settings = new ArrayList<>();
        for (int at = 0; at < line.length(); ) {
            Matcher part = (at == 0 ? HEAD : OPTION).matcher(line).region(at, line.length());
            if (!part.lookingAt()) {
                throw new InputException(
                        location,
                        "expected " + (at == 0 ? "a line such as Account - 'name'" : ":Key=value") + ", not "
                                + InputException.quote(line.substring(at)));
            }
            String quoted = part.group(2) != null ? part.group(2) : part.group(3);
            settings.add(new Setting(
                    part.group(1), requireNonNullElse(quoted, part.group(4)).strip(), location));
            at = part.end();
        }
        return settings;
    }

    /** {@code account} is the one that a user is in, and empty for an account itself. */
    private static void association(List<Setting> settings, Target owner, Setting head, String account) {
        Target entry = settings.stream()
                .filter(setting -> setting.key().equals("partition") && !setting.isNothing())
                .map(partition -> owner.in("queues", partition.value())
                        .about(owner.subject() + "in partition " + partition.value()))
                .findFirst()
                .orElse(owner)
                .made(head.location());
        if (entry.equals(owner) && owner.has("queues")) {
            owner.put("shares", 1, head);
        }
        for (Setting setting : settings) {
            switch (setting.key()) {
                case "fairshare", "share", "shares" ->
                    entry.put(
                            "shares",
                            List.of("parent", PARENT_AS_NUMBER).contains(setting.word()) ? "parent" : setting.count(),
                            setting);
                case "priority" -> entry.put("priority", setting.limit(), setting);
                case "defaultqos" -> entry.put("default_qos", setting.isNothing() ? null : setting.word(), setting);
                case "defaultaccount" -> owner.flag("default", setting.word().equals(account), setting);
                case "partition" -> {}
                default -> limit(setting, entry);
            }
        }
    }

    static void qos(Setting name, Collection<Setting> settings, SiteDraft draft) {
        Target qos = Target.top(draft)
                .in("qos", name.word())
                .about("QOS " + name.word())
                .made(name.location());
        // Its amounts are then percentages.
        boolean isRelative = settings.stream()
                .anyMatch(setting ->
                        setting.key().equals("flags") && setting.words().contains("relative"));
        for (Setting setting : settings) {
            switch (setting.key()) {
                case "priority" -> qos.put("priority", setting.limit(), setting);
                case "usagefactor" -> {
                    double factor = setting.isNothing() ? 1 : setting.as(text -> SlurmValues.weight(text, false));
                    qos.put("usage_factor", factor == 1 ? null : factor, setting);
                }
                case "preempt" -> qos.put("preempts", setting.isNothing() ? null : setting.words(), setting);
                // For a QOS, off means the cluster's mode.
                case "preemptmode" -> qos.preemptMode("preempt_mode", setting, null);
                case "gracetime" ->
                    qos.put(
                            "grace",
                            setting.isIdle()
                                    ? null
                                    : setting.value().contains(":") ? setting.time() : setting.seconds(),
                            setting);
                case "flags" -> flags(setting, qos);
                default -> {
                    if (isRelative && setting.key().contains("tres")) {
                        unmodelledLimit(setting, qos);
                    } else {
                        limit(setting, qos);
                    }
                }
            }
        }
    }

    private static void flags(Setting setting, Target qos) {
        List<String> words = new ArrayList<>(setting.words());
        List<String> lifts = new ArrayList<>();
        for (String bound : List.of("time", "max_nodes", "min_nodes")) {
            if (words.remove("partition" + bound.replace("time", "timelimit").replace("_", ""))) {
                lifts.add(bound);
            }
        }
        qos.put("lifts", lifts.isEmpty() ? null : lifts, setting);
        qos.flag("over_queue", words.remove("overpartqos"), setting);
        qos.put("reserves", words.remove("noreserve") ? false : null, setting);
        words.removeAll(List.of("denyonlimit", "partqos"));
        qos.unmodelled(setting, words);
    }

    private static void limit(Setting setting, Target owner) {
        String key = setting.key()
                .replace("peruser", "pu")
                .replaceFirst("peracc(oun)?t", "pa")
                .replaceFirst("perjob|pj$", "");
        Matcher single = OF_ONE_RESOURCE.matcher(key);
        if (single.matches()) {
            String resource = single.group(2).replaceFirst("ory|s$", "");
            String list = setting.isNothing() ? "" : resource + "=" + setting.value();
            limit(setting.with(single.group(1) + "TRES" + single.group(3) + single.group(4), list), owner);
            return;
        }
        switch (key) {
            case "grpjobs" -> owner.put("limits.total.jobs", setting.count(), setting);
            case "maxjobs", "maxjobspu" -> owner.put("limits.user.jobs", setting.count(), setting);
            case "maxjobspa" -> owner.put("limits.account.jobs", setting.count(), setting);
            case "maxwall", "maxwallduration" -> owner.put("limits.job.time", setting.minutes(), setting);
            case "grptres" -> owner.resources("limits.total", setting, SlurmAccounting::amount);
            case "maxtrespu" -> owner.resources("limits.user", setting, SlurmAccounting::amount);
            case "maxtrespa" -> owner.resources("limits.account", setting, SlurmAccounting::amount);
            case "maxtres" -> owner.resources("limits.job", setting, SlurmAccounting::amount);
            case "grpsubmit", "grpsubmitjobs" -> owner.put("limits.total.submitted", setting.count(), setting);
            case "maxsubmit", "maxsubmitjobs", "maxsubmitpu", "maxsubmitjobspu" ->
                owner.put("limits.user.submitted", setting.count(), setting);
            case "maxsubmitpa", "maxsubmitjobspa" -> owner.put("limits.account.submitted", setting.count(), setting);
            case "grpwall" ->
                owner.put(
                        "limits.minutes.total.jobs",
                        setting.isNothing() ? null : setting.as(SlurmValues::seconds) / 60,
                        setting);
            case "grptresmins" -> owner.resources("limits.minutes.total", setting, SlurmAccounting::amount);
            case "maxtresmins" -> owner.resources("limits.minutes.job", setting, SlurmAccounting::amount);
            case "grptresrunmins" -> owner.resources("limits.running_minutes.total", setting, SlurmAccounting::amount);
            case "maxtresrunmins", "maxtresrunminspu" ->
                owner.resources("limits.running_minutes.user", setting, SlurmAccounting::amount);
            case "maxtresrunminspa" ->
                owner.resources("limits.running_minutes.account", setting, SlurmAccounting::amount);
            default -> unmodelledLimit(setting, owner);
        }
    }

    private static void unmodelledLimit(Setting setting, Target owner) {
        // A limit of 0 is not off: it shuts its owner out.
        if (setting.key().matches("(max|grp).*") && !setting.isNothing()) {
            owner.unmodelled(setting, List.of(setting.value()));
        } else if (!HARMLESS.matcher(setting.key()).matches()) {
            owner.unmodelled(setting);
        }
    }

    private static @Nullable Object amount(String resource, Setting amount) {
        return resource.equals(Limits.MEMORY) && !amount.isNothing()
                ? amount.as(SlurmValues::mebibytes)
                : amount.count();
    }
}
