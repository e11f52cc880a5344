package dev.allot.cli.repl;

import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.VertexNames;
import dev.allot.match.policy.MatchPolicy;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** What Tab offers: commands, their keywords, files and vertex paths. JLine keeps those that fit what was typed. */
final class Completion implements Completer {
    private static final List<String> PREDICATES = List.of(
            "status=up",
            "status=down",
            "sched-now=allocated",
            "sched-now=free",
            "sched-future=reserved",
            "sched-future=free",
            "type=",
            "names=",
            "property=",
            "and",
            "or");

    private final Supplier<ResourceGraph> graph;

    Completion(Supplier<ResourceGraph> graph) {
        this.graph = graph;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        candidates.addAll(
                after(line.words().subList(0, line.wordIndex()), line.word().substring(0, line.wordCursor())));
    }

    /** Returns the candidates for a word that begins as {@code typed} and follows the words {@code before}. */
    List<Candidate> after(List<String> before, String typed) {
        if (before.isEmpty()) {
            return words(Verb.words());
        }
        for (Verb verb : Verb.values()) {
            if (verb.word.equals(before.get(0)) || verb.abbreviation.equals(before.get(0))) {
                return argument(verb, before.size(), typed);
            }
        }
        return List.of();
    }

    private List<Candidate> argument(Verb verb, int position, String typed) {
        return switch (verb) {
            case MATCH, MULTI_MATCH -> position == 1 ? words(MatchMode.WORDS) : request(typed);
            case WHY -> request(typed);
            case POLICY -> words(MatchPolicy.names());
            case FORMAT -> words(Choices.words(Format.values()));
            case ADVANCE -> words(List.of(JobCommands.NEXT));
            case CAT, ATTACH, SAVE, SOURCE -> position == 1 ? files(typed) : List.of();
            case PARTIAL_CANCEL -> formatThenFile(position, typed, List.of("jgf", "rv1exec"));
            case UPDATE ->
                position == 1
                        ? words(List.of("allocate", "reserve"))
                        : formatThenFile(position, typed, List.of("jgf", "jgf_shorthand", "rv1exec"));
            case SET_STATUS -> position == 1 ? vertices(typed) : words(List.of("up", "down"));
            case GET_STATUS, SET_PROPERTY, GET_PROPERTY, REMOVE_PROPERTY, REMOVE, SHOW ->
                position == 1 ? vertices(typed) : List.of();
            case FIND -> words(PREDICATES);
            case HELP -> words(Verb.words());
            default -> List.of();
        };
    }

    private static List<Candidate> request(String typed) {
        return typed.startsWith("-") ? words(Requests.OPTIONS) : files(typed);
    }

    private static List<Candidate> formatThenFile(int position, String typed, List<String> formats) {
        return switch (position) {
            case 2 -> words(formats);
            case 3 -> files(typed);
            default -> List.of();
        };
    }

    private static List<Candidate> words(List<String> words) {
        return words.stream().map(Candidate::new).toList();
    }

    private static List<Candidate> files(String typed) {
        String folder = parentOf(typed);
        File[] entries = new File(folder.isEmpty() ? "." : folder).listFiles();
        List<Candidate> candidates = new ArrayList<>();
        for (File entry : entries == null ? new File[0] : entries) {
            if (!entry.isHidden() || typed.startsWith(".", folder.length())) {
                candidates.add(step(folder, entry.getName(), entry.isDirectory()));
            }
        }
        return candidates;
    }

    private List<Candidate> vertices(String typed) {
        ResourceGraph current = graph.get();
        String parent = parentOf(typed);
        List<Candidate> candidates = new ArrayList<>();
        if (parent.isEmpty() && !typed.isEmpty()) {
            return words(VertexNames.nodes(current)
                    .mapToObj(current::name)
                    .filter(name -> name.startsWith(typed))
                    .toList());
        }
        if (parent.length() <= 1) {
            for (String subsystem : current.subsystems()) {
                int root = current.root(subsystem);
                if (root >= 0) {
                    candidates.add(step("/", current.name(root), current.childCount(root) > 0));
                }
            }
            return candidates;
        }
        for (int vertex : current.find(parent.substring(0, parent.length() - 1))) {
            for (int i = 0; i < current.childCount(vertex); i++) {
                int child = current.edgeTarget(current.childEdge(vertex, i));
                candidates.add(step(parent, current.name(child), current.childCount(child) > 0));
            }
        }
        return candidates;
    }

    private static String parentOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** One more step of a path. The slash after a branch is taken back if a space or Enter follows. */
    private static Candidate step(String parent, String name, boolean isBranch) {
        String shown = isBranch ? name + "/" : name;
        return new Candidate(parent + shown, shown, null, null, isBranch ? "/" : null, null, !isBranch);
    }
}
