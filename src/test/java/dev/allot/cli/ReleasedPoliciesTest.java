package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.sim.queue.QueuePolicy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plug-ins written against the release must compile, be found by name and give the answers they gave. They have a class
 * loader of their own, since other tests draw at random from all the policies that they can see.
 */
class ReleasedPoliciesTest {
    private static final Path SOURCES = Released.file("policies");

    private static ClassLoader usual;
    private static URLClassLoader plugIns;

    @BeforeAll
    static void install(@TempDir Path classes) throws IOException {
        String[] arguments = {
            "-proc:none",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            classes.toString(),
            SOURCES.resolve("site/Frugal.java").toString(),
            SOURCES.resolve("site/Courteous.java").toString()
        };
        usual = Thread.currentThread().getContextClassLoader();
        plugIns = new URLClassLoader(
                new URL[] {classes.toUri().toURL(), SOURCES.toUri().toURL()}, usual);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .as("javac's status")
                .isZero();
        Thread.currentThread().setContextClassLoader(plugIns);
    }

    @AfterAll
    static void uninstall() throws IOException {
        Thread.currentThread().setContextClassLoader(usual);
        plugIns.close();
    }

    @Test
    void theyAreListed() {
        assertThat(MatchPolicy.names()).contains("frugal", "frugal-whole", "frugal-hasty", "frugal-runs");
        assertThat(QueuePolicy.names()).contains("courteous");
    }

    @Test
    void theMatchPoliciesGiveTheSameR() {
        assertThat(Ran.allot("verify", Released.file("policy-cases"), "--exact"))
                .isEqualTo(new Ran(ExitStatus.OK, "verify: 4 passed, 0 failed\n", ""));
    }

    @Test
    void theQueuePolicyGivesTheSameSchedule(@TempDir Path folder) throws IOException {
        Released.assertSchedule(
                "courteous.csv", folder, "-P", "frugal", "--queue", "courteous", "--reservation-depth", 2);
    }
}
