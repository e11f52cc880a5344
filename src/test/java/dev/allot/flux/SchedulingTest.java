package dev.allot.flux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Frames;
import dev.allot.flux.wire.Message;
import dev.allot.flux.wire.RpcException;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The protocol of RFC 27, as the job manager sees it. */
class SchedulingTest {
    private static final String ALL = "slot=4/node";
    private static final String ONE = "slot/node";
    private static final int GUEST = 2;

    private ScriptedBroker broker;

    @BeforeEach
    void listen(@TempDir Path folder) throws IOException {
        broker = new ScriptedBroker(folder);
    }

    @AfterEach
    void close() throws IOException {
        broker.close();
    }

    private static String ranks(JsonNode execution) {
        return execution.at("/R_lite/0/rank").asString();
    }

    private void assertStartsIn(long id, double seconds) throws InterruptedException {
        double expected = broker.now() + seconds;
        JsonNode shown =
                broker.annotations(id, each -> Math.abs(each.path("t_estimate").asDouble(0) - expected) < 25);
        assertThat(shown.get("reason_pending").asString()).isNotEmpty();
    }

    @Test
    void rHasSlotsAndTheTimesOfTheWallClock() throws Exception {
        JsonNode r = broker.start("easy").run(1, "slot=3/core=2", 90.5);

        assertThat(r.get("nslots").asInt()).isEqualTo(3);
        assertThat(r.get("starttime").asDouble()).isCloseTo(broker.now(), within(25.0));
        assertThat(r.get("expiration").asDouble() - r.get("starttime").asDouble())
                .isCloseTo(90.5, within(1e-3));
        assertThat(broker.run(2, "slot=2{a}/node{x}/slot{b}/core", 0).toString())
                .contains("\"rank\":\"2-3\",\"children\":{\"core\":\"0-3\"}", "\"expiration\":0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress", "hybrid", "easy-sjbf", "slurm"})
    void aJobHoldsItsNodesPastItsLimitUntilEachIsFreed(String queue) throws Exception {
        broker.start(queue).run(1, ALL, 10);
        broker.alloc(2, ONE, 10);
        broker.alloc(3, "slot=3/node", 10);
        broker.skip(3600);
        broker.sync();

        broker.free(1, "2", false);
        assertThat(ranks(broker.started(2))).isEqualTo("2");
        broker.free(1, "0", false);
        broker.sync();
        broker.free(1, "1,3", true);
        assertThat(ranks(broker.started(3))).isEqualTo("0-1,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"slot/core=4{-x}", "node/core=4{-x}", "slot=4/core{-x}", "node/slot/[core;gpu{-x}]"})
    void noCoreOrGpuGoesToTwoJobsEvenAcrossARestart(String shape) throws Exception {
        broker.resources = "{'version':1,'execution':{'R_lite':[{'rank':'0','children':{'core':'0-3','gpu':'0'}}],"
                + "'nodelist':['n0']}}";
        broker.start("easy").run(1, shape, 600);
        broker.alloc(2, shape, 600);
        broker.sync();
        broker.hangUp();
        broker.running.add("{'id':1}");

        broker.start("easy").alloc(2, shape, 600);
        broker.sync();
        broker.free(1, "0", true);
        broker.started(2);
    }

    @Test
    void aFreedNodeIsNotPassedOnIfWordHasComeThatItIsDown() throws Exception {
        broker.start("easy").run(1, ALL, 600);
        broker.alloc(2, ONE, 600);
        broker.sync();

        broker.whileBusy(() -> {
            broker.free(1, "0-3", true);
            broker.update("{'down':'0'}");
        });
        assertThat(ranks(broker.started(2))).isEqualTo("1");
    }

    @Test
    void hostsAreReadAsFluxSpellsThem() throws Exception {
        broker.resources = ScriptedBroker.FOUR_NODES.replace("n[0-3]", "n01,n05,n5,n6");
        broker.start("easy")
                .allocJobspec(
                        1, ScriptedBroker.jobspec("slot=2/node", "'constraints':{'and':[{'hostlist':['n[01,5]']}]}"));
        assertThat(ranks(broker.started(1))).isEqualTo("0,2");
    }

    @Test
    void priorityAndCancellationReorderTheLine() throws Exception {
        broker.start("easy").run(1, ALL, 600);
        LongStream.rangeClosed(2, 4).forEach(id -> broker.alloc(id, ALL, 600));
        broker.tell("sched.prioritize", "{'jobs':[[4,30],[99,1],[1,5]]}");
        broker.tell("sched.cancel", "{'id':2}");
        assertThat(broker.response().toString()).isEqualTo("{\"id\":2,\"type\":3}");
        broker.tell("sched.cancel", "{'id':1}");
        broker.sync();

        broker.free(1, "0-3", true);
        broker.started(4);
        broker.free(4, "0-3", true);
        broker.started(3);
    }

    @Test
    void onlyAJobThatEndsInTimeBackfillsAndOneWithoutALimitNever() throws Exception {
        broker.start("easy").run(1, "slot=3/node", 0);
        broker.alloc(2, ALL, 600);
        broker.alloc(3, ONE, 0);
        broker.run(4, ONE, 3600);

        assertThat(broker.annotations(2, any -> true).get("t_estimate").isNull())
                .isTrue();
    }

    @Test
    void estimatesCountTheJobsAheadFollowANewExpirationAndAreClearedByTheStart() throws Exception {
        double start = broker.start("easy").run(1, ALL, 600).get("starttime").asDouble();
        broker.alloc(2, ALL, 1000);
        broker.alloc(3, ALL, 1000);
        assertStartsIn(3, 1600);
        assertThat(broker.annotations(2, any -> true).get("reason_pending").asString())
                .contains("4 nodes in use");

        assertThat(broker.ask("sched.expiration", "{'id':1,'expiration':" + (start + 5000) + "}", Message.OWNER)
                        .number())
                .isZero();
        assertStartsIn(2, 5000);
        assertThat(broker.ask("sched.expiration", "{'id':2,'expiration':0}", Message.OWNER)
                        .number())
                .isEqualTo(RpcException.NOT_FOUND);

        broker.free(1, "0-3", true);
        assertThat(broker.response().at("/annotations/sched").toString())
                .isEqualTo("{\"reason_pending\":null,\"t_estimate\":null}");
    }

    @Test
    void underFcfsAnEstimateIsNoEarlierThanTheOneAhead() throws Exception {
        broker.start("fcfs").run(1, "slot=3/node", 600);
        broker.alloc(2, ALL, 1000);
        broker.alloc(3, ONE, 10);

        assertStartsIn(3, 1600);
        assertThat(broker.annotations(3, any -> true).get("reason_pending").asString())
                .isEqualTo("earlier jobs");
    }

    @Test
    void moreJobsWithoutALimitThanTheCalendarHoldsStillRunInTurn() throws Exception {
        broker.start("conservative-compress").run(1, ALL, 0);
        LongStream.rangeClosed(2, 120).forEach(id -> broker.alloc(id, ALL, 0));
        broker.annotations(120, any -> true);

        for (long id = 2; id <= 120; id++) {
            broker.free(id - 1, "0-3", true);
            broker.started(id);
        }
    }

    @Test
    void noJobOutlastsTheInstance() throws Exception {
        double end = Math.floor(broker.now()) + 1000;
        broker.resources = ScriptedBroker.FOUR_NODES.replace("'nodelist'", "'expiration':" + end + ",'nodelist'");
        broker.start("easy");

        assertThat(broker.run(1, ONE, 0).get("expiration").asDouble()).isEqualTo(end);
        assertThat(broker.run(2, ONE, 5000).get("expiration").asDouble()).isEqualTo(end);
        for (double later : new double[] {0, end + 1}) {
            assertThat(broker.ask("sched.expiration", "{'id':1,'expiration':" + later + "}", Message.OWNER)
                            .payload())
                    .isEqualTo("the job would outlast the instance");
        }
        broker.update("{'expiration':" + (end + 50) + "}");
        assertThat(broker.run(3, ONE, 0).get("expiration").asDouble()).isEqualTo(end + 50);
        broker.skip(2000);
        broker.alloc(4, ONE, 1);
        assertThat(broker.denied(4)).isEqualTo("the instance has expired");
    }

    @Test
    void whenTheInstanceIsExtendedOnlyItsJobsWithoutALimitRunLonger() throws Exception {
        double end = Math.floor(broker.now()) + 1000;
        broker.resources = ScriptedBroker.FOUR_NODES.replace("'nodelist'", "'expiration':" + end + ",'nodelist'");
        broker.start("easy").run(1, "slot=3/node", 0);
        broker.run(2, ONE, 3000);
        broker.alloc(3, ONE, 60);

        broker.update("{'expiration':" + (end + 5000) + "}");
        assertStartsIn(3, 1000);
        broker.alloc(4, ALL, 60);
        broker.annotations(4, any -> any.get("t_estimate").isNull());
    }

    @Test
    void aJobThatCanNeverRunOrIsMalformedFailsAlone() throws Exception {
        broker.start("easy").alloc(1, "node/slot/core=9", 60);
        assertThat(broker.denied(1)).startsWith("unsatisfiable: ").contains("short of core (at most 4)");
        String deep = "{'resources':" + "[".repeat(2000) + "]".repeat(2000) + "}";
        long id = 2;
        for (String bad : List.of(
                "null",
                "{'resources':[{'type':'core'}]}",
                ScriptedBroker.jobspec(ONE, "'duration':'x'"),
                ScriptedBroker.jobspec(ONE, "'constraints':{'nor':[]}"),
                deep)) {
            broker.allocJobspec(id, bad);
            assertThat(broker.denied(id++)).startsWith("malformed jobspec: ");
        }
        assertThat(broker.ask("sched.free", "{'id':", Message.OWNER).number()).isEqualTo(RpcException.MALFORMED);

        assertThat(ranks(broker.run(9, ALL, 60))).isEqualTo("0-3");
    }

    @Test
    void aJobWhoseRCannotBeStoredIsDeniedAndHoldsNothing() throws Exception {
        broker.errors.put("kvs.commit", 28);
        broker.start("easy").alloc(1, ALL, 60);
        assertThat(broker.denied(1)).contains("could not be stored", "errno 28");

        broker.errors.clear();
        broker.run(2, ALL, 60);
    }

    @Test
    void guestsMayAskAboutFeasibilityAndResourcesAndNothingElse() throws Exception {
        broker.start("easy").run(1, "slot/core=3", 60);
        broker.update("{'down':'3'}");

        assertThat(broker.ask("feasibility.check", "{'jobspec':" + ScriptedBroker.jobspec(ALL, "") + "}", GUEST)
                        .number())
                .isZero();
        Message refusal =
                broker.ask("feasibility.check", "{'jobspec':" + ScriptedBroker.jobspec("slot/gpu", "") + "}", GUEST);
        assertThat(refusal.number()).isEqualTo(RpcException.UNSATISFIABLE);
        assertThat(refusal.payload()).contains("the graph has no gpu");
        JsonNode status = Broker.result(broker.ask("sched.resource-status", "", GUEST));
        assertThat(Stream.of("all", "down", "allocated")
                        .map(key -> ranks(status.get(key).get("execution"))))
                .containsExactly("0-3", "3", "0");
        assertThat(status.at("/allocated/execution/R_lite/0/children/core").asString())
                .isEqualTo("0-2");
        assertThat(broker.ask("sched.free", "{'id':1,'final':true}", GUEST).number())
                .isEqualTo(RpcException.NOT_PERMITTED);
    }

    @Test
    void ranksThatShareAHostGoDownUpAndAwayOneByOne() throws Exception {
        broker.resources = ScriptedBroker.FOUR_NODES.replace("n[0-3]", "h,h,h,h");
        broker.start("easy").update("{'down':'0'}");
        assertThat(ranks(broker.run(1, "slot=2/node", 600))).isEqualTo("1-2");
        broker.alloc(2, "slot=2/node", 600);
        broker.alloc(3, ALL, 600);
        broker.sync();

        broker.update("{'shrink':'1','down':'1'}");
        assertThat(broker.denied(3)).startsWith("unsatisfiable");
        broker.update("{'up':'0'}");
        assertThat(ranks(broker.started(2))).isEqualTo("0,3");
        broker.alloc(4, ONE, 600);
        broker.free(1, "1", false);
        broker.sync();
        broker.free(1, "2", true);
        assertThat(ranks(broker.started(4))).isEqualTo("2");
    }

    @Test
    void constraintsFollowTheInstancesProperties() throws Exception {
        String onB = ScriptedBroker.jobspec(ONE, "'constraints':{'properties':['b']}");
        broker.start("easy").allocJobspec(1, onB);
        assertThat(ranks(broker.started(1))).isEqualTo("2");
        broker.update("{'property-remove':{'b':'3'}}");
        broker.allocJobspec(2, onB);
        broker.sync();

        broker.update("{'property-add':{'b':'1'}}");
        assertThat(ranks(broker.started(2))).isEqualTo("1");
    }

    @Test
    void eachQueueHasItsNodesAndItsOwnHead() throws Exception {
        broker.config =
                "{'queues':{'a':{'requires':['a'],'policy':{'limits':{'duration':'1m'}}},'b':{'requires':['b']}},"
                        + "'policy':{'jobspec':{'defaults':{'system':{'queue':'a'}}}}}";
        assertThat(ranks(broker.start("fcfs").run(1, "slot=2/node", 600))).isEqualTo("0-1");
        broker.alloc(2, ONE, 600);
        broker.allocJobspec(3, ScriptedBroker.jobspec(ONE, "'queue':'b'"));
        assertThat(ranks(broker.started(3))).isEqualTo("2");
        broker.allocJobspec(4, ScriptedBroker.jobspec(ONE, "'queue':'new'"));
        assertThat(broker.denied(4)).contains("unknown queue 'new'");

        broker.config = broker.config.replace("'b':", "'new':");
        broker.allocJobspec(5, ScriptedBroker.jobspec(ONE, "'queue':'new'"));
        assertThat(ranks(broker.started(5))).isEqualTo("3");
    }

    @Test
    void aNewSchedulerTakesOverWhatTheRunningJobsStillHold() throws Exception {
        broker.start("easy").run(1, "slot=3/node", 600);
        broker.run(2, "slot/core", 900);
        assertThat(broker.hangUp()).endsWith("the broker has gone away");
        broker.running.addAll(List.of("{'id':1,'free':'1'}", "{'id':2}"));

        assertThat(ranks(broker.start("easy").run(3, ONE, 60))).isEqualTo("1");
        broker.alloc(4, ALL, 60);
        assertStartsIn(4, 900);
        assertThat(broker.news).last().isEqualTo("scheduling 4 nodes, with 2 running jobs");
    }

    @Test
    void whatFluxFreesUntoldBeforeTheSchedulerIsReadyIsFree() throws Exception {
        broker.start("easy").run(1, "slot=3/node", 600);
        broker.run(2, ONE, 600);
        broker.hangUp();
        broker.running.addAll(List.of("{'id':1}", "{'id':2}"));
        broker.runningWhenReady = List.of("{'id':1,'free':'1'}");

        assertThat(ranks(broker.start("easy").run(3, "slot=2/node", 60))).isEqualTo("1,3");
    }

    @Test
    void theNodesOfAJobThatCannotBeTakenOverAreGivenToNoOneUntilItIsFreed() throws Exception {
        broker.kvs.put(
                ScriptedBroker.key(1),
                "{'version':1,'execution':{'R_lite':[{'rank':'0','children':{'core':'7'}}],'nodelist':['n0']}}");
        broker.running.add("{'id':1}");
        broker.start("easy").alloc(2, ALL, 60);
        broker.sync();
        assertThat(broker.news)
                .first()
                .isEqualTo("rank 0 is kept from new jobs until job 1 is freed: n0 does not have all of core 7");

        broker.free(1, "0", true);
        broker.started(2);
    }

    @Test
    void anotherSchedulerOrAnOverlongFrameEndsItWithOneLine() throws Exception {
        broker.errors.put("service.add", RpcException.EXISTS);
        assertThat(broker.connect(ScriptedBroker.settings("easy", null, null)).end())
                .contains("another scheduler is loaded");

        broker.errors.clear();
        broker.start("easy")
                .sendBytes(Frames.encode(Message.request("a", "", 0, 1)).putInt(4, Integer.MAX_VALUE));
        assertThat(broker.end()).contains("a frame of 2147483647 bytes; the limit is");
    }

    @ParameterizedTest
    @CsvSource({"ssh://host/run, only a local:// socket", "local:///no/such/socket, no Flux broker answers"})
    void aUriWithoutALocalBrokerIsRefused(String uri, String reason) {
        assertThatThrownBy(
                        () -> FluxScheduler.run(uri, ScriptedBroker.settings("easy", null, null), () -> 0, line -> {}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(uri + ": " + reason);
    }
}
