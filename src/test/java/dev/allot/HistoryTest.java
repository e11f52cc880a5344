package dev.allot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.policy.MatchPolicy;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HistoryTest {
    /** So that a setting which is added later cannot be left out of the saved state. */
    @Test
    void everySettingIsRestored() {
        Settings unusual = Settings.FLUXION
                .withPolicy(MatchPolicy.named("random:7"))
                .withSubsystem("power")
                .withPruneFilters("rack:node")
                .withFlexibleSlots(true)
                .withWholeStorageNodes(true)
                .withJgfUnits(false)
                .withSearchBudget(9);
        assertThat(Settings.class.getDeclaredFields())
                .filteredOn(field -> !Modifier.isStatic(field.getModifiers()))
                .allSatisfy(field -> {
                    field.setAccessible(true);
                    assertThat(field.get(unusual)).as(field.getName()).isNotEqualTo(field.get(Settings.DEFAULT));
                });

        String saved =
                new History(Scheduler.of(Scheduler.readGraph(Path.of("graphs/power.graphml")), unusual)).toJson();

        assertThat(History.fromJson(saved).scheduler().ledger().engine().options())
                .usingRecursiveComparison()
                .isEqualTo(unusual.options());
    }

    @Test
    void aStepOfManyChangesIsTakenBackWhole() {
        Scheduler scheduler = Machines.rabbit("first");
        Machines.allocate(scheduler, "slot/core");
        String expected =
                scheduler.match(Machines.job("slot=20/core")).orElseThrow().toR();
        History history = new History(scheduler);
        Machines.allocate(scheduler, "slot=3/node");
        scheduler.setPolicy(MatchPolicy.named("low"));
        scheduler.remove("hare15");
        scheduler.advanceTo(5);
        scheduler.forget(1);
        history.endStep();

        assertThat(history.undo()).isTrue();

        assertThat(scheduler.match(Machines.job("slot=20/core")).orElseThrow().toR())
                .isEqualTo(expected);
        assertThat(scheduler.jobs()).map(Job::id).containsExactly(1L);
        assertThat(history.undo()).isFalse();
    }
}
