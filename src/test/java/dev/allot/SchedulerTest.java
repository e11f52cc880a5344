package dev.allot;

import static dev.allot.Machines.allocate;
import static dev.allot.Machines.job;
import static dev.allot.Machines.rabbit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.allot.emit.Format;
import dev.allot.notation.Durations;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulerTest {
    private final Scheduler scheduler = rabbit("lonode");

    @Test
    void slotsSayWhichGpuGoesWithWhichCores() {
        assertThat(allocate(scheduler, "slot=2/[core=4;gpu]").slots())
                .flatExtracting(Slot::parts)
                .containsExactly(
                        new Slot.Part("core", "hare0", 0, IdSet.parse("0-3"), 4, ""),
                        new Slot.Part("gpu", "hare0", 0, IdSet.parse("0"), 1, ""),
                        new Slot.Part("core", "hare0", 0, IdSet.parse("8-11"), 4, ""),
                        new Slot.Part("gpu", "hare0", 0, IdSet.parse("1"), 1, ""));
    }

    @Test
    void amountsCountWhatIsShadowedButNotWhatIsSparedOrDown() {
        scheduler.setStatus("/cluster0/chassis0/hare1/socket0/core3", false);
        Allocation chassis = allocate(scheduler, "slot/chassis");
        assertThat(chassis.amount("core")).isEqualTo(63);
        assertThat(chassis.amount("ssd")).isZero();
        assertThat(chassis.spanned("node")).isEqualTo(4);
        assertThat(chassis.hosts()).hasToString("hare[0-3]");
        assertThat(allocate(scheduler, "node=5/slot/core").spanned("chassis")).isEqualTo(2);
    }

    @Test
    void anEndMovesUnlessAReservationIsInTheWay() {
        long running = allocate(scheduler, "node=16{x}").jobId();
        assertThat(scheduler.setEnd(running, 900)).isTrue();
        assertThat(scheduler.allocateOrReserve(job("node{x}")).orElseThrow().start())
                .isEqualTo(900);
        assertThat(scheduler.setEnd(running, 901)).isFalse();
        assertThat(scheduler.job(running).orElseThrow().end()).isEqualTo(900);
        assertThat(scheduler.setEnd(running, 10)).isTrue();
        assertThat(scheduler.matchEarliest(job("node=16{x}")).orElseThrow().start())
                .isEqualTo(10);
        assertThatThrownBy(() -> scheduler.setEnd(running, 0)).hasMessage("job 1 cannot end at 0 when it is 0");
    }

    @Test
    void theSameResourcesAreBookedAgainWhenTheyAreFree() {
        Allocation first = allocate(scheduler, "node=2/slot/core=3");
        Allocation again = scheduler.rebook(first).orElseThrow();
        assertThat(again.toR()).isEqualTo(first.toR().replace("0, \"expiration\": 600", "600, \"expiration\": 1200"));
        assertThat(scheduler.job(again.jobId()).orElseThrow().state()).isEqualTo(Job.State.RESERVED);
        scheduler.setStatus("/cluster0/chassis0/hare1/socket0/core2", false);
        assertThat(scheduler.rebook(first)).isInstanceOf(Outcome.Busy.class);
    }

    @Test
    void someTimeIsFoundUnlessThereIsNone() {
        assertThat(scheduler.matchAnyTime(job("node=16{x}")).orElseThrow().start())
                .isZero();
        allocate(scheduler, "slot/core");
        assertThat(scheduler.matchAnyTime(job("node=16{x}")).orElseThrow().start())
                .isEqualTo(600);
        assertThat(scheduler.matchAnyTime(job("node=17{x}"))).isInstanceOf(Outcome.Busy.class);
    }

    @Test
    void askingWithoutSomeJobsLeavesThemInPlace() {
        long small = allocate(scheduler, "node=4{x}").jobId();
        long large = allocate(scheduler, "node=12{x}").jobId();
        assertThat(scheduler.matchWithout(job("node=5{x}"), List.of(small))).isInstanceOf(Outcome.Busy.class);
        assertThat(scheduler
                        .matchWithout(job("node=5{x}"), List.of(large, large))
                        .orElseThrow()
                        .hosts())
                .hasToString("hare[4-8]");
        assertThatThrownBy(() -> scheduler.matchWithout(job("node"), List.of(large, 99L)))
                .hasMessage("there is no job 99");
        assertThat(scheduler.match(job("node{x}"))).isInstanceOf(Outcome.Busy.class);
    }

    @Test
    void theClockEndsJobsBeforeItStartsThoseThatFollow() {
        allocate(scheduler, "node=16{x}");
        assertThat(scheduler.allocateOrReserve(job("node{x}")).orElseThrow().start())
                .isEqualTo(600);
        assertThat(scheduler.advanceTo(599)).isEmpty();
        assertThat(scheduler.advanceTo(600))
                .extracting(Job::id, Job::state)
                .containsExactly(tuple(1L, Job.State.COMPLETED), tuple(2L, Job.State.ALLOCATED));
        assertThat(allocate(scheduler, "node=15{x}").start()).isEqualTo(600);
        assertThatThrownBy(() -> scheduler.advanceTo(599)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> scheduler.advanceTo(Durations.END_OF_TIME)).isInstanceOf(InputException.class);
    }

    @Test
    void aRefusalUsesAnIdAndAQuestionDoesNot() {
        assertThat(scheduler.allocate(job("node=17"))).isInstanceOf(Outcome.Busy.class);
        assertThat(scheduler.match(job("node")).orElseThrow().jobId()).isEqualTo(Allocation.NOT_BOOKED);
        assertThat(allocate(scheduler, "node").jobId()).isEqualTo(2);
        assertThat(scheduler.job(1)).isEmpty();
    }

    @Test
    void releasingARankSplitsTheExclusiveChassisAboveIt(@TempDir Path folder) throws IOException {
        Path rank = Files.writeString(
                folder.resolve("R"), allocate(rabbit("lonode"), "node{x}").toR());
        long chassis = allocate(scheduler, "chassis{x}").jobId();
        scheduler.release(chassis, ResourceSet.rv1(rank));
        assertThat(allocate(scheduler, "node=2{x}").ranks()).hasToString("0,4");
    }

    @Test
    void aJobIsAdoptedFromItsOwnJgfOnce(@TempDir Path folder) throws IOException {
        String jgf = allocate(rabbit("lonode"), "slot/[node;ssd=100{-x}]").print(Format.JGF);
        ResourceSet resources = ResourceSet.jgf(Files.writeString(folder.resolve("job.json"), jgf));
        assertThat(scheduler.adopt(7, resources, 0, 600).orElseThrow().print(Format.JGF))
                .isEqualTo(jgf);
        assertThat(scheduler.adopt(8, resources, 599, 600)).isInstanceOf(Outcome.Busy.class);
        assertThatThrownBy(() -> scheduler.adopt(7, resources, 600, 600)).hasMessage("job id 7 is in use");
        assertThat(scheduler.nextJobId()).isEqualTo(9);
    }

    @Test
    void anAttachedVertexWhoseJgfIdIsTakenGetsAnother(@TempDir Path folder) throws IOException {
        scheduler.attach(Files.writeString(folder.resolve("more.json"), """
                {"graph": {"edges": [{"source": "0", "target": "1"}], "nodes": [
                  {"id": "0", "metadata": {"type": "cluster", "paths": {"containment": "/cluster0"}}},
                  {"id": "1", "metadata": {"type": "ssd", "paths": {"containment": "/cluster0/ssd1"}}}]}}
                """));
        assertThat(scheduler.graph().vertexSet())
                .hasSize(Machines.RABBIT.vertexLimit() + 1)
                .map(scheduler.graph()::uniqId)
                .doesNotHaveDuplicates();
    }

    @Test
    void anAllocationOutlivesItsJobAndItsVertices() {
        Allocation allocation = allocate(scheduler, "node{x}");
        String before = allocation.toR();
        scheduler.remove(IdSet.of(0));
        scheduler.cancel(allocation.jobId());
        assertThat(allocation.toR()).isEqualTo(before);
        assertThat(allocate(scheduler, "node{x}").ranks()).hasToString("1");
    }

    @Test
    void anInterruptedSearchChangesNothing() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> scheduler.allocate(job("node=16{x}"))).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(allocate(scheduler, "node=16{x}").jobId()).isEqualTo(1);
    }

    @Test
    void unitsThatDoNotConvertAreAnErrorAndNoVerdict() {
        assertThatThrownBy(() -> scheduler.allocate(job("node/memory=5{unit:W}")))
                .isInstanceOf(InputException.class);
        assertThat(scheduler.nextJobId()).isEqualTo(1);
    }

    @Test
    void oneCoreDownLeavesTheOtherNodesCounted() {
        Scheduler impaired = rabbit("lonode");
        impaired.setStatus("/cluster0/chassis0/hare1/socket0/core3", false);
        for (Scheduler each : List.of(scheduler, impaired)) {
            for (int round = 0; round < 40; round++) {
                each.allocateOrReserve(Machines.job("node=" + (1 + round % 9) + "/slot/core=" + (3 + round % 11)))
                        .orElseThrow();
            }
        }

        assertThat(impaired.visits()).isLessThan(scheduler.visits() * 11 / 10);
    }

    @Test
    void partsAreBookedAsOneJobOnTheirOwnNodes() {
        Scheduler scheduler = Machines.rabbit("lonode");
        Allocation job = scheduler
                .allocateInParts(List.of(
                        Map.entry(Machines.job("slot=2/node"), BitSet.valueOf(new long[] {0b1110000})),
                        Map.entry(Machines.job("node/slot/core=3"), BitSet.valueOf(new long[] {0b10}))))
                .orElseThrow();
        assertThat(job.hosts()).hasToString("hare[1,4-5]");
        assertThat(job.amount("core")).isEqualTo(35);
        assertThat(scheduler.jobs()).hasSize(1);
    }
}
