package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.Traces;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that the log shows ran is replayed, whatever the site's files say of it today. */
class RanInTheLogTest {
    private static final String NODES =
            "slurm: true\nname: ours\nnodes: {n1: {cores: 8, features: [a]}, n2: {cores: 8}}\n";
    private static final String HEADER =
            "JobID|Submit|Elapsed|Timelimit|State|Partition|AllocTRES|Cluster|SubmitLine\n";

    private static List<Long> starts(Site asItIs, Site studied, String... rows) {
        Machine machine = Sites.machine(studied);
        String log = HEADER + String.join("\n", rows).replace("|T|", "|1700000000|");
        Trace trace = Traces.of(log, new TraceContext(null, true, machine::inventory, studied, asItIs, null));
        return Replays.starts(Replays.run(machine, trace, "easy"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "queues: {p: {max: {time: 1m}}}",
                "queues: {p: {max: {node: 1}}}",
                "queues: {p: {min: {node: 3}}}",
                "queues: {p: {up: false}}",
                "queues: {renamed: {}}",
                "qos: {normal: {limits: {job: {cpu: 4}}}}",
                "qos: {normal: {limits: {total: {cpu: 4}}}}",
                "qos: {normal: {limits: {user: {jobs: 0}}}}"
            })
    void noRuleKeepsItOut(String rule) {
        Site site = Sites.of(NODES + rule);

        assertThat(starts(site, site, "1|T|10:00|20:00|COMPLETED|p|cpu=8,node=2||sbatch -C a x"))
                .containsExactly(0L);
    }

    @Test
    void aBoundThatAStudySetsHoldsForTheOtherJobs() {
        Site asItIs = Sites.of(NODES + "queues: {p: {max: {time: 1h}}}");
        Site tighter = Sites.of(NODES + "queues: {p: {max: {time: 10m}}}");

        assertThat(starts(
                        asItIs,
                        tighter,
                        "1|T|01:00|2:00:00|COMPLETED|p|cpu=1,node=1||",
                        "2|T|01:00|20:00|COMPLETED|p|cpu=1,node=1||"))
                .containsExactly(0L, -1L);
    }

    @Test
    void aDependencyThatWasNeverMetHadBeenLifted() {
        Site site = Sites.of(NODES);

        assertThat(starts(
                        site,
                        site,
                        "1|T|01:00|20:00|FAILED||cpu=1,node=1||sbatch x",
                        "2|T|01:00|20:00|COMPLETED||cpu=1,node=1||sbatch -d afterok:1 x",
                        "3|T|01:00|20:00|COMPLETED||cpu=1,node=1||sbatch -d afternotok:1 x"))
                .containsExactly(0L, 0L, 60L);
    }

    @Test
    void jobsOfAnotherClusterAreLeftOut() {
        Site site = Sites.of(NODES);

        assertThat(starts(
                        site,
                        site,
                        "1|T|01:00|20:00|COMPLETED||cpu=16,node=2|theirs|",
                        "2|T|01:00|20:00|COMPLETED||cpu=16,node=2|ours|"))
                .containsExactly(0L);
    }

    @Test
    void partsThatAreOverALimitOnlyTogetherRun() {
        Replays.nodes(2)
                .rules("qos: {normal: {limits: {user: {cpu: 3}}}}")
                .lines(
                        "JobID|Submit|Elapsed|AllocTRES\n1+0|1700000000|01:00|cpu=2,node=1\n1+1|1700000000|01:00|cpu=2,node=1")
                .under("easy")
                .startsAt(0, 0);
    }

    @Test
    void aJobIsFreedOfAReservationThatCannotHoldIt() {
        Replays.nodes(3)
                .rules("reservations: [{name: r, nodes: n1, from: 0, to: 1d}]")
                .lines("JobID|Submit|Elapsed|Reservation|AllocTRES\n1|1700000000|01:00|r|cpu=8,node=2")
                .under("easy")
                .startsAt(0);
    }
}
