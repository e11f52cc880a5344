package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.InputException;
import dev.allot.site.Limits;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what {@code sshare} prints: the usage of each association so far. */
final class SlurmUsage {
    private static final Pattern HEADER = Pattern.compile("(?im)^(?!.*sshare)(?=.*\\bAccount\\b).*\\bRaw ?Usage\\b");
    private static final Pattern DASHES = Pattern.compile("-+");
    private static final String EXPORT = "sshare -aP -o Account,User,Partition,RawShares,RawUsage,GrpTRESRaw";

    private SlurmUsage() {}

    /** Returns whether a file is named for it, or begins like it. */
    static boolean opens(Path file, String head) {
        return String.valueOf(file.getFileName()).matches("(?i)sshare(\\.(txt|csv|out))?")
                || HEADER.matcher(head).find();
    }

    /** Without {@code -P}, a rule beneath the header shows the columns. */
    private static List<String> withBars(List<String> lines) {
        String rule = lines.stream()
                .filter(line -> line.matches("-+( +-+)+ *"))
                .findFirst()
                .orElse(null);
        List<MatchResult> columns =
                rule == null ? List.of() : DASHES.matcher(rule).results().toList();
        return rule == null
                ? lines
                : lines.stream()
                        .map(line -> line.equals(rule)
                                ? ""
                                : columns.stream()
                                        .map(column -> line.substring(
                                                Math.min(line.length(), column.start()),
                                                Math.min(line.length(), column.end())))
                                        .collect(Collectors.joining("|")))
                        .toList();
    }

    /** Takes it after the accounts. Without those, it has their tree in its indents, and their shares. */
    static void read(Path file, OwnCluster cluster, SiteDraft draft) {
        List<String> lines = withBars(ConfFile.linesOf(file));
        Set<List<String>> seen = new HashSet<>();
        Deque<Map.Entry<Integer, String>> above = new ArrayDeque<>();
        for (Map<String, Setting> row : cluster.rowsOf(SacctmgrTable.read(file, lines, "RawUsage", EXPORT))) {
            Setting usage = requireNonNull(row.get("rawusage"));
            Setting account =
                    SlurmRecords.first(row, "account").orElseThrow(() -> usage.error("has no Account beside it"));
            for (String column : List.of("account", "user", "partition", "rawusage", "grptresraw")) {
                Setting cell = row.get(column);
                if (cell != null && cell.value().endsWith("+")) {
                    throw cell.error(InputException.quote(cell.value()) + " is cut short; export with: " + EXPORT);
                }
            }
            String user = SlurmRecords.first(row, "user").map(Setting::value).orElse("");
            String queue =
                    SlurmRecords.first(row, "partition").map(Setting::value).orElse("");
            if (!seen.add(List.of(account.word(), user, queue))) {
                throw account.error(InputException.quote(account.value()) + " has a second row"
                        + (user.isEmpty() ? "" : " for " + user) + "; export once, with: " + EXPORT);
            }
            Target entry = Target.top(draft).in("accounts", account.word());
            if (user.isEmpty()) {
                String line = lines.get(usage.location().line() - 1).replace("\"", "");
                int depth = line.length() - line.stripLeading().length();
                while (!above.isEmpty() && above.element().getKey() >= depth) {
                    above.pop();
                }
                if (!draft.has(entry.path()) && above.size() > 1) {
                    entry.put("parent", above.element().getValue(), account);
                }
                above.push(Map.entry(depth, account.word()));
            }
            Set<String> ownQueues = draft.keys(entry.in("users", user, "queues").path());
            if (!row.containsKey("partition")
                    && ownQueues.size() == 1
                    && !entry.in("users", user).has("shares")) {
                queue = ownQueues.iterator().next();
            }
            entry = user.isEmpty()
                    ? entry
                    : queue.isEmpty() ? entry.in("users", user) : entry.in("users", user, "queues", queue);
            write(row, usage, entry, !draft.hasSource(file.resolveSibling("accounts.cfg")));
        }
    }

    private static void write(Map<String, Setting> row, Setting usage, Target entry, boolean withShares) {
        Setting shares = row.get("rawshares");
        if (withShares && shares != null && !shares.isNothing()) {
            entry.put("shares", shares.word().equals("parent") ? "parent" : shares.count(), shares);
        }
        if (entry.draft().has(entry.path()) || !usage.isIdle()) {
            entry.put("usage", usage.limit(), usage);
        }
        Setting minutes = row.get("grptresraw");
        if (minutes != null && entry.has("limits.minutes.total")) {
            minutes.as(SlurmValues::resources).forEach((resource, amount) -> {
                if (Limits.isHeld(resource)) {
                    entry.draft()
                            .put(
                                    entry.in("minutes_used", resource).path(),
                                    minutes.with(minutes.name(), amount).limit(),
                                    minutes.location());
                }
            });
        } else if (entry.has("limits.minutes.total")) {
            entry.draft().note("sshare's output has no GrpTRESRaw, so the limits on minutes start from none used");
        }
    }
}
