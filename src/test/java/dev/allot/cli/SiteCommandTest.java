package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteCommandTest {
    @Test
    void summarisesTheExample() {
        assertThat(Ran.allot("site", "sites/example").out())
                .contains("Queue       owners: 3 nodes, tier 1, at most time=5m")
                .contains("express: priority 100, jobs=2 for each user");
    }

    @Test
    void aConvertedSiteGivesTheSameSchedule(@TempDir Path folder) {
        String converted = folder.resolve("site.yaml").toString();
        Ran.allot("site", "sites/example", "--to", "yaml", "-o", converted);
        String replay = Ran.allot("simulate", "sites/example/jobs.txt", "--site", "sites/example")
                .out();

        assertThat(replay)
                .contains("match slurm, queue slurm")
                .contains("Unused in the log  ReqMem, Priority, NodeList");
        assertThat(Ran.allot("simulate", "sites/example/jobs.txt", "--site", converted)
                        .out())
                .isEqualTo(replay);
        assertThat(Ran.allot(
                                "simulate",
                                "sites/example/jobs.txt",
                                "--site",
                                converted,
                                "--set",
                                "SchedulerType=sched/builtin")
                        .out())
                .contains("Jobs ")
                .isNotEqualTo(replay);
    }
}
