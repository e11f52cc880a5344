package dev.allot.notation;

/** A policy threw. The message names it, and the cause is what it threw. */
public final class PolicyException extends InputException {
    private static final long serialVersionUID = 1L;

    /** Reports the fault of a policy, given as in {@code match policy 'coolest'}. */
    public PolicyException(String policy, Throwable fault) {
        super(policy + " failed: " + fault);
        initCause(fault);
    }

    /** The fault is not the input's, so it takes no place there. */
    @Override
    public InputException at(Location outer) {
        return this;
    }
}
