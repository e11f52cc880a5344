package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"slurm", "easy", "conservative"})
class AccountingTest {
    @Parameter
    String queue;

    @TempDir
    Path folder;

    private SlurmFolder site(String... conf) {
        return new SlurmFolder(folder, conf);
    }

    private SlurmFolder limited(String enforce, String... accounts) {
        return site(
                        "AccountingStorageEnforce=" + enforce,
                        "PriorityDecayHalfLife=0",
                        "NodeName=n1 CPUs=8",
                        "PartitionName=main Nodes=ALL Default=YES",
                        "PartitionName=debug Nodes=ALL")
                .file("accounts.cfg", accounts);
    }

    @Test
    void aLoggedJobOverALimitOnSubmissionsStaysOutUntilThereIsRoom() {
        Replays.Result result = limited("limits", "User - ada:MaxSubmitJobs=2")
                .jobs("20 1 1", "30 1 1", "10 1 1", "10 1 1", "10 1 1 --uid=bo")
                .startsAt(queue, 0, 0, 20, 30, 0);

        assertThat(result.job("3").reason()).isEqualTo("limit of user ada: submitted=2");
    }

    @Test
    void anyOtherIsRejected() {
        Replays.nodes(1)
                .rules("qos: {normal: {limits: {total: {submitted: 2}}}}")
                .jobs("a 0 100 1", "b 0 100 1", "c 10 100 1", "d 150 100 1")
                .under("easy")
                .startsAt(0, 100, Replays.NEVER, 200);
    }

    @Test
    void runningMinutesShrinkAsJobsRun() {
        limited("limits", "User - ada:GrpTRESRunMins=cpu=120")
                .jobs("60 1 1", "60 1 1", "40 1 1")
                .startsAt(queue, 0, 0, 20);
    }

    @Test
    void aJobStartsWhileAnyMinutesAreLeft() {
        limited("limits", "User - ada:GrpTRESMins=cpu=100")
                .jobs("10 1 8", "10 1 8", "10 1 8")
                .startsAt(queue, 0, 10, Replays.NEVER);
    }

    @Test
    void underSafeLimitsTheyMustLastToItsEnd() {
        limited("safe", "User - ada:GrpTRESMins=cpu=100")
                .jobs("10 1 8", "10 1 8", "10 1 2")
                .startsAt(queue, 0, Replays.NEVER, 10);
    }

    @Test
    void minutesThatTheCalendarResetsHoldNoJob() {
        SlurmFolder site = site(
                        "AccountingStorageEnforce=limits",
                        "PriorityDecayHalfLife=0",
                        "PriorityUsageResetPeriod=MONTHLY",
                        "NodeName=n1 CPUs=8")
                .file("accounts.cfg", "User - ada:GrpTRESMins=cpu=50");

        site.jobs("10 1 8", "10 1 8").startsAt(queue, 0, 10);

        assertThat(site.site().unmodelled()).contains("GrpTRESMins and GrpWall=beside PriorityUsageResetPeriod");
    }

    @Test
    void minutesThatWereUsedBeforeCountAndDecay() {
        site("AccountingStorageEnforce=limits", "PriorityDecayHalfLife=60", "NodeName=n1 CPUs=8")
                .file("accounts.cfg", "User - ada:GrpTRESMins=cpu=100")
                .file(
                        "sshare.txt",
                        "Account|User|RawUsage|GrpTRESRaw",
                        "root||0|",
                        " root|ada|24000|cpu=395,mem=0,energy=0")
                .jobs("10 1 1")
                .startsAt(queue, 120);
    }

    @Test
    void oneJobsMinutesAreABound() {
        Replays.nodes(1)
                .rules("qos: {normal: {limits: {minutes: {job: {cpu: 8}}}}}")
                .jobs("a 0 120 1", "b 0 135 1")
                .under(queue)
                .startsAt(0, Replays.NEVER)
                .because("", "over the limit of QOS normal: cpu=8 minutes for each job");
    }

    @Test
    void anAssociationForOnePartitionHasItsOwnLimits() {
        limited("limits", "User - ada:Partition=debug:MaxJobs=1", "User - ada:MaxJobs=2")
                .jobs("10 1 1 -pdebug", "10 1 1 -pdebug", "20 1 1", "30 1 1", "10 1 1")
                .startsAt(queue, 0, 10, 0, 0, 20);
    }

    /** By Fair Tree every user of the less used account goes first. The classic way lets a light user of the other pass. */
    @Test
    void classicFairShareWeighsAUsersOwnUsage() {
        for (String flags : List.of("", "PriorityFlags=NO_FAIR_TREE")) {
            site(flags, "PriorityWeightFairshare=10000", "NodeName=n1 CPUs=1")
                    .file(
                            "usage",
                            "Account|User|RawShares|RawUsage",
                            "root|||0",
                            " x||1|0",
                            "  x|ada|1|0",
                            "  x|bo|1|550000",
                            " y||1|0",
                            "  y|cy|1|450000",
                            "  y|di|1|0")
                    .jobs("10 1 1 -Ay --uid=di", "10 1 1 -Ay --uid=cy", "10 1 1 -Ax")
                    .startsAt(queue, 0, flags.isEmpty() ? 10 : 20, flags.isEmpty() ? 20 : 10);
        }
    }
}
