package dev.allot.cli.repl;

import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.NodeLoad;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.stream.Stream;

/** Gives the commands' answers, to people or to programs. A command's lie between {@link #begin} and {@link #end}. */
interface Replies {
    /** The commands of a sourced file begin and end within the one that sourced it. */
    default void begin(int line) {}

    default void identify(Verb verb) {}

    /** A command that is neither done nor {@link #failed} was cut off by a fault that ends the run. */
    default void end(boolean isDone) {}

    /** The place is where the command stands; empty on a terminal. */
    void failed(String place, InputException fault);

    /** Fluxion writes a few faults among its answers, where people's expected files have them. */
    default void faultAsFluxion(String text) {}

    /** Freeing goes straight to the job's own bookings, so it walks no vertices. */
    default void walkedNothing(String what) {}

    void ruled(Ruling ruling);

    void explained(Explanation explanation);

    void explained(JobReport job);

    void described(JobReport job);

    void listed(Stream<JobReport> jobs);

    void totalled(JobLog.Totals totals);

    void advanced(List<Job> events);

    void found(String expression, String resources);

    void showed(List<NodeLoad> nodes);

    void status(String target, int[] vertices);

    void properties(String target, int[] vertices);

    void file(String name, String text);

    void help(List<Verb> verbs);

    /** Gives a setting's value, such as the policy. */
    void setting(String name, String value);

    void undid(String command);
}
