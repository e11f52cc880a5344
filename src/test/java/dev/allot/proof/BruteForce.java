package dev.allot.proof;

import dev.allot.jobspec.Resource;
import dev.allot.proof.Claim.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Decides whether a request fits by trying every way to place it. It has no policy, no counts and no index.
 *
 * <p>Each method places something and then calls {@code rest}, which places all that is left. It returns true as soon
 * as one such call does, and always leaves {@link #claims} as it found them. A range fits if its minimum does.
 */
final class BruteForce {
    private static final int MAX_STEPS = 5_000;

    /** The request has too many placements to try them all. */
    static final class TooHard extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** One instance of a list: where its entries may go, and the claim that they lie beneath. */
    record Place(Scope scope, Claim above) {}

    private final Rules rules;
    private final List<Claim> claims;
    private int steps;

    /** Whatever is placed must stand beside the claims that are given here. */
    BruteForce(Rules rules, List<Claim> claims) {
        this.rules = rules;
        this.claims = new ArrayList<>(claims);
    }

    boolean fits(List<Resource> entries, Scope scope) {
        return Request.alternatives(entries).stream()
                .anyMatch(list -> placeList(list, new Place(scope, null), () -> true));
    }

    boolean fits(Wish wish, long count, Place place) {
        return placeWish(wish, count, place, () -> true);
    }

    private boolean placeList(List<Resource> entries, Place place, BooleanSupplier rest) {
        List<Wish> wishes = Wish.of(entries, rules.options());
        for (int i = 1; i < wishes.size(); i++) {
            // What does not fit alone does not fit in company, however those before it are placed.
            if (!fits(wishes.get(i), wishes.get(i).count().min(), place)) {
                return false;
            }
        }
        return placeWishes(wishes, place, rest);
    }

    private boolean placeWishes(List<Wish> wishes, Place place, BooleanSupplier rest) {
        if (wishes.isEmpty()) {
            return rest.getAsBoolean();
        }
        Wish first = wishes.get(0);
        List<Wish> others = wishes.subList(1, wishes.size());
        return placeWish(first, first.count().min(), place, () -> placeWishes(others, place, rest));
    }

    private boolean placeWish(Wish wish, long count, Place place, BooleanSupplier rest) {
        Resource entry = wish.entry();
        if (entry.isSlot()) {
            Map<Resource, List<Scope>> homes = new IdentityHashMap<>();
            wish.forms().forEach(form -> homes.put(form, place.scope().homesOf(form)));
            return placeSlots(wish, homes, count, place.above(), new HashSet<>(), rest);
        }
        List<Part> candidates = new ArrayList<>(place.scope().parts());
        candidates.removeIf(part -> !Rules.names(entry, part)
                || !rules.isAvailable(part, Use.of(entry, part, place.scope().inSlot())));
        return !candidates.isEmpty()
                && placeParts(entry, candidates, wish.inUnitOf(candidates.get(0), count), place, rest);
    }

    /** Instances are alike, so what they claim together is tried once, in whichever order it comes up first. */
    private boolean placeSlots(
            Wish slot,
            Map<Resource, List<Scope>> homes,
            long missing,
            Claim above,
            Set<Object> tried,
            BooleanSupplier rest) {
        if (!tried.add(List.of(missing, summary()))) {
            return false;
        }
        if (missing == 0) {
            return rest.getAsBoolean();
        }
        BooleanSupplier next = () -> placeSlots(slot, homes, missing - 1, above, tried, rest);
        for (Resource form : slot.forms()) {
            for (Scope home : homes.get(form)) {
                if (placeList(form.with(), new Place(home, above), next)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Map<List<Object>, Long> summary() {
        Map<List<Object>, Long> amounts = new HashMap<>();
        claims.forEach(claim -> amounts.merge(List.of(claim.label(), claim.part()), claim.amount(), Long::sum));
        return amounts;
    }

    /** Tries every subset of the candidates, and every amount of a shared pool, that makes up what is missing. */
    private boolean placeParts(Resource entry, List<Part> candidates, long missing, Place place, BooleanSupplier rest) {
        if (missing <= 0) {
            return rest.getAsBoolean();
        }
        for (int i = 0; i < candidates.size(); i++) {
            Part part = candidates.get(i);
            List<Part> later = candidates.subList(i + 1, candidates.size());
            Use use = Use.of(entry, part, place.scope().inSlot());
            long most = use == Use.AMOUNT ? Math.min(missing, part.size) : part.size;
            long least = use == Use.AMOUNT ? 1 : part.size;
            for (long amount = most; amount >= least; amount--) {
                long left = missing - amount;
                Claim claim = new Claim(entry.label(), part, use, amount, place.above());
                if (placeClaim(entry, claim, place.scope(), () -> placeParts(entry, later, left, place, rest))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean placeClaim(Resource entry, Claim claim, Scope scope, BooleanSupplier rest) {
        if (++steps > MAX_STEPS) {
            throw new TooHard();
        }
        if (!rules.agrees(claim, claims)) {
            return false;
        }
        claims.add(claim);
        boolean fits = entry.with().isEmpty()
                ? rest.getAsBoolean()
                : placeList(entry.with(), new Place(scope.beneath(claim.part()), claim), rest);
        claims.remove(claims.size() - 1);
        return fits;
    }
}
