package dev.allot.match.policy;

/** The least loaded node, again for each one of the count. */
final class SpreadPolicy implements LoadAwarePolicy {
    @Override
    public String name() {
        return "spread";
    }

    @Override
    public long rank(Subtree subtree) {
        return subtree.height() > 0 ? PASS : Fullness.of(subtree);
    }

    @Override
    public boolean placesOneAtATime() {
        return true;
    }
}
