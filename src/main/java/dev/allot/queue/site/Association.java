package dev.allot.queue.site;

import dev.allot.site.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An account, or a user in one, with what it has used. */
final class Association {
    final String name;
    final boolean isUser;
    final Standing standing;
    final @Nullable Association parent;
    final Map<String, Association> users = new HashMap<>();

    /** Those among whom its share is divided. An account that takes its parent's shares has none. */
    final List<Association> sharers = new ArrayList<>();

    /** Its own, and the sum of its sharers'. */
    final long shares;

    double sharesBeneath;

    // These are FairShare's.
    double usage;
    double billNow;
    int jobsRunning;
    double level;
    double factor = 1;

    Association(String name, boolean isUser, Standing standing, @Nullable Association parent) {
        this.name = name;
        this.isUser = isUser;
        this.standing = standing;
        this.parent = parent;
        shares = standing.shares();
        Association above = parent;
        while (above != null && above.parent != null && above.takesParentsShares()) {
            above = above.parent;
        }
        if (above != null && (isUser || !takesParentsShares())) {
            above.sharers.add(this);
            above.sharesBeneath += (double) Math.max(0, shares);
        }
    }

    boolean takesParentsShares() {
        return shares == Standing.PARENTS_SHARES;
    }

    /** Returns itself and the accounts above it, the root last. */
    Stream<Association> upward() {
        return Stream.iterate(this, Objects::nonNull, at -> at.parent);
    }

    @Override
    public String toString() {
        return (isUser ? "user " : "account ") + name;
    }
}
