package dev.allot.sim.queue;

import dev.allot.jobspec.Jobspec;
import java.util.List;

/** What a scheduler may know of a job; its real run time is hidden. Times are seconds on the trace's clock. */
public interface QueuedJob {
    /** The start of a job that holds no reservation. */
    long UNRESERVED = Long.MAX_VALUE;

    /** Returns the job's id in the trace. */
    String id();

    /** Returns who submitted the job, or the empty string. */
    String user();

    /** Returns when the job was submitted. */
    long submitTime();

    /** Returns the seconds the job asked for, after which it is killed. */
    long estimate();

    /** Returns what the job asks for, with its estimate as the duration. */
    Jobspec jobspec();

    /** Returns when the job's reservation starts, or {@link #UNRESERVED}. */
    long reservedStart();

    /** Returns the job's name, or the empty string. */
    default String name() {
        return "";
    }

    /** Returns the site's queue that it waits in, or the empty string. A job that names several appears once for each. */
    default String queue() {
        return "";
    }

    /** Returns the account that it is charged to, or the empty string. */
    default String account() {
        return "";
    }

    /** Returns its quality of service, or the empty string. */
    default String qos() {
        return "";
    }

    /** Returns its priority as last worked out, with any nice value taken off. Higher goes first within a tier. */
    default long priority() {
        return 0;
    }

    /** Returns the time from which it was allowed to start. */
    default long beginTime() {
        return submitTime();
    }

    /** Returns what it had to wait for before a policy could see it, such as {@code afterok:12}. */
    default List<String> dependencies() {
        return List.of();
    }

    /** Returns the array that it is a task of, or the empty string. */
    default String array() {
        return "";
    }

    /** Returns the heterogeneous job for which it stands, or the empty string. Starting it starts every part. */
    default String group() {
        return "";
    }

    /** Returns the site's advance reservation that it runs in, or the empty string. */
    default String reservation() {
        return "";
    }

    /** Returns the parts that start together with this one, itself first. Only that one is shown in the queue. */
    default List<? extends QueuedJob> parts() {
        return List.of(this);
    }

    /** Returns the job as it appears in each queue that it names, this one among them. */
    default List<? extends QueuedJob> entries() {
        return List.of(this);
    }

    /** Returns when nothing that it depends on kept it back any more. */
    default long eligibleSince() {
        return beginTime();
    }

    /** Returns whether someone waits for it at a terminal. */
    default boolean isInteractive() {
        return false;
    }

    /** Returns whether its QOS lets it keep resources from the jobs behind it. */
    default boolean mayReserve() {
        return true;
    }

    /** Returns whether it has been started. */
    default boolean hasStarted() {
        return false;
    }
}
