package dev.allot.jobspec.validate;

import dev.allot.io.Document;
import dev.allot.jobspec.io.Vocabulary;
import dev.allot.jobspec.validate.Problem.Severity;
import java.util.List;

/** The standards that a jobspec can be held to. Each of the others adds rules to the canonical ones. */
public enum Validator {
    /** RFC 14. */
    CANONICAL("RFC 14"),
    /** RFC 25. */
    V1("RFC 25, version 1"),
    /** RFC 25, but slots may stand above {@code node} and {@code ssd}. */
    V1_WITH_OUTER_SLOTS("RFC 25, version 1, with outer slots");

    private final String standard;

    Validator(String standard) {
        this.standard = standard;
    }

    /** Returns the standard's name, for reports. */
    public String standard() {
        return standard;
    }

    /** Returns every problem of a jobspec, in the order of its file. */
    public List<Problem> check(Document jobspec) {
        ProblemLog findings = new ProblemLog();
        Node top = new Node(jobspec, () -> Problem.ROOT, findings);
        if (top.checkMapping()) {
            checkCanonical(top);
            if (this != CANONICAL) {
                V1Rules.check(top, this == V1_WITH_OUTER_SLOTS);
            }
        }
        return findings.sorted(jobspec.location());
    }

    private static void checkCanonical(Node top) {
        List<String> keys = Vocabulary.TOP_KEYS;
        top.allowOnly(keys, Severity.ERROR);
        top.require("version", keys).ifPresent(version -> version.check(Rule.VERSION, Document::asPositiveLong));
        SlotIndex slots = new SlotIndex();
        top.require("resources", keys).ifPresent(new ResourceRules(slots)::check);
        top.require("tasks", keys).ifPresent(new TaskRules(slots)::check);
        top.require("attributes", keys).ifPresent(AttributeRules::check);
    }
}
