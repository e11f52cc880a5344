package dev.allot.queue.terms;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Something that must happen to another job first.
 *
 * @param job the id of a job, or of a whole array or heterogeneous job; empty for {@link Kind#SINGLETON}
 * @param delay the seconds to wait after that
 */
public record Dependency(Kind kind, String job, long delay) {
    private static final Pattern TARGET = Pattern.compile("(.+?)(?:\\+(\\d{1,7}))?");

    public enum Kind {
        /** It has started. */
        AFTER,
        AFTERANY,
        AFTEROK,
        AFTERNOTOK,
        /** The task of that array which has this job's index has completed. */
        AFTERCORR,
        /** Every earlier job of the same user and name has ended. */
        SINGLETON;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns the id that the other array's task with this job's index would have. */
    public String counterpartOf(String id) {
        return job + id.substring(Math.max(0, id.lastIndexOf('_')));
    }

    /** Reads Slurm's form, such as {@code afterok:1:2,after:3+10}, with {@code ?} between alternatives. */
    public static List<Dependency> parse(String text) {
        if (text.contains(",") && text.contains("?")) {
            throw new InputException("dependencies are joined by ',' or by '?', not by both");
        }
        List<String> words = Stream.of(Kind.values()).map(Kind::word).toList();
        List<Dependency> all = new ArrayList<>();
        for (String clause : text.split("[,?]", -1)) {
            String[] fields =
                    (clause.matches("\\s*\\d+") ? "afterany:" + clause.strip() : clause.strip()).split(":", -1);
            int index = words.indexOf(fields[0].toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw new InputException(Suggestions.unknown("dependency", fields[0], words));
            }
            Kind kind = Kind.values()[index];
            if (kind == Kind.SINGLETON) {
                all.add(new Dependency(kind, "", 0));
            } else if (fields.length == 1) {
                all.add(on(kind, ""));
            } else {
                Stream.of(fields).skip(1).forEach(target -> all.add(on(kind, target)));
            }
        }
        return List.copyOf(all);
    }

    private static Dependency on(Kind kind, String target) {
        Matcher parts = TARGET.matcher(target);
        if (!parts.matches()) {
            throw new InputException("the dependency " + kind.word() + " needs a job, as in " + kind.word() + ":12");
        }
        return kind == Kind.AFTER && parts.group(2) != null
                ? new Dependency(kind, parts.group(1), 60 * Long.parseLong(parts.group(2)))
                : new Dependency(kind, target, 0);
    }

    public Dependency onJob(String other) {
        return new Dependency(kind, other, delay);
    }

    @Override
    public String toString() {
        return kind.word() + (job.isEmpty() ? "" : ":" + job) + (delay == 0 ? "" : "+" + delay / 60);
    }
}
