package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ForecastCommandTest {
    private static final String HEADER =
            "JobID|User|Partition|Submit|Start|End|Elapsed|Timelimit|State|ReqTRES|NodeList|SubmitLine\n";

    /** At 08:30, job 1 has 90 minutes left on the one node of main. */
    private static final String QUEUE = HEADER + """
            1|u|main|2025-03-03T08:00:00|2025-03-03T08:00:00|Unknown|00:30:00|02:00:00|RUNNING|cpu=4,node=1|n1|sbatch -n4 a.sh
            2|u|main|2025-03-03T08:10:00|Unknown|Unknown|00:00:00|01:00:00|PENDING|cpu=4,node=1|None assigned|sbatch -n4 a.sh
            3|u|main|2025-03-03T08:20:00|Unknown|Unknown|00:00:00|01:00:00|PENDING|cpu=4,node=1|None assigned|sbatch -n4 a.sh
            """;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeSite() throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), """
                SelectType=select/cons_tres
                SelectTypeParameters=CR_Core_Memory
                DefMemPerCPU=100
                GresTypes=gpu
                AccountingStorageTRES=gres/gpu
                Licenses=solver:2
                NodeName=n1 CPUs=4 RealMemory=8000
                NodeName=g[1-2] CPUs=8 RealMemory=8000 Gres=gpu:a100:4 Features=fast
                PartitionName=main Nodes=n1 Default=YES MaxTime=1-0
                PartitionName=gpu Nodes=g[1-2] MaxTime=1-0
                """);
    }

    private Ran run(String snapshot, Object... options) throws IOException {
        Path file = Files.writeString(folder.resolve("queue.txt"), snapshot);
        return Ran.allot(Stream.concat(Stream.of("forecast", file, "--site", folder), Stream.of(options))
                .toArray());
    }

    /** Under easy, starts fall on whole minutes. */
    private JsonNode forecast(String snapshot, Object... options) throws IOException {
        Ran ran = run(
                snapshot,
                Stream.concat(Stream.of("--json", "--queue", "easy"), Stream.of(options))
                        .toArray());
        assertThat(ran.status()).as(ran.err()).isZero();
        return JsonMapper.shared().readTree(ran.out());
    }

    private static List<String> starts(JsonNode jobs) {
        return jobs.valueStream()
                .map(job -> job.get("job_id").asString() + "=" + job.get("start"))
                .toList();
    }

    @Test
    void jobsFollowTheRunningOneInTurn() throws IOException {
        Path site = Path.of("src/test/resources/faults/today-forecast");
        Path jobs = folder.resolve("out.csv");

        Ran ran = Ran.allot(
                "forecast", site.resolve("jobs.txt"), "--site", site, "--now", "2025-03-03T08:30:00", "--jobs", jobs);

        assertThat(WarmStartTest.rows(jobs, ','))
                .extracting(job -> job.get("job_id") + "=" + Long.parseLong(job.get("start")) / 10 * 10)
                .containsExactly("2=5400", "3=9000");
        assertThat(ran.out()).contains("1 running, 2 waiting", "2025-03-03T10:00", "needs ");
    }

    @Test
    void thePresentIsTheLatestTimeOrAsStated() throws IOException {
        JsonNode forecast = forecast(QUEUE);

        assertThat(forecast.get("forecast").asInt()).isEqualTo(1);
        assertThat(forecast.get("now").asString()).isEqualTo("2025-03-03T08:30:00");
        assertThat(starts(forecast.get("jobs"))).containsExactly("2=5400", "3=9000");
        assertThat(starts(forecast(QUEUE, "--now", "2025-03-03T08:15").get("jobs")))
                .containsExactly("2=6300");
    }

    @Test
    void eachSubmittedFormIsTriedAlone() throws IOException {
        String busy = QUEUE
                + "4|u|gpu|2025-03-03T08:00:00|2025-03-03T08:00:00|Unknown|00:30:00|01:00:00|RUNNING|cpu=1,mem=5G,gres/gpu=1,license/solver=1,node=1|g1|sbatch a.sh\n";
        Object[] forms = Stream.of(
                        "-t 10",
                        "-t 10",
                        "-p gpu --gres=gpu:a100:4 -C fast -A lab",
                        "-p gpu -N2 --gpus-per-node=4",
                        "-p gpu --gpus=8 -t 1:00:00",
                        "-p gpu -N2 --mem=4G",
                        "-p gpu -L solver:2",
                        "-p gpu --begin=now+2hours",
                        "-p gpu -d afterok:2",
                        "-t 2-0",
                        "-p gpu -N1-2 -n12",
                        "-p gpu --begin=noon --wrap 'sleep 5'",
                        "-p gpu -b now+1weeks")
                .flatMap(form -> Stream.of("--submit", form))
                .toArray();
        JsonNode forecast = forecast(busy, forms);

        assertThat(forecast.get("submissions")
                        .valueStream()
                        .map(job -> job.get("start").toString()))
                .containsExactly(
                        "12600", "12600", "0", "1800", "1800", "1800", "1800", "7200", "9000", "null", "0", "12600",
                        "604800");
        assertThat(starts(forecast.get("jobs"))).containsExactly("2=5400", "3=9000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-p gpus | did you mean 'gpu'",
                "--nodez=2 | does not take '--nodez'",
                "-N two | --nodes must be a count",
                "-t 1h | --time must be minutes",
                "--mem=lots | --mem must be an amount",
                "-C slow | no node of the graph meets it",
                "-L other | the machine has too little of it",
                "-N1 job.sh -t 5 | no script",
                "--reservation=class | no reservation 'class'",
                "--begin=16 | --begin must be",
                "--nice=x | does not take '--nice=x'",
                "-N2-1 | ends below",
                "-d afterok:77 | no job '77'"
            })
    void aJobThatSlurmWouldRefuseIsAnError(String options, String cause) throws IOException {
        Ran ran = run(QUEUE, "--submit", options);

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.err()).contains("--submit", cause);
    }

    @Test
    void drainedNodesKeepTheirJobsAndTakeNoOthers() throws IOException {
        String snapshot = HEADER + """
                1|u|gpu|2025-03-03T08:00:00|2025-03-03T08:00:00|Unknown|00:30:00|01:00:00|RUNNING|cpu=8,node=1|g2|
                2|u|gpu|2025-03-03T08:00:00|2025-03-03T08:00:00|Unknown|00:30:00|02:00:00|RUNNING|cpu=8,node=1|g1|
                3|u|gpu|2025-03-03T08:10:00|Unknown|Unknown|00:00:00|01:00:00|PENDING|cpu=8,node=1||
                4|u|gpu|2025-03-03T08:20:00|Unknown|Unknown|00:00:00|01:00:00|PENDING|cpu=16,node=2||sbatch -N2 -n16
                """;
        JsonNode forecast = forecast(snapshot, "--drain", "g2");

        assertThat(starts(forecast.get("jobs"))).containsExactly("3=5400", "4=null");
        assertThat(Stream.of("empty", "delayed", "stranded", "max_delay")
                        .map(key -> forecast.get("drain").get(key).asInt()))
                .containsExactly(1800, 1, 1, 3600);
        assertThat(run(snapshot, "--drain", "g[2-3]").err()).contains("no node 'g3'");
        JsonNode guessed = forecast(snapshot.replace("|g2|", "||"), "--drain", "g2");
        assertThat(guessed.at("/drain/empty").asInt()).isEqualTo(1800);
        assertThat(guessed.at("/remarks/notes").toString()).contains("the drain is a guess", "NodeList");
    }

    @Test
    void likeJobsThatUsedHalfTheirLimitsBringTheLikelyStartForward() throws IOException {
        StringBuilder log = new StringBuilder("JobID|User|Partition|Submit|ElapsedRaw|TimelimitRaw|ReqTRES\n");
        for (int job = 1; job <= 30; job++) {
            log.append("%d|u|gpu|%d|1800|60|cpu=1,node=1\n%d|u|gpu|%2$d|3600|120|cpu=1,node=1\n"
                    .formatted(2 * job, 1_740_000_000 + 20_000 * job, 2 * job + 1));
        }
        JsonNode jobs = forecast(QUEUE, "--history", Files.writeString(folder.resolve("log.txt"), log))
                .get("jobs");

        assertThat(jobs.valueStream().map(job -> job.at("/likely/median").asInt()))
                .containsExactly(1800, 3600);
    }

    @Test
    void arrivalsOfAHigherTierOvertake() throws IOException {
        Files.writeString(
                folder.resolve("slurm.conf"),
                "PartitionName=urgent Nodes=n1 PriorityTier=9\n",
                StandardOpenOption.APPEND);
        StringBuilder log = new StringBuilder("JobID|User|Partition|Submit|ElapsedRaw|TimelimitRaw|ReqTRES\n");
        for (int job = 1; job <= 50; job++) {
            log.append("%d|v|urgent|%d|600|10|cpu=4,node=1\n".formatted(job, 1_740_000_000 + 3000 * job));
        }
        JsonNode job = forecast(QUEUE, "--history", Files.writeString(folder.resolve("log.txt"), log))
                .at("/jobs/0");

        assertThat(job.at("/likely/low").asInt())
                .isGreaterThanOrEqualTo(job.get("start").asInt() + 600);
    }

    /** Returns a row of a job of 4 CPUs and an hour, which was submitted at 08:00. */
    private static String row(String id, String queue, String state, String options) {
        boolean waits = state.equals("PENDING");
        return "%s|u|%s|2025-03-03T08:00:00|%s|%s|%s|01:00:00|%s|cpu=4,node=1||sbatch -n4 %s a.sh\n"
                .formatted(
                        id,
                        queue,
                        waits ? "Unknown" : "2025-03-03T08:00:00",
                        waits || state.equals("RUNNING") ? "Unknown" : "2025-03-03T08:30:00",
                        waits ? "00:00:00" : "00:30:00",
                        state,
                        options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -d afterok:4            | 0
            -d afterok:5            | null
            -d afternotok:4         | null
            -d afternotok:5         | 0
            -d afterany:5:1         | 5400
            -d afterok:5?afterok:1  | 5400
            -d afterok:4?afterok:1  | 0
            -d afterok:6            | null
            -d afterany:6           | 1800
            --begin=12:00           | 12600
            --begin=tomorrow        | 55800
            """)
    void aJobWaitsAsItsCommandLineAndTheJobsThatAreOverSay(String options, String start) throws IOException {
        String snapshot = QUEUE
                + row("4", "gpu", "COMPLETED", "")
                + row("5", "gpu", "FAILED", "")
                + row("6_1", "gpu", "FAILED", "")
                + row("6_2", "gpu", "RUNNING", "")
                + row("9", "gpu", "PENDING", options);

        assertThat(starts(forecast(snapshot).get("jobs"))).contains("9=" + start);
    }

    @Test
    void theReasonShowsAHoldAndThePriorityTheOrderWhereTheSiteWeighsNothing() throws IOException {
        String reasons = QUEUE.replace("SubmitLine", "Reason").replaceFirst("assigned\\|.*", "assigned|JobHeldAdmin");
        String priorities = QUEUE.replace("SubmitLine", "Priority")
                .replaceFirst("sbatch.*", "1")
                .replaceFirst("sbatch.*", "1")
                .replaceFirst("sbatch.*", "500");

        assertThat(starts(forecast(reasons).get("jobs"))).containsExactly("2=null", "3=5400");
        assertThat(starts(forecast(priorities).get("jobs"))).containsExactly("2=9000", "3=5400");
        assertThat(starts(
                        forecast(priorities, "--set", "PriorityWeightAge=1000").get("jobs")))
                .containsExactly("2=5400", "3=9000");
    }

    @Test
    void aSuspendedJobMakesWayAndKeepsTheRestOfItsTime() throws IOException {
        String suspended =
                "0|u|main|2025-03-03T01:00:00|2025-03-03T01:00:00|Unknown|00:40:00|01:00:00|SUSPENDED|cpu=4,node=1|n1|sbatch -n4 a.sh\n";

        assertThat(starts(forecast(QUEUE + suspended).get("jobs"))).containsExactly("2=6600", "3=10200");
    }

    @Test
    void aJobWithoutALimitGetsItsQueuesMostAndNotItsDefault() throws IOException {
        Files.writeString(
                folder.resolve("slurm.conf"),
                Files.readString(folder.resolve("slurm.conf")).replace("Default=YES", "Default=YES DefaultTime=60"));

        assertThat(starts(forecast(QUEUE.replace("02:00:00", "UNLIMITED")).get("jobs")))
                .startsWith("2=84600");
    }

    @Test
    void aJobThatMaintenanceDelaysIsSaidToWaitForIt() throws IOException {
        Files.writeString(
                folder.resolve("reservations.txt"),
                "Name|TimeStart|TimeEnd|NodeName|Flags\nmaint|2025-03-03T10:30:00|2025-03-03T12:00:00|n1|MAINT\n");

        JsonNode job = forecast(QUEUE).at("/jobs/0");

        assertThat(job.get("start").asInt()).isEqualTo(12600);
        assertThat(job.get("waits_for").asString()).contains("reservation maint");
    }

    @Test
    void aJobThatNamesNoNodesMayRunOnDrainedOnes() throws IOException {
        Files.writeString(
                folder.resolve("events.txt"),
                "NodeName|TimeStart|TimeEnd|State\nn1|2025-03-03T08:20:00|2025-03-03T09:00:00|DRAIN\n");

        assertThat(starts(forecast(QUEUE.replace("|n1|", "||")).get("jobs"))).containsExactly("2=5400", "3=9000");
    }

    @Test
    void aBurstInAShortHistoryDoesNotComeAgainEverySecond() throws IOException {
        Files.writeString(
                folder.resolve("slurm.conf"),
                "PartitionName=urgent Nodes=n1 PriorityTier=9\n",
                StandardOpenOption.APPEND);
        Path log = Files.writeString(folder.resolve("log.txt"), """
                JobID|User|Partition|Submit|ElapsedRaw|TimelimitRaw|ReqTRES
                1|v|urgent|1740000000|600|10|cpu=4,node=1
                2|v|gpu|1740000000|86400|1440|cpu=4,node=1
                """);

        assertThat(forecast(QUEUE, "--history", log).at("/jobs/0/likely/high").asInt())
                .isBetween(5400, 6000);
    }

    @Test
    void aJobsNameStaysTextInASpreadsheet() throws IOException {
        Path jobs = folder.resolve("out.csv");

        run(QUEUE.replace("SubmitLine", "JobName").replace("sbatch -n4 a.sh", "=cmd(\"a\",1)"), "--jobs", jobs);

        assertThat(WarmStartTest.rows(jobs, ',').get(0)).containsEntry("name", "'=cmd(\"a\",1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'shared':[],'submit_line':'sbatch --exclusive a.sh','tres_req_str':'cpu=2,node=2','node_count':2,'max_nodes':2 | 1800
            'tasks':12,'node_count':1,'max_nodes':2,'flags':['JOB_IMPLICIT_MAX_NODES'],'tres_req_str':'cpu=12,node=1'      | 0
            'tasks':12,'node_count':1,'max_nodes':2,'tres_req_str':'cpu=12,node=1'                                         | 0
            'tasks':12,'node_count':1,'max_nodes':1,'tres_req_str':'cpu=12,node=1'                                         | null
            """)
    void squeueTellsHowAJobMayLieOnNodes(String fields, String start) throws IOException {
        String json = """
                {'last_update':{'number':2800},'jobs':[
                {%1$s'job_id':1,'job_state':'RUNNING','start_time':1000,'nodes':'g1','tres_req_str':'cpu=1,node=1'},
                {%1$s'job_id':2,'job_state':'PENDING',%2$s}]}
                """.formatted("'partition':'gpu','submit_time':1000,'time_limit':60,", fields);

        assertThat(starts(forecast(json.replace('\'', '"')).get("jobs"))).containsExactly("2=" + start);
    }

    /** Releases before 23.02 print plain numbers and states; later ones wrap them. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsSqueueInItsOldAndNewForms(boolean wrapped) throws IOException {
        String common =
                "'partition':'main','user_name':'u','submit_time':#1000,'last_sched_evaluation':#2800,'time_limit':#60,";
        String json = """
                {'meta':{},'errors':[],'jobs':[
                 {%1$s'job_id':1,'job_state':@RUNNING,'start_time':#1000,'nodes':'n1','tres_req_str':'cpu=1,node=1','tres_alloc_str':'cpu=4,node=1'},
                 {%1$s'job_id':2,'job_state':@PENDING,'start_time':#9999,'array_job_id':#2,'array_task_string':'1-2%%1','array_max_tasks':#1,'tres_req_str':'cpu=1,node=1'},
                 {%1$s'job_id':5,'job_state':@PENDING,'dependency':'afterok:2_*(unfulfilled)','tres_req_str':'cpu=1,node=1'},
                 {%1$s'job_id':6,'job_state':@PENDING,'state_reason':'JobHeldUser','tres_req_str':'cpu=1,node=1'},
                 {%1$s'job_id':7,'job_state':@PENDING,'shared':@none,'tres_req_str':'cpu=1,node=1'},
                 {%1$s'job_id':8,'job_state':@COMPLETED,'start_time':#1000,'end_time':#1500,'tres_req_str':'cpu=1,node=1'}]}
                """.formatted(common)
                .replaceAll("#(\\d+)", wrapped ? "{'set':true,'infinite':false,'number':$1}" : "$1")
                .replaceAll("@(\\w+)", wrapped ? "['$1']" : "'$1'")
                .replace('\'', '"');
        JsonNode jobs = forecast(json).get("jobs");

        assertThat(starts(jobs)).containsExactly("2_1=1800", "2_2=5400", "5=9000", "6=null", "7=12600");
        assertThat(jobs.valueStream()
                        .map(job -> job.get("waits_for").asString())
                        .toList()
                        .subList(2, 4))
                .containsExactly("dependency afterok:2", "held, or waits for a job that failed or that the log lacks");
    }

    @Test
    void aBadSnapshotIsRefusedWithItsCause() throws IOException {
        assertThat(run(QUEUE.replace("Timelimit", "Other")).err()).contains("queue.txt:1", "needs a column Timelimit");
        assertThat(run(QUEUE.replace("\n2|", "\n2_[9-3]|")).err()).contains("queue.txt:3", "tasks of an array");
        assertThat(run(QUEUE.substring(0, QUEUE.length() - 60)).err()).contains("queue.txt:4");
        assertThat(run(HEADER).err()).contains("queue.txt: the snapshot has no job");
        assertThat(run(QUEUE, "--now", "2024-01-01").err()).contains("before the snapshot's first submission");
        assertThat(run(HEADER + "1|u|main|1000|1000|2000|00:16:40|01:00:00|COMPLETED|cpu=1,node=1||\n")
                        .err())
                .contains("no job that runs or waits", "1: ended already");
        assertThat(run("{\"jobs\":[],\"errors\":[{\"error\":\"timed out\"}]}").err())
                .contains("not whole", "timed out");
        assertThat(run("{\"jobs\":[{\"job_id\":1,\"job_state\":\"PENDING\"}]}").err())
                .contains("job 1 has no submit_time");
        assertThat(run("{\"submit\":0,\"run\":1,\"shape\":\"slot/core\"}").err())
                .contains("a snapshot must be");
    }

    @Test
    void aSnapshotWithoutItsRunningJobsIsNoticed() throws IOException {
        assertThat(run(QUEUE.replaceFirst("\n1\\|.*", ""), "--now", "2025-03-03T08:30")
                        .out())
                .contains("job 2 has long been waiting, yet could start at once");
    }

    @Test
    void whatOfTheSiteIsNotModelledIsNamed() throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), "JobSubmitPlugins=lua\n", StandardOpenOption.APPEND);

        assertThat(run(QUEUE).out()).contains("not modelled: JobSubmitPlugins=lua");
    }

    @Test
    void theExampleHasAStartForEveryJob() {
        Ran ran = Ran.allot(
                "forecast",
                "sites/example/queue.txt",
                "--site",
                "sites/example",
                "--history",
                "sites/example/jobs.txt",
                "--json");

        assertThat(JsonMapper.shared().readTree(ran.out()).get("jobs"))
                .hasSize(71)
                .allMatch(job -> job.get("start").isNumber()
                        && job.at("/likely/low").asLong()
                                <= job.at("/likely/high").asLong());
    }
}
