package dev.allot.bench;

import dev.allot.Scheduler;
import dev.allot.graph.io.GraphWriter;
import dev.allot.io.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** From a file to a scheduler that is ready to match. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class LoadBenchmark extends Defaults {
    @Param({"descriptor", "jgf"})
    public String format = "";

    @Param({"1000", "10000"})
    public int nodes;

    private Path file;

    @Setup
    public void writeGraph() throws IOException {
        file = Files.createTempFile("machine", ".txt");
        AtomicFile.write(file, out -> GraphWriter.write(Machines.graph(nodes), format, out));
    }

    @TearDown
    public void deleteGraph() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Scheduler load() {
        return Scheduler.of(Scheduler.readGraph(file));
    }
}
