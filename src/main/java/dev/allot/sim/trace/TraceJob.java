package dev.allot.sim.trace;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;
import java.util.function.LongUnaryOperator;

/**
 * One job of a trace. Times are seconds.
 *
 * @param name empty if the trace gives none, as is {@code user}
 * @param runTime 0 only for a job that was cancelled before it could show one; it never runs
 * @param recordedStart when it really started, or {@link #UNRECORDED}. No schedule depends on this.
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

    public TraceJob under(JobTerms otherTerms, Course otherCourse) {
        return new TraceJob(
                id, name, user, submit, runTime, estimate, request, otherTerms, otherCourse, recordedStart, labels);
    }

    /** Returns what a queue is told of it. */
    public Submission submission(int number, long time, RequestKind kind, JobTerms currentTerms) {
        return new Submission(number, id, name, user, time, estimate, kind, currentTerms, Membership.NONE);
    }

    /** Returns the job with all its times later by so much. */
    public TraceJob shifted(long by) {
        return retimed(time -> time + by);
    }

    /** Returns the job with each of its times mapped. */
    public TraceJob retimed(LongUnaryOperator map) {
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
                        : terms.waitingFor(Math.max(0, map.applyAsLong(terms.begin())), terms.dependencies()),
                cancelled
                        ? new Course(course.fails(), map.applyAsLong(course.cancelAt()), course.earlierRuns())
                        : course,
                recordedStart == UNRECORDED ? UNRECORDED : map.applyAsLong(recordedStart),
                labels);
    }
}
