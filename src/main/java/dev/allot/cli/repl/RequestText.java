package dev.allot.cli.repl;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a job's request was read from, apart from its duration. Part of a stored format.
 *
 * @param name a shape, or the name of a file
 * @param file the file's text; empty for a shape, and null if only the name is kept
 */
record RequestText(String name, @Nullable String file, List<String> requires) {
    static RequestText named(String name) {
        return new RequestText(name, null, List.of());
    }

    RequestText requiring(String query) {
        List<String> more = new ArrayList<>(requires);
        more.add(query);
        return new RequestText(name, file, more);
    }

    Optional<Jobspec> read(long duration) {
        if (file == null) {
            return Optional.empty();
        }
        Jobspec jobspec = file.isEmpty() ? Jobspec.ofShape(name) : Jobspec.parse(file, name);
        for (String query : requires) {
            jobspec = jobspec.requiring(Constraint.parse(query));
        }
        return Optional.of(jobspec.withDuration(duration));
    }

    // A record's own equals and hashCode take longer to link than a short script takes to run.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RequestText text
                && name.equals(text.name)
                && Objects.equals(file, text.file)
                && requires.equals(text.requires);
    }

    @Override
    public int hashCode() {
        return name.hashCode() + 31 * Objects.hashCode(file) + requires.hashCode();
    }
}
