package dev.allot.sim.trace;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * One job of a trace. Times are seconds.
 *
 * @param name empty if the trace gives none, as is {@code user}
 * @param submit when the replay is given it, which for one with a {@link Past} is later than {@link #submitted}
 * @param runTime 0 only for a job that was cancelled before it could show one; it never runs
 * @param recordedStart when it really started, or {@link #UNRECORDED}. Only a warm start depends on this.
 */
public record TraceJob(
        String id,
        String name,
        String user,
        long submit,
        long runTime,
        long estimate,
        Request request,
        JobTerms terms,
        Course course,
        long recordedStart,
        JobLabels labels) {
    public static final long UNRECORDED = Long.MIN_VALUE;

    public TraceJob lasting(long otherRunTime, long otherEstimate) {
        return new TraceJob(
                id, name, user, submit, otherRunTime, otherEstimate, request, terms, course, recordedStart, labels);
    }

    /** Returns a moldable job at one of its sizes. */
    public TraceJob at(Size size) {
        return new TraceJob(
                id,
                name,
                user,
                submit,
                size.scale(runTime),
                size.scale(estimate),
                size.request(),
                terms,
                course,
                recordedStart,
                labels);
    }

    public TraceJob under(JobTerms otherTerms, Course otherCourse) {
        return new TraceJob(
                id, name, user, submit, runTime, estimate, request, otherTerms, otherCourse, recordedStart, labels);
    }

    /** Returns it as it is taken to go on where nothing is known of its end. */
    public TraceJob toItsLimit() {
        Course open = Course.UNFINISHED.after(course.past());
        return lasting(estimate, estimate).under(terms, course.unfinished() ? course : open);
    }

    /** Returns what a queue is told of it. */
    public Submission submission(int number, long time, RequestKind kind, JobTerms currentTerms) {
        return new Submission(number, id, name, user, time, estimate, kind, currentTerms, Membership.NONE);
    }

    /** Returns when its user submitted it. */
    public long submitted() {
        Past past = course.past();
        return past == null ? submit : submit - past.waited() - ranBefore();
    }

    public boolean wasRunning() {
        return course.past() != null && course.past().isRunning();
    }

    /** Returns how long it had run when the replay took it over. */
    public long ranBefore() {
        return course.past() == null ? 0 : Math.max(0, course.past().ran());
    }

    /**
     * Returns it as a replay that begins at a time after its submission takes it over. Its begin time is then when its
     * age began to count.
     *
     * @param start of its run, or {@link #UNRECORDED}
     */
    public TraceJob takenOverAt(long time, long start) {
        long first = submitted();
        Past past = start == UNRECORDED || start > time
                ? new Past(time - first, Past.WAITING, null, false)
                : new Past(Math.max(0, start - first), time - Math.max(start, first), null, false);
        JobTerms aged =
                terms.waitingFor(terms.begin() == 0 ? first : Math.max(first, terms.begin()), terms.dependencies());
        return new TraceJob(
                id, name, user, time, runTime, estimate, request, aged, course.after(past), recordedStart, labels);
    }

    /** Returns a job that has a past with another one. */
    public TraceJob recalling(UnaryOperator<Past> change) {
        return under(terms, course.after(change.apply(requireNonNull(course.past()))));
    }

    public TraceJob asking(Request other) {
        return new TraceJob(id, name, user, submit, runTime, estimate, other, terms, course, recordedStart, labels);
    }

    /** Returns the job with all its times later by so much. One that a replay takes over stays where that begins. */
    public TraceJob shifted(long by) {
        return course.past() == null ? retimed(time -> time + by) : this;
    }

    /** Returns the job with each of its times mapped. */
    public TraceJob retimed(LongUnaryOperator map) {
        long begin = map.applyAsLong(terms.begin());
        boolean cancelled = course.cancelAt() != Course.NOT_CANCELLED;
        return new TraceJob(
                id,
                name,
                user,
                map.applyAsLong(submit),
                runTime,
                estimate,
                request,
                terms.begin() == 0
                        ? terms
                        : terms.waitingFor(course.past() == null ? Math.max(0, begin) : begin, terms.dependencies()),
                cancelled ? course.cancelledAt(map.applyAsLong(course.cancelAt())) : course,
                recordedStart == UNRECORDED ? UNRECORDED : map.applyAsLong(recordedStart),
                labels);
    }
}
