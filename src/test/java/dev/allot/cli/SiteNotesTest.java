package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing of a site that would change an answer is passed over in silence. */
class SiteNotesTest {
    @TempDir
    private Path site;

    private Path trace;

    @BeforeEach
    void writeSite() throws IOException {
        Files.writeString(site.resolve("slurm.conf"), """
                ClusterName=lab
                PriorityWeightAge=10
                NodeName=n[1-2] CPUs=4 RealMemory=8000
                PartitionName=p Nodes=ALL Default=YES
                """);
        Files.writeString(site.resolve("qos.txt"), "Name|Priority\nnormal|0\n");
        trace = Files.writeString(site.resolve("trace.txt"), """
                {"id": "a", "submit": 0, "run": 1000, "shape": "slot=2/node"}
                {"id": "b", "submit": 1, "run": 10, "shape": "slot=2/node"}
                """);
    }

    @Test
    void notesReachEveryReport(@TempDir Path other) throws IOException {
        Files.writeString(site.resolve("event.txt"), "NodeName|TimeStart\n");
        Files.writeString(
                site.resolve("events.txt"), "NodeName|Start|End|State\nn7|2025-01-01T00:00:00|Unknown|DOWN\n");
        String[] notes = {"folder: event.txt", "unknown nodes have no effect there: n7", "size has no weight"};
        String set = "PriorityFavorSmall=YES";
        Path page = other.resolve("page.html");

        assertThat(Ran.allot("site", site, "--set", set).out()).contains(notes);
        assertThat(Ran.allot("site", site, "--set", set, "--to", "yaml").err()).contains(notes);
        assertThat(Ran.allot("simulate", trace, "--site", site, "--set", set, "--json")
                        .out())
                .contains(notes);
        assertThat(Ran.allot("compare", trace, "--site", site, "--set", set, "--queue", "fcfs,easy", "--report", page)
                        .out())
                .contains(notes);
        assertThat(page).content().contains(notes);
    }

    @Test
    void theLogAndAllotsOwnOutputsAreNotMissed() throws IOException {
        Files.writeString(site.resolve("cgroup.conf"), "ConstrainCores=yes\n");
        Files.writeString(site.resolve("march.txt"), "JobID|Submit|Elapsed\n");
        Ran first = Ran.allot(
                "simulate",
                trace,
                "--site",
                site,
                "--jobs",
                site.resolve("jobs.csv"),
                "--csv",
                site.resolve("figures.csv"),
                "--report",
                site.resolve("page.html"));
        Files.writeString(site.resolve("summary.txt"), first.out());
        Ran.allot("compare", trace, "--site", site, "--queue", "fcfs,easy", "--json", "-o", site.resolve("study.json"));

        assertThat(Ran.allot("simulate", trace, "--site", site).out())
                .contains("Jobs ")
                .doesNotContain("not read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            easy  | bf_interval=60               | name=x                      | only the queue policy slurm follows it
            fcfs  | passes.depth=5               | name=x                      | only the queue policy slurm follows it
            slurm | bf_window=60                 | SchedulerType=sched/builtin | there is no backfill
            slurm | default_queue_depth=5        | sched_interval=-1           | there is no main pass
            slurm | PriorityWeightJobSize=5      | PriorityType=priority/basic | priority is the order of submission
            slurm | PriorityDecayHalfLife=1-0    | name=x                      | fair share has no weight
            slurm | PriorityWeightQOS=5          | name=x                      | no QOS has a priority
            slurm | qos.normal.limits.user.cpu=1 | name=x                      | limits are not enforced
            slurm | PreemptMode=CANCEL           | name=x                      | the site does not preempt
            slurm | bf_window=60                 | backfill.window=2h          | a later --set replaces it
            slurm | JobRequeue=0                 | name=x                      | the site does not preempt
            slurm | PreemptType=preempt/qos      | name=x                      | the mode of preemption is off
            slurm | TopologyPlugin=topology/tree | name=x                      | the site has no switches
            slurm | PriorityFlags=INCR_ONLY      | name=x                      | it is not modelled
            slurm | PriorityWeightAge=10         | name=x                      | the site is so already
            """)
    void namesASettingThatCanHaveNoEffect(String queue, String set, String beside, String reason) {
        assertThat(Ran.allot("simulate", trace, "--site", site, "--queue", queue, "--set", set, "--set", beside)
                        .out())
                .contains("--set " + set + " has no effect: " + reason);
    }

    @ParameterizedTest
    @CsvSource({"bf_interval=60", "PriorityWeightAge=0", "PriorityType=priority/basic", "queues.p.max.time=1m"})
    void isSilentOnOneThatCan(String set) {
        assertThat(Ran.allot("simulate", trace, "--site", site, "--set", set).out())
                .contains("Jobs ")
                .doesNotContain("no effect");
    }

    @Test
    void aChangedDefaultSaysHowLittleItDoes() {
        assertThat(Ran.allot("site", site, "--set", "DefMemPerCPU=9").out())
                .contains("--set DefMemPerCPU=9 has no effect on jobs whose log has a value");
    }

    @ParameterizedTest
    @CsvSource({
        "queues.p.exclusive=true, queues.p.exclusive=false",
        "SelectType=select/linear, SelectType=select/cons_tres"
    })
    void sharingNodesAgainSaysHowLittleItDoes(String whole, String shared) {
        assertThat(Ran.allot("site", site, "--set", whole, "--set", shared).out())
                .contains("--set " + shared + " has no effect on jobs whose log says what they held");
        assertThat(Ran.allot("site", site, "--set", whole).out()).doesNotContain("no effect");
    }

    @Test
    void aSweepNamesTheRowsThatASettingMisses() {
        assertThat(Ran.allot("compare", trace, "--site", site, "--set", "bf_interval=9", "--queue", "slurm,easy")
                        .out())
                .containsPattern("follows it \\(.*easy\\)");
    }

    @Test
    void withoutAMainPassOnlyBackfillStartsJobs(@TempDir Path other) throws IOException {
        Path jobs = other.resolve("jobs.csv");
        Ran.allot("simulate", trace, "--site", site, "--set", "sched_interval=-1", "--jobs", jobs);

        assertThat(Files.readAllLines(jobs).get(2)).startsWith("b,1,1020,");
    }
}
