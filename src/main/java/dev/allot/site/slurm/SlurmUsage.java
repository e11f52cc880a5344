package dev.allot.site.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.site.Limits;
import dev.allot.site.yaml.SiteDraft;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads what {@code sshare} prints: the usage of each association so far. */
final class SlurmUsage {
    private static final Pattern HEADER = Pattern.compile("(?im)^(?=.*\\bAccount\\b).*\\bRaw ?Usage\\b");
    private static final int HEAD_BYTES = 1024;

    private SlurmUsage() {}

    /** Returns whether a file is named for it, or begins like it. */
    static boolean isIn(Path file) {
        if (String.valueOf(file.getFileName()).matches("(?i)sshare(\\.(txt|csv|out))?")) {
            return true;
        }
        try (InputStream in = Inputs.open(file)) {
            return HEADER.matcher(new String(in.readNBytes(HEAD_BYTES), UTF_8)).find();
        } catch (IOException | InputException unreadable) {
            return false;
        }
    }

    /** Takes it after the accounts. Without those, it has their tree in its indents, and their shares. */
    static void read(Path file, OwnCluster cluster, SiteDraft draft) {
        List<String> lines = ConfFile.linesOf(file);
        Deque<Map.Entry<Integer, String>> above = new ArrayDeque<>();
        for (Map<String, Setting> row : cluster.rowsOf(SacctmgrTable.read(file, "RawUsage", "sshare -aP"))) {
            Setting usage = requireNonNull(row.get("rawusage"));
            Setting account =
                    SlurmRecords.first(row, "account").orElseThrow(() -> usage.error("has no Account beside it"));
            if (account.value().endsWith("+")) {
                throw account.error(InputException.quote(account.value()) + " is cut short; export with: sshare -aP");
            }
            String user = SlurmRecords.first(row, "user").map(Setting::value).orElse("");
            String queue =
                    SlurmRecords.first(row, "partition").map(Setting::value).orElse("");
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
