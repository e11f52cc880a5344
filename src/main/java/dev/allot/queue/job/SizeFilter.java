package dev.allot.queue.job;

/** A test of a job's size that, once it fails, also fails for every wider or longer job. */
public interface SizeFilter {
    SizeFilter ANY = (width, estimate) -> true;

    boolean mayFit(int width, long estimate);
}
