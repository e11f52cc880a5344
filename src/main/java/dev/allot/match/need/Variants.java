package dev.allot.match.need;

import dev.allot.jobspec.Resource;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;

/** Spells out a request's {@code xor_slot}s: each variant keeps one of every set of siblings, the first one first. */
final class Variants {
    private static final int MAX_VARIANTS = 1000;

    private Variants() {}

    static List<List<Resource>> of(List<Resource> entries) {
        if (!hasAlternatives(entries)) {
            return List.of(entries);
        }
        List<List<Resource>> variants = List.of(List.of());
        List<Resource> alternatives = new ArrayList<>();
        for (Resource entry : entries) {
            List<Resource> spellings = new ArrayList<>();
            for (List<Resource> with : of(entry.with())) {
                spellings.add(new Resource(
                        entry.type(),
                        entry.count(),
                        entry.unit(),
                        entry.exclusive(),
                        entry.label(),
                        entry.ids(),
                        with));
            }
            if (isAlternative(entry)) {
                alternatives.addAll(spellings);
            } else {
                variants = extend(variants, spellings);
            }
        }
        return alternatives.isEmpty() ? variants : extend(variants, alternatives);
    }

    private static List<List<Resource>> extend(List<List<Resource>> variants, List<Resource> choices) {
        if ((long) variants.size() * choices.size() > MAX_VARIANTS) {
            throw new InputException("the request's xor_slots combine in more than " + MAX_VARIANTS + " ways");
        }
        List<List<Resource>> longer = new ArrayList<>();
        for (List<Resource> variant : variants) {
            for (Resource choice : choices) {
                List<Resource> entries = new ArrayList<>(variant);
                entries.add(choice);
                longer.add(entries);
            }
        }
        return longer;
    }

    private static boolean hasAlternatives(List<Resource> entries) {
        for (Resource entry : entries) {
            if (isAlternative(entry) || hasAlternatives(entry.with())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAlternative(Resource entry) {
        return entry.type().equals("xor_slot");
    }
}
