package dev.allot.sim.queue;

import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The registry of queue policies. A built-in name cannot be taken over. */
final class QueuePolicies {
    private QueuePolicies() {}

    static QueuePolicy named(String name) {
        if (name.startsWith(ProgramPolicy.PREFIX)) {
            String patience = requireNonNullElse(System.getenv("ALLOT_POLICY_TIMEOUT"), "1m");
            return new ProgramPolicy(name.substring(ProgramPolicy.PREFIX.length()), patienceOf(patience));
        }
        for (QueuePolicy policy : all()) {
            if (policy.name().equals(name)) {
                return policy;
            }
        }
        throw new InputException("unknown queue policy '" + name + "'; choose from " + String.join(", ", names()));
    }

    private static long patienceOf(String text) {
        try {
            return Math.max(1, Durations.parse(text));
        } catch (InputException e) {
            throw new InputException("ALLOT_POLICY_TIMEOUT: " + e.reason());
        }
    }

    static List<String> names() {
        return all().stream().map(QueuePolicy::name).distinct().toList();
    }

    private static List<QueuePolicy> all() {
        List<QueuePolicy> policies = new ArrayList<>(List.of(
                new Fcfs(),
                new Easy(),
                new Conservative(),
                new ConservativeCompress(),
                new Hybrid(),
                new EasyShortestFirst()));
        try {
            for (QueuePolicy policy : ServiceLoader.load(QueuePolicy.class)) {
                policies.add(policy);
            }
        } catch (ServiceConfigurationError e) {
            throw new InputException("cannot load a queue policy: " + e.getMessage());
        }
        return policies;
    }
}
