package dev.allot.queue.job;

/**
 * All that the queue is told of a job; its real run time is no part of that.
 *
 * @param time when it was submitted
 * @param estimate the seconds that it asks for
 * @param priority as its submitter states it; higher goes first
 */
public record Submission(String id, String user, long time, long estimate, RequestKind kind, long priority) {}
