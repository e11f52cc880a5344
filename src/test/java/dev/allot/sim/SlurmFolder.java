package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import dev.allot.site.load.LoadedSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A site in Slurm's own files with a log, for tests of what those mean under any queue. Times are minutes. */
final class SlurmFolder {
    private final Path folder;
    private final StringBuilder log = new StringBuilder(
            "JobID|User|Account|Partition|Reservation|Submit|ElapsedRaw|TimelimitRaw|State|ReqTRES|AllocTRES|SubmitLine\n");
    private int jobs;

    /** The site has a default partition {@code main} of all its nodes, unless it names one. */
    SlurmFolder(Path folder, String... conf) {
        this.folder = folder;
        String text = String.join("\n", conf);
        file(
                "slurm.conf",
                "GresTypes=gpu",
                "SelectTypeParameters=CR_Core",
                text,
                text.contains("Default=YES") ? "" : "PartitionName=main Nodes=ALL Default=YES");
    }

    SlurmFolder file(String name, String... lines) {
        try {
            Files.writeString(folder.resolve(name), String.join("\n", lines) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** Adds jobs, a second apart, each as {@code minutes[/limit] nodes cpus options...}. A last {@code got=} has what else the log says that it held. */
    SlurmFolder jobs(String... lines) {
        for (String line : lines) {
            String[] words = (line + " job.sh").split(" ", 4);
            log.append(String.join(
                            "|",
                            Integer.toString(++jobs),
                            option("--uid=", line, "ada"),
                            option("-A", line, ""),
                            option("-p", line, ""),
                            option("--reservation=", line, ""),
                            Long.toString(1_700_000_000L + jobs),
                            Long.toString(60 * Long.parseLong(words[0].replaceFirst("/.*", ""))),
                            words[0].replaceFirst(".*/", ""),
                            "COMPLETED",
                            "cpu=" + words[2] + ",node=" + words[1],
                            line.contains("got=")
                                    ? "cpu=" + words[2] + ",node=" + words[1] + option("got=", line, "")
                                    : "",
                            "sbatch -n" + words[2] + (line.contains("--spread") ? " " : " -N" + words[1] + " ")
                                    + words[3]))
                    .append('\n');
        }
        return this;
    }

    private static String option(String name, String line, String otherwise) {
        return Stream.of(line.split(" "))
                .filter(word -> word.startsWith(name))
                .map(word -> word.substring(name.length()))
                .findFirst()
                .orElse(otherwise);
    }

    Site site() {
        return new LoadedSite(folder, List.of()).site();
    }

    Replays.Result under(QueuePolicy queue, String match) {
        Site site = site();
        Machine machine = Sites.machine(site);
        Scenario scenario = Replays.scenario(match, queue, Reservations.AUTO, Replays.ALL);
        return new Replays.Result(Replays.run(machine, Sites.trace(log.toString(), site, machine), scenario));
    }

    /** Asserts the starts to the ten minutes, which hides Slurm's timers. */
    Replays.Result startsAt(String queue, long... minutes) {
        Replays.Result result = under(QueuePolicy.named(queue), "slurm");
        assertThat(result.schedule().jobs())
                .map(job -> job.ran() ? job.start() / 600 * 10 : Replays.NEVER)
                .containsExactly(LongStream.of(minutes).boxed().toArray(Long[]::new));
        return result;
    }
}
