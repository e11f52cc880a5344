package dev.allot.site.slurm;

import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code scontrol show} prints of the configuration, nodes, partitions, topology, licences and reservations. */
public final class ScontrolReport {
    /** How a file of it begins. A {@code .conf} file has no such keys beside these. */
    private static final Pattern OPENING =
            Pattern.compile("(?m)^(Configuration data as of|NodeName=\\S+ (Arch|CoresPerSocket)=\\S+.*\\s+CPUAlloc="
                    + "|PartitionName=\\S+\\s+AllowGroups=\\S+ .*\\s+AllocNodes=|SwitchName=\\S+ Level=|ReservationName="
                    + "|BlockName=\\S+ BlockIndex=|LicenseName=)");

    private static final Pattern CONFIG_LINE = Pattern.compile("(\\w[\\w\\[\\]]*) += ?(.*)");
    private static final Pattern FREE_TEXT = Pattern.compile("\\s*(Reason|Comment|Extra|OS)=.*");

    private ScontrolReport() {}

    /** Returns whether a text that begins so is a report. */
    public static boolean opens(String head) {
        return OPENING.matcher(ConfFile.plain(head)).find();
    }

    static void read(Path file, SlurmRecords records) {
        List<String> lines = ConfFile.linesOf(file);
        Map<String, Setting> record = new LinkedHashMap<>();
        // The sections on plugins follow the one that matters.
        boolean inPlugins = false;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            Location location = new Location(file.toString(), number, 0);
            Matcher config = CONFIG_LINE.matcher(line);
            inPlugins =
                    line.strip().endsWith("Configuration:") || (inPlugins && !line.startsWith("Configuration data"));
            if (config.matches() && !inPlugins) {
                records.add(List.of(new Setting(config.group(1), config.group(2).strip(), location)));
            } else if (!config.matches() && !FREE_TEXT.matcher(line).matches()) {
                if (SlurmRecords.opensRecord(line.split("=", 2)[0].toLowerCase(Locale.ROOT))) {
                    flush(record, records);
                }
                addPairs(line, location, record);
            }
        }
        flush(record, records);
    }

    private static void addPairs(String line, Location location, Map<String, Setting> record) {
        for (String word : line.strip().split("\\s+", -1)) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2) {
                Setting setting = new Setting(pair[0], pair[1], location);
                record.putIfAbsent(setting.key(), setting);
            }
        }
    }

    private static void flush(Map<String, Setting> record, SlurmRecords records) {
        if (!record.isEmpty()) {
            records.add(List.copyOf(record.values()));
            record.clear();
        }
    }
}
