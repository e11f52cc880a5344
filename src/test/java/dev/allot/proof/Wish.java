package dev.allot.proof;

import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import java.util.ArrayList;
import java.util.List;

/**
 * One thing that a list asks for: an entry, or under flexible slots all its slots together.
 *
 * @param forms the entries of which each instance may be any; the last gives the count
 */
record Wish(List<Resource> forms) {
    static List<Wish> of(List<Resource> entries, Options options) {
        List<Wish> wishes = new ArrayList<>();
        List<Resource> flexible = new ArrayList<>();
        for (Resource entry : entries) {
            if (options.flexible() && entry.isSlot()) {
                flexible.add(entry);
            } else {
                wishes.add(new Wish(List.of(entry)));
            }
        }
        if (!flexible.isEmpty()) {
            wishes.add(new Wish(flexible));
        }
        return wishes;
    }

    Resource entry() {
        return forms.get(forms.size() - 1);
    }

    Count count() {
        return entry().count();
    }

    /** Converts a count to the unit of a part, rounding up. */
    long inUnitOf(Part part, long count) {
        if (entry().unit() == null || part.unit.isEmpty()) {
            return count;
        }
        return -Math.floorDiv(-count * bytesIn(entry().unit()), bytesIn(part.unit));
    }

    private static long bytesIn(String unit) {
        return switch (unit) {
            case "MB" -> 1_000_000;
            case "GB" -> 1_000_000_000;
            case "GiB" -> 1L << 30;
            default -> throw new IllegalArgumentException(unit);
        };
    }
}
