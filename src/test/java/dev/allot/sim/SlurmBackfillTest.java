package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;

import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backfill runs every 30 s from the first submission. No job here ends on that beat. */
class SlurmBackfillTest {
    /** Job b is due at 305, which rounds down to 300; n2 is idle until then. */
    private static final Setup BLOCKED = nodes(2).jobs("a 0 305 1", "b 4 10 2");

    /** Job d fits beside b's reservation, but would delay c. */
    private static Setup twoBlocked(String keys) {
        return nodes(4).jobs("a 0 305 3", "b 4 300 2 " + keys, "c 8 300 4 " + keys, "d 12 905 1");
    }

    @ParameterizedTest
    @CsvSource({"'', 30", "interval: 45, 45", "enabled: false, 317"})
    void itRunsOnlyOnItsTimer(String backfill, long start) {
        BLOCKED.rules("backfill: {" + backfill + "}")
                .jobs("c 8 10 1")
                .under("slurm")
                .startsAt(0, 306, start);
    }

    @Test
    void afterAQuietTimeItRunsAtTheFirstChange() {
        nodes(2).jobs("a 0 305 1", "b 100 10 2", "c 100 10 1").under("slurm").startsAt(0, 306, 100);
    }

    @ParameterizedTest
    @CsvSource({"10/260, 30", "10/400, 317"})
    void aJobPassesOnlyIfItsLimitEndsInTime(String times, long start) {
        BLOCKED.jobs("c 8 " + times + " 1").under("slurm").startsAt(0, 306, start);
    }

    @Test
    void runningJobsAreTakenToEndAtTheirLimits() {
        nodes(2).jobs("a 0 100/600 1", "b 4 10 2", "c 8 400 1").under("slurm").startsAt(0, 431, 30);
    }

    /** Job c would end at 303. */
    @ParameterizedTest
    @CsvSource({"60, 317", "1, 30"})
    void aReservationsStartRoundsDown(int resolution, long start) {
        BLOCKED.rules("backfill: {resolution: " + resolution + "}")
                .jobs("c 8 273 1")
                .under("slurm")
                .startsAt(0, 306, start);
    }

    @ParameterizedTest
    @CsvSource({"10m, 306, 317", "2m, 936, 30"})
    void nothingIsReservedBeyondTheWindow(String window, long wide, long narrow) {
        BLOCKED.rules("backfill: {window: " + window + "}")
                .jobs("c 8 905 1")
                .under("slurm")
                .startsAt(0, wide, narrow);
    }

    @ParameterizedTest
    @CsvSource({"slurm, 306, 306", "easy, 305, 8"})
    void wholeNodesAreReservedForAJobThatSharesThem(String queue, long wide, long narrow) {
        nodes(2).jobs("a 0 305 1", "b 4 10 node=2/slot/core", "c 8 905 slot/core")
                .under(queue)
                .startsAt(0, wide, narrow);
    }

    @Test
    void everyBlockedJobGetsAReservation() {
        twoBlocked("").under("slurm").startsAt(0, 306, 607, 908);
    }

    @Test
    void aQueueGetsNoMoreReservationsThanItMay() {
        twoBlocked("")
                .rules("backfill: {reservations_per_queue: 1}")
                .under("slurm")
                .startsAt(0, 306, 936, 30);
    }

    @Test
    void anArrayGetsNoMoreReservationsThanItMay() {
        twoBlocked("array=A").under("slurm").startsAt(0, 306, 607, 908);
        twoBlocked("array=A")
                .rules("backfill: {depth_per_array: 1}")
                .under("slurm")
                .startsAt(0, 306, 936, 30);
    }

    @Test
    void eachRunPlansAfresh() {
        BLOCKED.jobs("c 40 100 2 priority=99").under("slurm").startsAt(0, 407, 306);
    }

