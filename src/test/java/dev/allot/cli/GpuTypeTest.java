package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A type of GPU in a site's limits and priorities. */
class GpuTypeTest {
    private static final String MACHINE = """
            AccountingStorageEnforce=limits
            NodeName=a CPUs=4 Gres=gpu:A100:2
            NodeName=v CPUs=4 Gres=gpu:V100:8
            PartitionName=p Nodes=ALL Default=YES
            """;

    @TempDir
    private Path site;

    /** Submits jobs that ask for these resources, ten seconds apart. Returns the rows of the jobs file. */
    private List<String> replay(String conf, String... jobs) throws IOException {
        Files.writeString(site.resolve("slurm.conf"), MACHINE + conf);
        StringBuilder log = new StringBuilder("JobID|QOS|Submit|Elapsed|Timelimit|ReqTRES|AllocTRES\n");
        for (int id = 1; id <= jobs.length; id++) {
            log.append("%d|q|2025-01-01T00:00:%d0|00:10:00|00:10:00|%s|%3$s\n".formatted(id, id, jobs[id - 1]));
        }
        Path out = site.resolve("jobs.csv");
        Ran ran = Ran.allot("simulate", Files.writeString(site.resolve("log"), log), "--site", site, "--jobs", out);
        assertThat(ran.err()).isEmpty();
        return Files.readAllLines(out);
    }

    private static int startOf(List<String> rows, int id) {
        return Integer.parseInt(rows.get(id).split(",", -1)[2]);
    }

    @Test
    void accountingSpellsItInLowerCase() throws IOException {
        Files.writeString(site.resolve("qos.txt"), "Name|GrpTRES\nq|gres/gpu:v100=1\n");
        String job = "cpu=1,node=1,gres/gpu=1,gres/gpu:v100=1";
        List<String> rows = replay("", job, job);

        assertThat(rows.get(1)).contains(",v,");
        assertThat(startOf(rows, 2)).isGreaterThanOrEqualTo(600);
    }

    @Test
    void itsShareIsOfThatTypeAlone() throws IOException {
        // Half of the A100s at 1000 outweighs all the CPUs at 400; a tenth of all GPUs would not.
        List<String> rows = replay(
                "PriorityWeightTRES=GRES/gpu:a100=1000,CPU=400",
                "cpu=8,node=2",
                "cpu=8,node=2",
                "cpu=1,node=1,gres/gpu=1,gres/gpu:a100=1");

        assertThat(startOf(rows, 3)).isLessThan(startOf(rows, 2));
    }
}
