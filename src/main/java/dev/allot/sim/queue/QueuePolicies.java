package dev.allot.sim.queue;

import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The registry of queue policies. A built-in name cannot be taken over. */
final class QueuePolicies {
    private QueuePolicies() {}

    static QueuePolicy named(String name) {
        for (QueuePolicy policy : all()) {
            if (policy.name().equals(name)) {
                return policy;
            }
        }
        throw new InputException("unknown queue policy '" + name + "'; choose from " + String.join(", ", names()));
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
