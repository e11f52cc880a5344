package dev.allot.notation;

/** A policy threw. The message names it, and the cause is what it threw. */
public final class PolicyException extends InputException {
    private static final long serialVersionUID = 1L;

    private PolicyException(String policy, Throwable fault) {
        super(policy + " failed: " + fault);
        initCause(fault);
    }

    /**
     * Returns the fault of a policy, which is given as in {@code match policy 'coolest'}.
     *
     * @throws OutOfMemoryError if that is the fault, since any code may be the one to meet it
     */
    public static PolicyException of(String policy, Throwable fault) {
        if (fault instanceof OutOfMemoryError exhausted) {
            throw exhausted;
        }
        return new PolicyException(policy, fault);
    }

    /** The fault is not the input's, so it takes no place there. */
    @Override
    public InputException at(Location outer) {
        return this;
    }
}
