/**
 * A graph-matching resource scheduler simulator. Start with {@link dev.allot.Scheduler}.
 *
 * @uses dev.allot.match.policy.MatchPolicy
 * @uses dev.allot.sim.queue.QueuePolicy
 */
module dev.allot {
    requires transitive org.jgrapht.core;
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.annotation;
    requires de.siegmar.fastcsv;
    requires info.picocli;
    requires io.github.javadiffutils;
    requires java.logging;
    requires java.xml;
    requires org.apache.commons.io;
    requires org.apache.commons.statistics.descriptive;
    requires org.apache.commons.statistics.distribution;
    requires org.jgrapht.io;
    requires org.jline.reader;
    requires org.jline.terminal;
    requires org.yaml.snakeyaml;
    requires tools.jackson.core;
    requires tools.jackson.databind;
    requires tools.jackson.dataformat.toml;

    exports dev.allot;
    exports dev.allot.emit;
    exports dev.allot.graph;
    exports dev.allot.jobspec;
    exports dev.allot.jobspec.constraint;
    exports dev.allot.match.policy;
    exports dev.allot.notation;
    exports dev.allot.sim.queue;

    opens dev.allot.cli to
            info.picocli;
    opens dev.allot.cli.repl to
            tools.jackson.databind;
    opens dev.allot.engine.ledger to
            tools.jackson.databind;
    opens dev.allot.graph.io to
            tools.jackson.databind;
    opens dev.allot.report to
            tools.jackson.databind;

    uses dev.allot.match.policy.MatchPolicy;
    uses dev.allot.sim.queue.QueuePolicy;

    provides dev.allot.sim.queue.QueuePolicy with
            dev.allot.queue.slurm.SlurmPolicy;
}