    /** Job c is looked at, and starts at 30, only if b has not used up a depth that they share. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            depth: 2,                   u, x, p, 30
            depth: 1,                   v, y, q, 317
            depth_per_user: 1,          u, y, q, 317
            depth_per_user: 1,          v, x, p, 30
            depth_per_queue: 1,         v, x, q, 317
            depth_per_queue: 1,         u, y, p, 30
            depth_per_user_in_queue: 1, u, x, q, 317
            depth_per_user_in_queue: 1, u, y, p, 30
            depth_per_user_in_queue: 1, v, x, p, 30
            depth_per_association: 1,   u, y, p, 317
            depth_per_association: 1,   u, x, q, 30
            depth_per_association: 1,   v, x, p, 30
            """)
    void aJobBeyondADepthIsNotLookedAt(String depth, String user, String queue, String account, long start) {
        nodes(2).rules("backfill: {" + depth + "}", "queues: {x: {}, y: {}}")
                .rules("accounts: {p: {users: {u: {}, v: {}}}, q: {users: {u: {}, v: {}}}}")
                .jobs("a 0 305 1 user=u queue=x account=p", "b 4 10 2 user=u queue=x account=p")
                .jobs("c 8 10 1 user=%s queue=%s account=%s".formatted(user, queue, account))
                .under("slurm")
                .startsAt(0, 306, start);
    }

    @Test
    void aRunStartsNoMoreJobsThanItMay() {
        nodes(3).rules("backfill: {starts: 1}")
                .jobs("a 0 305 1", "b 4 10 3", "c 8 100 1", "d 8 100 1")
                .under("slurm")
                .startsAt(0, 306, 30, 60);
    }

    /** With no main pass, every start is on the beat. At 30, job b is 26 s old. */
    @ParameterizedTest
    @CsvSource({
        "min_age: 20, 330, 360",
        "min_age: 40, 960, 30",
        "min_priority: 40, 330, 360",
        "min_priority: 60, 960, 30"
    })
    void aJobTooYoungOrTooLowGetsNoReservation(String least, long wide, long narrow) {
        nodes(2).rules("passes: {enabled: false}", "backfill: {" + least + "}")
                .jobs("a 0 305 1", "b 4 10 2 priority=50", "c 8 905 1")
                .under("slurm")
                .startsAt(0, wide, narrow);
    }

    @ParameterizedTest
    @ValueSource(strings = {"qos=meek", "user=u", "begin=200", "dependency=afterok:a"})
    void aJobThatARuleHoldsReservesNothing(String held) {
        nodes(2).rules(
                        "passes: {enabled: false}",
                        "qos: {normal: {limits: {user: {jobs: 1}}}, meek: {reserves: false}}")
                .jobs("a 0 305 1 user=u", "b 4 10 2 " + held, "c 8 905 1 user=v")
                .under("slurm")
                .startsInOrder("a", "c", "b");
    }

    @Test
    void thePartsOfAJobStartOnceAllCan() {
        nodes(2).jobs("a 0 305 1", "b 4 10 1 group=g", "c 4 10 1 group=g", "d 8 905 1")
                .under("slurm")
                .startsAt(0, 330, 330, 341);
    }

    @Test
    void aJobIsProtectedInsideAnAdvanceReservation() {
        nodes(2).rules("reservations: [{name: r, nodes: 'n[1-2]', from: 0, to: 1d}]")
                .jobs("a 0 600 1 reservation=r", "b 4 100 2 reservation=r")
                .jobs("c 8 900 1 reservation=r", "d 8 60 1 reservation=r")
                .under("slurm")
                .startsAt(0, 600, 701, 30);
    }

    @Test
    void maintenanceKeepsOffAJobWhoseLimitReachesIntoIt() {
        nodes(2).rules("reservations: [{name: maint, nodes: 'n[1-2]', from: 300, to: 600}]")
                .jobs("a 0 10/301 1", "b 0 10/299 1")
                .under("slurm")
                .startsAt(600, 0);
    }
}
