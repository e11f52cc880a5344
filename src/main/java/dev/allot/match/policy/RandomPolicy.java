package dev.allot.match.policy;

import java.util.OptionalLong;

/** Any node that has room, each as likely as the next. */
record RandomPolicy(String name, long lots) implements LoadAwarePolicy {
    @Override
    public long rank(Subtree subtree) {
        return subtree.height() > 0 ? PASS : 0;
    }

    @Override
    public OptionalLong seed() {
        return OptionalLong.of(lots);
    }
}
