package dev.allot.site.slurm;

import dev.allot.notation.InputException;
import dev.allot.site.yaml.SiteDraft;
import java.util.List;
import java.util.Map;

/** Tells this cluster's rows from the others'. One accounting database serves several, whose nodes may share names. */
final class OwnCluster {
    private final SiteDraft draft;
    private final boolean isNamed;
    private String name;

    /** Takes the {@code ClusterName} in lower case; if it is empty, all the files must be of one cluster. */
    OwnCluster(String name, SiteDraft draft) {
        this.name = name;
        this.draft = draft;
        isNamed = !name.isEmpty();
    }

    List<Map<String, Setting>> rowsOf(List<Map<String, Setting>> rows) {
        return rows.stream()
                .filter(row -> SlurmRecords.first(row, "cluster").map(this::is).orElse(true))
                .toList();
    }

    /** Returns whether a row's cluster is this one, and notes it if not. */
    boolean is(Setting cluster) {
        name = name.isEmpty() ? cluster.word() : name;
        if (cluster.value().isEmpty() || cluster.word().equals(name)) {
            return true;
        }
        if (!isNamed) {
            throw cluster.error("is " + InputException.quote(cluster.value()) + " here and "
                    + InputException.quote(name) + " before; give the site's ClusterName, or export one cluster");
        }
        draft.note("what " + cluster.location().source().replaceFirst(".*/", "") + " says of the cluster "
                + cluster.word() + " is left out, since this one is " + name);
        return false;
    }
}
