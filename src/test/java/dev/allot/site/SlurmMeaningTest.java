package dev.allot.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.inventory.Inventory;
import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.site.load.LoadedSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Slurm accepts, allot accepts, and means the same. The values are model-labelled, from Slurm's source. */
class SlurmMeaningTest {
    private static final String EVENTS = "Cluster|NodeName|TimeStart|TimeEnd|State\n";
    private static final String DAY = "|2025-01-02T00:00:00|2025-01-03T00:00:00|";

    @TempDir
    private Path folder;

    @BeforeEach
    void writeSite() throws IOException {
        add("slurm.conf", "ClusterName=Lab~NodeName=n[1-2] Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 Features=ib");
    }

    /** A tilde ends a line. */
    private void add(String name, String text) throws IOException {
        Files.writeString(
                folder.resolve(name),
                text.replace('~', '\n') + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private String valueAt(String path, String... overrides) {
        Document value = new LoadedSite(folder, List.of(overrides)).file();
        for (String key : path.split("\\.", -1)) {
            value = value == null ? null : value.get(key);
        }
        return value == null ? "none" : JsonWriter.excerpt(value).replace("\"", "");
    }

    private String notes() {
        return String.join("\n", new LoadedSite(folder, List.of()).notes(true, false, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SchedulerParameters==bf_max_job_user=20,bf_window=60      | backfill | {window:1h,depth_per_user:20}
            SchedulerParameters   = bf_max_job_test=7,bf_window=60    | backfill | {window:1h,depth:7}
            SchedulerParameters="BF_Interval=5 bf_window=60"          | backfill | {interval:5s,window:1h}
            SchedulerParameters=bf_interval=5,bf_interval=9           | backfill.interval | 5s
            SchedulerParameters=bf_interval=5\\~bf_window=60          | backfill | {interval:5s,window:1h}
            SchedulerParameters=bf_interval=5~SchedulerParameters=defer | backfill | none
            SchedulerParameters=bf_window=43200                       | backfill.window | 30d
            SchedulerParameters=bf_window=43201,bf_resolution=3601    | backfill | none
            SchedulerParameters=bf_interval=0,bf_max_job_test=0       | backfill | none
            SchedulerParameters=bf_interval=10801,bf_max_job_start=10001 | backfill | none
            SchedulerParameters=bf_max_job_array_resv=1001,bf_max_job_part=-3 | backfill | none
            SchedulerParameters=bf_min_age_reserve=2592001            | backfill | none
            SchedulerParameters=bf_window=2-00:00:00                  | backfill.window | 2m
            SchedulerParameters=bf_interval=-1                        | backfill.interval | 0s
            SchedulerParameters=max_job_bf=9                          | backfill.depth | 9
            SchedulerParameters=bf_max_job_assoc=2,bf_max_job_user=5  | backfill | {depth_per_association:2}
            SchedulerParameters=sched_interval=-1                     | passes.enabled | false
            SchedulerParameters=sched_interval=-2,batch_sched_delay=-1 | passes | none
            SchedulerParameters=default_queue_depth=0                 | passes.depth | 1
            SchedulerParameters=defer_batch                           | unmodelled | {SchedulerParameters:defer_batch}
            AuthInfo=socket=/run/m,cred_expire=10                     | jobs.requeue_delay | 11s
            AuthInfo=cred_expire=4                                    | jobs.requeue_delay | 121s
            SchedulerParameters=requeue_delay=2~AuthInfo=cred_expire=10 | jobs.requeue_delay | 3s
            AccountingStorageEnforce=2                                | enforce_limits | true
            AccountingStorageEnforce=1,qos                            | enforce_limits | false
            JobRequeue=2                                              | jobs.requeue | true
            PriorityFavorSmall=up                                     | priority.favor_small | true
            PriorityWeightAge=0x10~PriorityWeightQOS=010              | priority | {age:16,qos:8}
            PriorityWeightAge=lots~PriorityWeightAge=1k               | priority.age | 1024
            PriorityWeightTRES=GRES/gpu=-1e3                          | priority.resources.gpu | -1000.0
            PriorityDecayHalfLife=INFINITE                            | priority.half_life | 0s
            PriorityCalcPeriod=0:30                                   | priority.period | 1m
            DefMemPerNode=100~DefMemPerCPU=5                          | queue_defaults | {memory_per_node:100}
            TopologyParam=TopoOptional~TopologyPlugin=topology/tree   | place_by_switch | false
            TopologyParam=Dragonfly~TopologyPlugin=topology/tree      | place_by_switch | true
            SelectTypeParameters=CR_Memory                            | unmodelled.SelectTypeParameters | cr_memory
            MailProg=a"b\\#c # a comment                              | unmodelled | none
            NodeName=x CPUs=48 Sockets=2                              | nodes.x | {sockets:2,cores:2}
            NodeName=x CPUs=6 Sockets=2 CoresPerSocket=4              | nodes.x | {sockets:2,cores:8}
            NodeName=x CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 | nodes.x | {sockets:2,cores:8}
            NodeName=x CPUs=16 CoresPerSocket=4 ThreadsPerCore=2      | nodes.x | {sockets:2,cores:8,threads:2}
            NodeName=x Sockets=1 Boards=2 SocketsPerBoard=2           | nodes.x | {sockets:4,cores:4}
            NodeName=x CoresPerSocket=4 ThreadsPerCore=2 CPUSpecList=2,0-1 | nodes.x.cores | 2
            NodeName=x CoresPerSocket=4 CoreSpecCount=4               | nodes.x.cores | 3
            NodeName=x RealMemory=100 MemSpecLimit=100                | nodes.x.memory | 100
            NodeName=x Weight=4000000000                              | nodes.x.weight | 4000000000
            NodeName=DEFAULT Features=a~NodeName=x Feature=b          | nodes.x.features | [b]
            NodeName=x State=DRAINED                                  | nodes.x.up | false
            NodeName=x State=CLOUD                                    | nodes.x | {sockets:1,cores:1}
            NodeName=x State=FUTURE~PartitionName=p Nodes=x,n1        | nodes.x | none
            NodeName=x Gres=gpu:no_consume:2                          | unmodelled | {nodes Gres:gpu:no_consume:2}
            DownNodes=n2,gone Reason="a b"                            | nodes.n2.up | false
            DownNodes=n2 State=FUTURE                                 | nodes.n1.cores | 4
            PartitionName=p Exclusive=NODE                            | queues.p.exclusive | true
            PartitionName=p Exclusive=NO OverSubscribe=EXCLUSIVE      | queues.p.exclusive | none
            PartitionName=p ExclusiveTopo=YES                         | queues.p.exclusive | true
            PartitionName=p Exclusive=TOPO                            | unmodelled | {partition p Exclusive:TOPO}
            PartitionName=p Priority=5 PriorityTier=2                 | queues.p.tier | 5
            PartitionName=p MaxTime=10:01                             | queues.p.max.time | 11m
            PartitionName=p MaxTime=10 DefaultTime=11                 | queues.p.default_time | none
            PartitionName=p State=DRAINING                            | queues.p.up | false
            PartitionName=p PreemptMode=cluster                       | queues.p.preempt_mode | off
            PartitionName=p TRESBillingWeights = CPU=2                | queues.p.billing | {cpu:2.0}
            PartitionName=p Nodes= PriorityTier=2                     | queues.p | {nodes:,tier:2}
            PartitionName=p Nodes=feature{ib}                         | queues.p.nodes | n[1-2]
            NodeSet=s Nodes=ALL~NodeSet=t Nodes=gone~PartitionName=p Nodes=s | queues.p.nodes | n[1-2]
            PartitionName=DEFAULT DefMemPerNode=9~PartitionName=p DefMemPerCPU=1 | queues.p | {nodes:,memory_per_node:9}
            """)
    void readsSlurmConf(String lines, String path, String expected) throws IOException {
        add("slurm.conf", lines);

        assertThat(valueAt(path)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SchedulerParameters=bf_window=86400      | bf_window=86400 is not from 1 to 43200, so Slurm's default holds
            SchedulerParameters=bf_window=2-0        | bf_window=2-0 is 2 to Slurm
            NodeName=x CPUs=48 Sockets=2             | the nodes x have 2 CPUs, as in Slurm
            NodeName=x[1-3] State=FUTURE             | no part of the machine: x[1-3]
            DownNodes=gone                           | DownNodes names hosts that are no nodes: gone
            NodeName=g Gres=gpu:2~GresTypes=mic      | GresTypes lacks gpu
            MaxNodeCount=9                           | MaxNodeCount=9 leaves room for dynamic nodes
            TopologyPlugin=topology/tree             | no switch is given
            PartitionName=p~PartitionName=p          | the partition p has several lines
            """)
    void saysWhereSlurmWarns(String lines, String note) throws IOException {
        add("slurm.conf", lines);

        assertThat(notes()).contains(note);
    }

    @Test
    void aWhatIfHasSlurmsRangesToo() {
        assertThat(valueAt("backfill.window", "bf_window=50000")).isEqualTo("none");
        assertThat(valueAt("passes.enabled", "sched_interval=-1", "sched_interval=5"))
                .isEqualTo("none");
        assertThatThrownBy(() -> valueAt("backfill", "bf_window=2d")).hasMessageContaining("whole number of minutes");
    }

    @Test
    void switchesKeepOnlyTheMachinesNodes() throws IOException {
        add("slurm.conf", "TopologyPlugin=topology/tree~NodeName=f State=FUTURE~NodeName=x NodeHostname=h~NodeName=y");
        add("topology.conf", "SwitchName=a Nodes=n[1,7-8],f~SwitchName=b Nodes=n[1-2],h~SwitchName=c Nodes=n9");

        assertThat(valueAt("switches")).isEqualTo("{a:{nodes:n1},b:{nodes:n[1-2],x},c:{nodes:}}");
        assertThat(Sites.machine(new LoadedSite(folder, List.of()).site()).hosts())
                .containsExactlyInAnyOrder("n1", "n2", "x", "y");
        assertThat(notes()).contains("leaves out: n[7-9]", "go with the first: n1", "no switch has the nodes: y");
    }

    @ParameterizedTest
    @CsvSource({"topology/flat, n1 n2 n3 n4", "topology/tree, n1 n3 n2 n4"})
    void switchesThatPlaceNoJobLeaveTheNodesInOrder(String plugin, String order) throws IOException {
        add("slurm.conf", "NodeName=n[3-4]~TopologyPlugin=" + plugin);
        add("topology.conf", "SwitchName=a Nodes=n[1,3]~SwitchName=b Nodes=n[2,4]");
        Inventory nodes =
                Sites.machine(new LoadedSite(folder, List.of()).site()).inventory();

        assertThat(nodes.hosts(nodes.select(Constraint.ALWAYS))).containsExactly(order.split(" ", -1));
    }

    @Test
    void aSwitchIsDefinedOnce() throws IOException {
        add("slurm.conf", "TopologyPlugin=topology/tree");
        add("topology.conf", "SwitchName=a Nodes=n1~SwitchName=a Nodes=n2");

        assertThatThrownBy(this::notes).hasMessageContaining("topology.conf:2").hasMessageContaining("a second time");
    }

    @ParameterizedTest
    @CsvSource({"SwitchName=a Switches=gone, is no switch", "what, expected Key=value"})
    void aBadTopologyMattersOnlyToTheTreePlugin(String line, String fault) throws IOException {
        add("topology.conf", line);
        assertThat(notes()).contains("topology/tree");

        add("slurm.conf", "TopologyPlugin=topology/tree");
        assertThatThrownBy(this::notes).hasMessageContaining("topology.conf:1").hasMessageContaining(fault);
    }

    @Test
    void anotherClustersRowsTouchNothing() throws IOException {
        add("events.txt", EVENTS + "far|n1" + DAY + "DOWN~lab|n2" + DAY + "DOWN");
        add("reservations.txt", "Cluster|Name|TimeStart|TimeEnd|NodeName~far|r" + DAY + "n1");
        add(
                "accounts.cfg",
                "Cluster - 'lab'~Account - 'a':Fairshare=2~Cluster - 'far':MaxJobs=1~Account - 'a':Fairshare=9");
        Site site = new LoadedSite(folder, List.of()).site();

        assertThat(site.outages()).extracting(each -> each.hosts().toString()).containsExactly("n2");
        assertThat(site.reservations()).isEmpty();
        assertThat(valueAt("accounts")).isEqualTo("{root:{},a:{shares:2}}");
        assertThat(notes())
                .contains("events.txt says of the cluster far", "reservations.txt says", "accounts.cfg says");
    }

    @Test
    void severalClustersNeedAName() throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), "NodeName=n1\n");
        add("events.txt", EVENTS + "far|n1" + DAY + "DOWN~lab|n1" + DAY + "DOWN");

        assertThatThrownBy(this::notes).hasMessageContaining("events.txt:3").hasMessageContaining("ClusterName");
    }

    @ParameterizedTest
    @CsvSource({"8, 4", "16, 0"})
    void aReservationsCpusAreThreads(int cpus, long ofEachNode) throws IOException {
        add("reservations.txt", "Name|TimeStart|TimeEnd|NodeName|TRES~r" + DAY + "n[1-2]|cpu=" + cpus);

        assertThat(new LoadedSite(folder, List.of()).site().reservations())
                .map(Closure::cpus)
                .containsExactly(ofEachNode);
    }

    @ParameterizedTest
    @CsvSource({"POWERED_DN, 0", "POW_UP, 0", "IDLE$, 0", "PLND, 0", "MAINT, 0", "DRNG, 1", "BOOT^, 1", "FUTR, 1"})
    void onlySomeEventsTakeANodeOut(String state, int outages) throws IOException {
        add("reservations.txt", "Name|TimeStart|TimeEnd|NodeName|Flags~r" + DAY + "n1|MAINT");
        add("events.txt", EVENTS + "lab|n1" + DAY + state);

        assertThat(new LoadedSite(folder, List.of()).site().outages()).hasSize(outages);
    }

    @Test
    void anEventThatEndsBeforeItBeginsIsLeftOut() throws IOException {
        add("events.txt", EVENTS + "lab|n1|2025-01-02T00:00:00|2025-01-01T23:00:00|DOWN");
        add("events.txt", "lab|n2|2025-10-26T02:30:00+02:00|2025-10-26T02:10:00+01:00|DOWN");

        assertThat(notes()).contains("an event on n1 is left out").doesNotContain("n2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Account - a:GrpCPUs=8:GrpMemory=1024:MaxNodesPerJob=2: | accounts.a.limits | {total:{cpu:8,memory:1024},job:{node:2}}
            Account - a:MaxTRESPJ=cpu=2                   | accounts.a.limits | {job:{cpu:2}}
            QOS - q:MaxCPUsPerUser=4                      | qos.q.limits | {user:{cpu:4}}
            QOS - q:PreemptMode='within'                  | qos.q | {}
            QOS - q:Flags='Relative':GrpTRES=cpu=50       | qos.q | {}
            """)
    void readsADump(String line, String path, String expected) throws IOException {
        add("accounts.cfg", line);

        assertThat(valueAt(path)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Name,Max Wall,GrpTRES~q,1:00:00,\"cpu=1,node=2\"",
                "Name;MaxWall;GrpTRES~q;1:00:00;cpu=1,node=2~;;",
                "Name\tMaxWall\tGrpTRES~q\t1:00:00\tcpu=1,node=2",
                "\"Name\"|\"MaxWall\"|\"GrpTRES\"~\"q\"|\"1:00:00\"|\"cpu=1,node=2\"",
                "```text~$ sacctmgr -p show qos~Name|MaxWall|GrpTRES|~\u001B[32mq\u001B[0m|1:00:00\u00A0|cpu=1,node=2|~```"
            })
    void aTableReadsTheSameHoweverItWasSaved(String table) throws IOException {
        add("qos.txt", table);

        assertThat(valueAt("qos")).isEqualTo("{q:{limits:{job:{time:1h},total:{cpu:1,node:2}}}}");
    }

    @Test
    void aReasonMayHaveSeveralLines() throws IOException {
        add(
                "events.txt",
                "Node Name|Time Start|Time End|State|Reason|User~n1" + DAY + "DOWN|a~b|root~n2" + DAY + "DOWN|c|root");

        assertThat(new LoadedSite(folder, List.of()).site().outages()).hasSize(2);
    }

    @Test
    void aFailedExportIsNamed() throws IOException {
        Files.createFile(folder.resolve("qos.txt"));

        assertThat(notes()).contains("qos.txt is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AccountingStorageEnforce=limit | unknown word 'limit'
            NodeName="x CPUs=2"            | must be a list of names
            """)
    void refusesWhatSlurmWouldNotMean(String line, String fault) throws IOException {
        add("slurm.conf", line);

        assertThatThrownBy(this::notes).hasMessageContaining("slurm.conf:3").hasMessageContaining(fault);
    }

    @Test
    void aReportsPartitionsFollowAChangedModeAndMayHaveUnlistedNodes() throws IOException {
        Files.delete(folder.resolve("slurm.conf"));
        add("all.txt", """
                Configuration data as of 2025-01-01T00:00:00
                PreemptMode             = REQUEUE
                NodeName=n1 CoresPerSocket=2
                   CPUAlloc=0 CPUTot=2 Sockets=1
                PartitionName=p
                   Nodes=n[1-2] PreemptMode=REQUEUE Exclusive=NODE OverSubscribe=NO""");

        assertThat(valueAt("queues.p")).isEqualTo("{nodes:n[1-2],exclusive:true}");
        assertThat(notes()).contains("does not list: n2");
    }
}
