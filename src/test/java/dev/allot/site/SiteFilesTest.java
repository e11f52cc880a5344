package dev.allot.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.inventory.Inventory;
import dev.allot.io.Inputs;
import dev.allot.io.YamlWriter;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.load.LoadedSite;
import dev.allot.site.slurm.SlurmValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteFilesTest {
    private static final String CONF = """
            # a comment
            clustername=Lab
            Include /etc/slurm/nodes.conf
            PriorityWeightAge = 100  # the rest is a comment
            SchedulerParameters=bf_interval=10,bf_window=120,\\
            bf_continue,pack_serial_at_end
            AccountingStorageEnforce=safe
            Licenses=x:2
            NodeSet=fast Feature=ib
            PartitionName=DEFAULT MaxTime=1-12
            PartitionName=a Nodes=fast,g1 Default=YES TRESBillingWeights="CPU=1.0,Mem=0.5G"
            PartitionName=b Nodes=ALL PriorityTier=3 OverSubscribe=FORCE:4
            """;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeSite() throws IOException {
        write("slurm.conf", CONF);
        write("nodes.conf", """
                NodeName=DEFAULT Sockets=2 CoresPerSocket=4 RealMemory=8000
                NodeName=n[9-10] ThreadsPerCore=2 Features=ib Weight=5
                NodeName=g1 Gres=gpu:2
                """);
        write("gres.conf", "NodeName=g1 Name=gpu Type=a100 File=/dev/nvidia[0-1]\n");
        write("topology.conf", "SwitchName=s1 Nodes=n[9-10]\nSwitchName=s2 Nodes=g1\nSwitchName=top Switches=s[1-2]\n");
        write("accounts.cfg", """
                Cluster - 'lab':Fairshare=1
                Parent - 'root'
                Account - 'sci':Description='a: b':Fairshare=parent:GrpTRES=cpu=8,gres/gpu:tesla=2:MaxSubmitJobs=9
                Parent - 'sci'
                User - 'ana':DefaultAccount='sci':MaxJobs=3
                """);
        write("qos.txt", "Name|Priority|MaxWall|MaxTRESPU\nnormal|5|01:00:00|mem=2G\n");
        write(
                "events.txt",
                "NodeName|TimeStart|TimeEnd|State|Reason\n|2025-01-01T00:00:00|Unknown||x\ng1|2025-01-02T00:00:00|Unknown|DOWN*|a|b\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            accounts.cfg;     User - 'u':Partition='b':MaxJobsAccrue=1;             user u in partition b MaxJobsAccrue=1
            accounts.cfg;     Account - 'x':Description='o'brien's':MaxJobsAccrue=0; account x MaxJobsAccrue=0
            topology.yaml;    [{topology: t, ring: {rings: []}}];                   topology t=ring
            reservations.txt; ReservationName=r Nodes=(null) Licenses=x:1;          reservation r Nodes=none
            """)
    void namesWhatItLeavesOut(String file, String text, String expected) throws IOException {
        write(file, text.replace("\\n", "\n"));
        Site site = read(folder);

        assertThat(site.unmodelled()).contains(expected);
        assertThat(site.reservations()).isEmpty();
    }

    @Test
    void aHostsNameMayHaveSeveralBrackets() {
        assertThat(SlurmValues.hosts("a[1,3],r[1,2]c[0-1]n[01-02]x,b"))
                .containsExactly(
                        "a1",
                        "a3",
                        "r1c0n01x",
                        "r1c0n02x",
                        "r1c1n01x",
                        "r1c1n02x",
                        "r2c0n01x",
                        "r2c0n02x",
                        "r2c1n01x",
                        "r2c1n02x",
                        "b");
        assertThat(SlurmValues.hosts("n[01,5]")).containsExactly("n01", "n5");
        assertThatThrownBy(() -> SlurmValues.hosts("r[1-999999999]n[1-2]")).hasMessageContaining("shorter");
    }

    @Test
    void aNodeThatSleepsIsNotOut() throws IOException {
        write("events.txt", "NodeName|TimeStart|TimeEnd|State\ng1|2025-01-02T00:00:00|Unknown|IDLE+CLOUD+POWERED_DOWN");

        assertThat(read(folder).outages()).isEmpty();
    }

    @Test
    void theNameSaysWhatWasSet() {
        assertThat(read(folder, "bf_interval=60").name()).isEqualTo("Lab with bf_interval=60");
    }

    @Test
    void refusesTomlWithoutRules() throws IOException {
        write("empty.toml", "");
        assertThatThrownBy(() -> read(folder.resolve("empty.toml")))
                .hasMessageContaining("no table [queues] or [policy]");
    }

    private static Site read(Path path, String... overrides) {
        return new LoadedSite(path, List.of(overrides)).site();
    }

    @Test
    void readsSlurmsOwnFiles() {
        Site site = read(folder);
        Inventory nodes = Sites.machine(site).inventory();

        assertThat(nodes.builds())
                .containsExactly(
                        new Inventory.Build(0, 8, 1, 8000, Map.of("gpu", 2L, "gpu:a100", 2L), 1, 4),
                        new Inventory.Build(1, 8, 2, 8000, Map.of(), 5, 4));
        assertThat(nodes.graph().find("/cluster0/s1/n10")).hasSize(1);
        assertThat(site.queue("").nodes()).hasToString("host:g1,n[9-10]");
        assertThat(site.queue("b").most()).isEqualTo(Map.of("time", 129_600L));
        assertThat(site.queue("a").billing()).isEqualTo(Map.of("cpu", 1.0, "memory", 0.5 / 1024));
        assertThat(List.of(site.backfill().interval(), site.backfill().window()))
                .containsExactly(10L, 7200L);
        assertThat(site.accounts().get("sci").standing().limits().amounts(Limits.Scope.TOTAL))
                .isEqualTo(Map.of("cpu", 8L, "gpu:tesla", 2L));
        assertThat(site.qos("normal").limits())
                .hasToString("Limits[all=[memory=2048MiB for each user, time=1h for each job]]");
        assertThat(site.outages()).extracting(Closure::to).containsExactly(Closure.OPEN_ENDED);
        assertThat(site.unmodelled()).containsExactly("SchedulerParameters=pack_serial_at_end");
    }

    @Test
    void aConvertedSiteIsTheSameSite() throws IOException {
        write("converted.yaml", YamlWriter.writeCompactly(new LoadedSite(folder, List.of()).file()));

        assertThat(read(folder.resolve("converted.yaml")))
                .usingRecursiveComparison()
                .ignoringFieldsOfTypes(Location.class)
                .withComparatorForType(Comparator.comparing(Object::toString), Hostlist.class)
                .ignoringFields("checksum")
                .isEqualTo(read(folder));
    }

    @Test
    void overridesGoBySlurmsNamesOrOurOwn() {
        Site site = read(folder, "priorityweightage=7", "bf_interval=99", "queues.b.max.time=2h", "qos.normal.limits=");

        assertThat(site.priorities().weight(Priorities.Factor.AGE)).isEqualTo(7);
        assertThat(site.backfill().interval()).isEqualTo(99);
        assertThat(site.queue("b").most()).isEqualTo(Map.of("time", 7200L));
        assertThat(site.qos("normal").limits()).isEqualTo(Limits.NONE);
        assertThatThrownBy(() -> read(folder, "queues.c.tier=1"))
                .hasMessageContaining("unknown name under 'queues' 'c'");
        assertThatThrownBy(() -> read(folder, "priority.aeg=1"))
                .hasMessageContaining("--set priority.aeg=1")
                .hasMessageContaining("did you mean 'age'");
        assertThatThrownBy(() -> read(folder, "SuspendTime=9"))
                .hasMessageContaining("no setting of Slurm's that is modelled");
    }

    @Test
    void readsWhatScontrolShows(@TempDir Path other) throws IOException {
        Files.writeString(other.resolve("all.txt"), """
                Configuration data as of 2025-01-01T00:00:00
                DefMemPerCPU            = 100
                OverTimeLimit           = 5 min
                Prolog                  = (null)
                SchedulerType           = sched/builtin

                Cgroup Support Configuration:
                AllowedRAMSpace         = 100.0%
                NodeName=n1 Arch=x86_64 CoresPerSocket=2
                   CPUAlloc=0 CPUTot=8 Sockets=2 ThreadsPerCore=2 State=IDLE+DRAIN
                   Reason=bad Weight=9 [root]

                PartitionName=p
                   AllowGroups=ALL Default=YES MaxTime=UNLIMITED Nodes=n1 DefMemPerNode=UNLIMITED
                """);
        Site site = read(other);

        assertThat(Sites.machine(site).inventory().builds())
                .containsExactly(new Inventory.Build(0, 4, 2, 0, Map.of(), 1, 1));
        assertThat(List.of(
                        site.queue("").memoryPerCpu(),
                        site.jobs().overrun(),
                        site.backfill().interval()))
                .containsExactly(100L, 360L, 0L);
        assertThat(site.unmodelled()).containsExactly("nodes State=IDLE+DRAIN");
    }

    @Test
    void readsFluxQueues() throws IOException {
        String toml = """
                [policy]
                limits.duration = "8h"
                jobspec.defaults.system.queue = "debug"
                [queues.debug]
                requires = ["debug"]
                policy.limits.job-size.max.nnodes = 2
                policy.access.allow-user = ["ana"]
                [queues.short]
                parent = "debug"
                policy.limits.duration = "30m"
                """;
        write("queues.toml", toml);
        Site site = read(folder.resolve("queues.toml"));

        assertThat(site.queue("").most()).isEqualTo(Map.of("time", 28_800L, "node", 2L));
        assertThat(site.queue("short").most()).isEqualTo(Map.of("time", 1800L, "node", 2L));
        assertThat(site.queue("short").nodes()).hasToString("debug");
        assertThat(site.unmodelled()).contains("queues.debug.policy.access.allow-user=[\"ana\"]");

        write("queues.toml", toml.replace("\"30m\"", "\"soon\""));
        assertThatThrownBy(() -> read(folder.resolve("queues.toml")))
                .hasMessageContaining("queues.toml:10: bad duration 'soon'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            slurm.conf;   PriorityWeightQOS=lots;           slurm.conf:13: PriorityWeightQOS must be a whole number, not 'lots'
            slurm.conf;   PartitionName=c Nodes=n7;         slurm.conf:13: Nodes names 'n7', which is no node
            slurm.conf;   Include slurm.conf;               includes itself
            slurm.conf;   Include more.conf;                slurm.conf:13: the included file more.conf is missing
            slurm.conf;   what;                             slurm.conf:13: expected Key=value, not 'what'
            nodes.conf;   NodeName=n9;                      nodes.conf:4: NodeName lists n9 a second time
            nodes.conf;   NodeName=x[1-99999999];           nodes.conf:4: NodeName has more than the limit
            accounts.cfg; Parent - 'nobody';                accounts.cfg:6: Parent 'nobody' is no account
            qos.txt;      high|1;                           qos.txt:3: the header has 4 fields but this line has 2
            """)
    void namesFileLineAndCause(String file, String line, String message) throws IOException {
        write(file, Files.readString(folder.resolve(file)) + line + "\n");

        assertThatThrownBy(() -> read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    /** {@code -Dallot.fuzz=N} sets the number of cases. */
    @Test
    void damagedSitesAreReadOrRefusedInOneLine() throws IOException {
        Random random = new Random(14);
        List<String> splinters = List.of(
                "",
                "=",
                "-1",
                "0",
                "99999999999999999999",
                "|",
                ":",
                ",",
                "\"",
                "'",
                "[",
                "]",
                "\n",
                " ",
                "\\",
                ".",
                "K",
                "/");
        List<Path> files = Inputs.filesIn(folder);
        int refused = 0;
        for (int i = 0; i < Integer.getInteger("allot.fuzz", 600); i++) {
            Path file = files.get(random.nextInt(files.size()));
            String sound = Files.readString(file);
            int at = random.nextInt(sound.length());
            String damaged = new StringBuilder(sound)
                    .replace(at, at + random.nextInt(4), splinters.get(random.nextInt(splinters.size())))
                    .toString();
            Files.writeString(file, damaged);
            try {
                Sites.machine(read(folder));
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .as("%s", damaged)
                        .startsWith(folder.toString())
                        .doesNotContain("\n");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError(damaged, e);
            }
            Files.writeString(file, sound);
        }
        assertThat(refused).isPositive();
    }
}
