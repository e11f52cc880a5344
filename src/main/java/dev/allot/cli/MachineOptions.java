package dev.allot.cli;

import dev.allot.cli.console.Console;
import dev.allot.cli.repl.Choices;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.report.Label;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.whatif.Resize;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the machine and the site of a replay. */
final class MachineOptions {
    /** Slurm's settings whose one value is itself a list. */
    private static final Pattern LIST_VALUED = Pattern.compile(
            "(?is)\\s*(\\w+Parameters|AccountingStorageEnforce|PriorityFlags|PriorityWeightTRES)\\s*=.*|\\s*PreemptMode\\s*=.*(gang|within).*");

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description =
                    "The resource graph. Default: the site's machine, or the flat one that an SWF log's header states.")
    @Nullable
    List<String> graphs;

    @Option(
            names = "--site",
            paramLabel = "PATH",
            description = "The site whose rules hold: a folder of Slurm's files or of"
                    + " 'scontrol show' output, Flux's TOML, or a site file.")
    @Nullable
    List<String> sites;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Change one setting of the site, named as in slurm.conf or"
                    + " by its dotted path in the site file. May be repeated.")
    List<String> overrides = new ArrayList<>();

    @Option(
            names = "--resize",
            paramLabel = "WHAT=AMOUNT",
            description = "More or less of a type, such as node=+20%%, gpu=-8 or node=40, or of one kind of node:"
                    + " hosts:LIST, feature:NAME, queue:NAME or new:NAME. as-is for no change. May be repeated.")
    private List<String> resizes = new ArrayList<>();

    @Option(
            names = "--node-kind",
            paramLabel = "NAME:KEY=VALUE,...",
            description = "What the nodes of new:NAME have, such as h100:cores=64,memory=512G,gpus=h100:4,queues=gpu."
                    + " Also sockets, threads, gres, features and weight. May be repeated.")
    private List<String> nodeKinds = new ArrayList<>();

    @Option(
            names = "--procs",
            paramLabel = "core|node|thread",
            split = ",",
            hideParamSyntax = true,
            description = "What a processor of an SWF or sacct log is. Default: core if the graph has cores;"
                    + " for a sacct log under a Slurm site, thread.")
    private @Nullable List<Processor> processors;

    private Function<String, Path> fileNamed = Inputs::path;

    void findFilesBy(Console console) {
        fileNamed = console::resolve;
    }

    /** Adds these options to a grid, and returns their values by its rows. */
    IntFunction<Testbeds.Choice> addTo(Grid grid) {
        Grid.Axis<Optional<Path>> graph = grid.addIfGiven("machine", paths(graphs), Path::toString);
        Grid.Axis<Optional<Path>> site = grid.addIfGiven("site", paths(sites), Path::toString);
        List<Grid.Axis<Optional<String>>> settings =
                alternatives(overrides, MachineOptions::keyOf, MachineOptions::overridesIn).entrySet().stream()
                        .map(entry -> grid.add(
                                "set " + entry.getKey(),
                                entry.getValue(),
                                value -> value.map(MachineOptions::valueOf).orElse(Label.AS_IS)))
                        .toList();
        Grid.Axis<Optional<Processor>> processor = grid.addIfGiven("procs", processors, Choices::word);
        List<Grid.Axis<Optional<Resize>>> sizes = resizeLists(kinds()).stream()
                .map(values -> grid.add(
                        "resize",
                        values,
                        value -> value.map(Resize::toString).orElse(Label.AS_IS),
                        Optional::isPresent))
                .toList();
        return row -> new Testbeds.Choice(
                graph.at(row),
                new Testbeds.SiteChoice(site.at(row), present(settings, row)),
                processor.at(row),
                Resize.inOrder(present(sizes, row)));
    }

    /** An as-is given alone names no type, so it heads each list that lacks one. */
    private List<List<Optional<Resize>>> resizeLists(ResizeLists lists) {
        Map<String, List<Optional<Resize>>> byType = alternatives(resizes, ResizeLists::firstSubject, lists::read);
        lists.requireEveryKindUsed();
        if (byType.remove("") != null) {
            byType.values().stream()
                    .filter(list -> !list.contains(Optional.<Resize>empty()))
                    .forEach(list -> list.add(0, Optional.empty()));
        }
        return List.copyOf(byType.values());
    }

    ResizeLists kinds() {
        return new ResizeLists(nodeKinds);
    }

    /** Returns the resizes and forgets them, for a search, which makes them itself and has the machine as it is for its baseline. */
    List<Resize> takeResizes(ResizeLists lists) {
        List<List<Optional<Resize>>> all = resizeLists(lists);
        if (all.stream().anyMatch(list -> list.size() > 1)) {
            throw new UsageException(
                    "--search takes one value of each --resize, and has the machine as it is for its baseline");
        }
        resizes = List.of();
        nodeKinds = List.of();
        return all.stream().flatMap(list -> list.get(0).stream()).toList();
    }

    Stream<Path> inputs() {
        return Stream.concat(
                Stream.ofNullable(paths(graphs)).flatMap(List::stream),
                Stream.ofNullable(paths(sites)).flatMap(List::stream).flatMap(SiteCommand::filesOf));
    }

    /** A file's own name may hold a comma. */
    private @Nullable List<Path> paths(@Nullable List<String> typed) {
        return typed == null
                ? null
                : typed.stream()
                        .flatMap(text ->
                                Files.exists(fileNamed.apply(text)) ? Stream.of(text) : Arrays.stream(text.split(",")))
                        .map(fileNamed)
                        .toList();
    }

    /** Options that change the same thing are alternatives; the others all hold together. */
    private static <T> Map<String, List<Optional<T>>> alternatives(
            List<String> typed, Function<String, String> subject, Function<String, List<Optional<T>>> values) {
        Map<String, List<Optional<T>>> bySubject = new LinkedHashMap<>();
        for (String text : typed) {
            String name = subject.apply(text);
            String known = bySubject.keySet().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name);
            bySubject.computeIfAbsent(known, fresh -> new ArrayList<>()).addAll(values.apply(text));
        }
        return bySubject;
    }

    private static <T> List<T> present(List<Grid.Axis<Optional<T>>> axes, int row) {
        return axes.stream().flatMap(axis -> axis.at(row).stream()).toList();
    }

    private static String keyOf(String setting) {
        return setting.split("=", 2)[0].strip();
    }

    private static String valueOf(String setting) {
        return setting.substring(setting.indexOf('=') + 1).strip();
    }

    private static List<Optional<String>> overridesIn(String text) {
        if (!text.contains("=")) {
            return List.of(Optional.of(text));
        }
        List<String> values =
                LIST_VALUED.matcher(text).matches() ? List.of(valueOf(text)) : splitOutsideBrackets(valueOf(text));
        if (values.stream().skip(1).anyMatch(value -> value.matches("[\\w.]+=.*"))) {
            throw new UsageException("--set " + InputException.quote(text) + ": give each key a --set of its own");
        }
        if (values.size() > 1 && values.contains("")) {
            throw new UsageException("--set " + InputException.quote(text) + ": the list has an empty item");
        }
        return values.stream()
                .map(value ->
                        Optional.of(keyOf(text) + "=" + value).filter(set -> !value.equalsIgnoreCase(Label.AS_IS)))
                .toList();
    }

    static List<String> splitOutsideBrackets(String text) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        boolean quoted = false;
        for (int at = 0; at <= text.length(); at++) {
            char next = at < text.length() ? text.charAt(at) : ' ';
            quoted ^= next == '"' || next == '\'';
            depth += "[{".indexOf(next) >= 0 ? 1 : "]}".indexOf(next) >= 0 ? -1 : 0;
            if (at == text.length() || (next == ',' && depth == 0 && !quoted)) {
                parts.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        return parts;
    }
}
