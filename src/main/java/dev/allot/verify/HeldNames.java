package dev.allot.verify;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * The names of what a job holds in each place, a place being a host or the path of a parent. It puts a difference in
 * words, and never decides whether there is one.
 */
final class HeldNames {
    /** Puts core2 before core10, and a rack before its nodes. */
    private static final Comparator<String> SHORTEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private static final String TOP = "the job";
    private static final int PLACES_WIDTH = 200;

    private final Map<String, Set<String>> byPlace = new HashMap<>();
    private long count;

    private HeldNames() {}

    static HeldNames ofPaths(Collection<String> paths) {
        HeldNames inventory = new HeldNames();
        for (String path : paths) {
            int slash = path.lastIndexOf('/');
            inventory.add(slash <= 0 ? TOP : path.substring(0, slash), path.substring(slash + 1));
        }
        return inventory;
    }

    /** Reads canonical R. One that is malformed or vast has no inventory, and is described as plain JSON alone. */
    static HeldNames ofCanonical(JsonNode canonical) {
        HeldNames inventory = new HeldNames();
        try {
            inventory.addEntries(canonical.path("resources"), List.of());
            return inventory;
        } catch (InputException malformed) {
            return new HeldNames();
        }
    }

    private void addEntries(JsonNode entries, Iterable<String> outerPlaces) {
        for (JsonNode entry : entries) {
            JsonNode named = entry.has("hosts") ? entry.path("hosts") : entry.path("under");
            Iterable<String> places = named.isMissingNode() ? outerPlaces : Hostlist.parse(JsonMeaning.text(named));
            String type = JsonMeaning.text(entry.path("type"));
            IdSet ids = entry.has("ids") ? JsonMeaning.ids(entry.path("ids")) : IdSet.EMPTY;
            for (String place : places) {
                count += 1 + Math.min(ids.size(), Integer.MAX_VALUE);
                Holdings.checkCount(count);
                if (entry.has("hosts")) {
                    add(TOP, place);
                }
                ids.stream().forEach(id -> add(place, type + id));
            }
            addEntries(entry.path("with"), places);
        }
    }

    private void add(String place, String name) {
        byPlace.computeIfAbsent(place, fresh -> new TreeSet<>(SHORTEST_FIRST)).add(name);
    }

    /** Returns lines such as {@code hare0 has core[0-3], expected core[0-1]}. Places that differ alike share a line. */
    List<String> differencesFrom(HeldNames expected) {
        if (byPlace.isEmpty() || expected.byPlace.isEmpty()) {
            return List.of();
        }
        Set<String> places = new TreeSet<>(
                Comparator.comparing((String place) -> !place.equals(TOP)).thenComparing(SHORTEST_FIRST));
        places.addAll(byPlace.keySet());
        places.addAll(expected.byPlace.keySet());
        Map<String, List<String>> placesByDifference = new LinkedHashMap<>();
        for (String place : places) {
            Set<String> held = byPlace.getOrDefault(place, Set.of());
            Set<String> wanted = expected.byPlace.getOrDefault(place, Set.of());
            if (!held.equals(wanted)) {
                placesByDifference
                        .computeIfAbsent(describe(held, wanted), fresh -> new ArrayList<>())
                        .add(place);
            }
        }
        List<String> lines = new ArrayList<>();
        placesByDifference.forEach((difference, alike) ->
                lines.add(spellPlaces(alike) + (alike.size() == 1 ? " has " : " have ") + difference));
        return lines;
    }

    /** Folds the sockets of like nodes, as in {@code /rack0/node[0-9]/socket1}, if that is shorter than a hostlist. */
    private static String spellPlaces(List<String> places) {
        Map<List<String>, List<String>> parentsByForm = new LinkedHashMap<>();
        for (String place : places) {
            int slash = Math.max(0, place.lastIndexOf('/'));
            String parent = place.substring(0, slash);
            parentsByForm
                    .computeIfAbsent(List.of(kind(parent), place.substring(slash)), fresh -> new ArrayList<>())
                    .add(parent);
        }
        StringJoiner folded = new StringJoiner(",");
        parentsByForm.forEach((form, parents) -> folded.add(Hostlist.of(parents) + form.get(1)));
        String plain = Hostlist.of(places).toString();
        return Excerpts.excerpt(folded.length() < plain.length() ? folded.toString() : plain, 0, PLACES_WIDTH);
    }

    private static String kind(String name) {
        return name.replaceFirst("[0-9]+$", "");
    }

    /** Leaves out each kind, such as gpu, in which the two agree. */
    private static String describe(Set<String> held, Set<String> wanted) {
        Map<String, List<String>> heldKinds = byKind(held);
        Map<String, List<String>> wantedKinds = byKind(wanted);
        String got = spell(heldKinds, wantedKinds);
        String expected = spell(wantedKinds, heldKinds);
        return got.isEmpty() ? "none of " + expected : got + ", expected " + (expected.isEmpty() ? "none" : expected);
    }

    private static Map<String, List<String>> byKind(Set<String> names) {
        Map<String, List<String>> kinds = new TreeMap<>();
        for (String name : names) {
            kinds.computeIfAbsent(kind(name), fresh -> new ArrayList<>()).add(name);
        }
        return kinds;
    }

    private static String spell(Map<String, List<String>> kinds, Map<String, List<String>> unlessAsIn) {
        return Hostlist.of(kinds.entrySet().stream()
                        .filter(kind -> !kind.getValue().equals(unlessAsIn.get(kind.getKey())))
                        .flatMap(kind -> kind.getValue().stream())
                        .toList())
                .toString();
    }

    /** Names the first place at which two listings of the same paths part, if they do. */
    static List<String> orderDifference(Collection<String> gotPaths, Collection<String> expectedPaths) {
        List<String> got = List.copyOf(gotPaths);
        List<String> expected = List.copyOf(expectedPaths);
        for (int i = 0; i < Math.min(got.size(), expected.size()); i++) {
            if (!got.get(i).equals(expected.get(i))) {
                return List.of("the order differs: " + got.get(i) + " stands in the place of " + expected.get(i));
            }
        }
        return List.of();
    }
}
