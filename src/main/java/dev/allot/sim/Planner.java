package dev.allot.sim;

/** Keeps the reservations, and starts jobs around them. Every start is a placement by the matcher. */
interface Planner extends WaitingSet.Filter {
    /** The obstacle of a job that the queue policy holds back although there is room for it now. */
    String EARLIER_JOBS = "earlier jobs";

    void advanceTo(long time);

    /** Returns whether a job without a reservation could start now. */
    boolean fitsNow(SimJob job);

    /** Places a job without a reservation if it fits now, and returns whether it did. */
    boolean start(SimJob job);

    /** Reserves the job's earliest window in place of any it holds, and returns its start or {@code UNRESERVED}. */
    long reserve(SimJob job);

    /** Places a job whose reservation starts now. */
    void startReserved(SimJob job);

    /** Frees what a job has held or reserved from {@code start} until its estimate. */
    void release(SimJob job, long start);

    /** Says in a few words what keeps a waiting job from starting now. */
    String obstacle(SimJob job);
}
