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
class GenericResourcesTest {
    @Parameter
    String queue;

    @TempDir
    Path folder;

    private SlurmFolder site(String... conf) {
        return new SlurmFolder(folder, conf);
    }

    @Test
    void aJobWaitsForItsModelOfGpuAndOneThatNamesNoneTakesAny() {
        site("NodeName=n1 CPUs=16 Gres=gpu:a100:1,gpu:1g.10gb:2")
                .jobs(
                        "60 1 1 --gres=gpu:a100:1",
                        "60 1 1 --gres=gpu:a100:1",
                        "30 1 1 --gres=gpu:1g.10gb:1",
                        "30 1 1 --gres=gpu:1",
                        "10 1 1 --gpus=1")
                .startsAt(queue, 0, 60, 0, 0, 30);
    }

    @Test
    void aJobMayTakeSeveralModelsAndGresConfMayGiveThem() {
        site("NodeName=n1 CPUs=16 Gres=gpu:3", "NodeName=n2 CPUs=16 Gres=gpu:t4:1")
                .file(
                        "gres.conf",
                        "NodeName=n1 Name=gpu Type=A100 File=/dev/nvidia[0-1]",
                        "NodeName=n1 Name=gpu Type=t4 File=/dev/nvidia2")
                .jobs(
                        "60 1 1 --gres=gpu:a100:1,gpu:t4:1",
                        "60 1 1 --gres=gpu:t4:1",
                        "10 1 1 --gres=gpu:a100:1",
                        "10 1 1 --gres=gpu:a100:2")
                .startsAt(queue, 0, 0, 0, 60)
                .runsOn("n1", "n2", "n1", "n1");
    }

    @Test
    void anyOtherResourceIsCountedEvenIfThereIsOnlyOne() {
        site("NodeName=n1 CPUs=8 Gres=fpga:1,scratch:100", "NodeName=n2 CPUs=8")
                .jobs(
                        "20 1 1 --gres=fpga",
                        "10 1 1 --gres=scratch:60",
                        "10 1 1 --gres=scratch:60",
                        "10 1 1 --gres=fpga:1")
                .startsAt(queue, 0, 0, 10, 20);
    }

    @Test
    void otherResourcesHaveModelsToo() {
        site("NodeName=n1 CPUs=8 Gres=fpga:u250:1,fpga:u50:2")
                .jobs(
                        "20 1 1 --gres=fpga:u250:1",
                        "10 1 1 --gres=fpga:2",
                        "10 1 1 --gres=fpga:u50:1",
                        "10 1 1 --gres=fpga:3")
                .startsAt(queue, 0, 0, 10, 20);
    }

    @Test
    void oneThatNoJobUsesUpOnlyChoosesTheNode() {
        site("NodeName=n1 CPUs=8 Gres=lustre:no_consume:3", "NodeName=n2 CPUs=8 Gres=lustre:no_consume:4")
                .jobs("10 1 1 --gres=lustre:4", "10 1 1 --gres=lustre:4")
                .startsAt(queue, 0, 0)
                .runsOn("n2", "n2");
    }

    @Test
    void aJobsShardsLieInOneGpu() {
        site("NodeName=n1 CPUs=8 Gres=gpu:2,shard:8")
                .jobs(
                        "30 1 1 --gres=shard:3",
                        "20 1 1 --gres=shard:3",
                        "10 1 1 --gres=shard:1",
                        "10 1 1 --gres=shard:2")
                .startsAt(queue, 0, 0, 0, 20);
    }

    @Test
    void aGpuIsGivenWholeOrInShardsButNotBoth() {
        site("NodeName=n1 CPUs=8 Gres=gpu:2,shard:8")
                .jobs("20 1 1 --gres=shard:1", "60 1 1 --gres=gpu:1", "10 1 1 --gres=gpu:1", "10 1 1 --gres=shard:4")
                .startsAt(queue, 0, 0, 20, 30);
    }

    @Test
    void aJobWithoutLicencesPassesOneThatLacksThem() {
        Replays.Result result = site("Licenses=Solver:3,viewer", "NodeName=n[1-2] CPUs=4")
                .jobs(
                        "60 1 1 -L solver:2",
                        "10 1 1 -L solver:2,viewer -C x",
                        "10 1 1",
                        "10 1 1 -L solver",
                        "10 1 1 -L solver:4")
                .startsAt(queue, 0, 60, 0, 0, Replays.NEVER);

        assertThat(result.job("2").reason()).contains("license/solver");
        assertThat(result.metrics().utilisation()).containsKey("license/solver");
    }

    @Test
    void slurmLetsLaterJobsTakeTheLicencesThatOneWaitsForUnlessBackfillReservesThem() {
        for (String parameter : List.of("bf_continue", "bf_licenses")) {
            boolean isProtected = !queue.equals("slurm") || parameter.equals("bf_licenses");
            site("SchedulerParameters=" + parameter, "Licenses=x:2", "NodeName=n[1-3] CPUs=1")
                    .jobs("20 1 1 -L x", "10 1 1 -L x:2", "40 1 1 -L x", "10 1 1 -L x")
                    .startsAt(queue, isProtected ? new long[] {0, 20, 30, 0} : new long[] {0, 40, 0, 20});
        }
    }

    @Test
    void limitsCountModelsOtherResourcesAndLicences() {
        site("AccountingStorageEnforce=limits", "Licenses=x:9", "NodeName=n1 CPUs=16 Gres=gpu:a100:2,gpu:t4:2,fpga:4")
                .file("qos.txt", "Name|GrpTRES", "normal|gres/gpu:a100=1,gres/fpga=2,license/x=1")
                .jobs(
                        "10 1 1 --gres=gpu:a100:1",
                        "20 1 1 --gres=fpga:2,gpu:t4:2",
                        "30 1 1 -L x",
                        "10 1 1 --gres=gpu:a100:1",
                        "10 1 1 --gres=fpga",
                        "10 1 1 -L x")
                .startsAt(queue, 0, 0, 0, 10, 20, 30);
    }

    @Test
    void aJobHoldsWhatTheLogSaysAsFarAsTheSiteHasIt() {
        site("Licenses=a:1,b:1", "NodeName=n1 CPUs=8 Gres=gpu:2,shard:8,tmp:200")
                .jobs(
                        "30 1 1 -L a got=,license/a=3",
                        "20 1 1 -L a|b got=,license/b=1",
                        "10 1 1 got=,gres/shard=8",
                        "10 1 1 got=,gres/tmp=400",
                        "10 1 1 --gres=gpu:1")
                .startsAt(queue, 0, 0, 0, 0, 10);
    }

    @Test
    void modelsThatTheLogLacksAreThoseOfTheCommandLine() {
        site("NodeName=n1 CPUs=8 Gres=gpu:a100:2,gpu:t4:2")
                .jobs(
                        "20 1 1 --gres=gpu:a100:1,gpu:t4:2 got=,gres/gpu=3,gres/gpu:a100=1",
                        "10 1 1 --gres=gpu:a100:1",
                        "10 1 1 --gres=gpu:t4:1")
                .startsAt(queue, 0, 0, 20);
    }

    @Test
    void aModelsLimitDoesNotHoldAJobThatNamesNone() {
        site("AccountingStorageEnforce=limits", "NodeName=n1 CPUs=8 Gres=gpu:a100:2")
                .file("qos.txt", "Name|GrpTRES", "normal|gres/gpu:a100=0")
                .jobs("10 1 1 --gres=gpu:1", "10 1 1 --gres=gpu:1")
                .startsAt(queue, 0, 0);
    }
}
