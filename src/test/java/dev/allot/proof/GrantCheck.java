package dev.allot.proof;

import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import dev.allot.proof.BruteForce.Place;
import dev.allot.proof.Claim.Use;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Holds a grant to its request: the right things in the right places, all free, and no range cut short. */
final class GrantCheck {
    /** No count in a model machine comes near this. */
    private static final long MOST = 150;

    private final Rules rules;
    private final List<Resource> chosen;
    private final List<Granted> outermost;
    private final Scope everywhere;
    private final List<Claim> claims = new ArrayList<>();
    private final Map<Granted, Claim> claimOf = new IdentityHashMap<>();

    /** Checks all but the ranges, and throws {@link AssertionError} at the first fault. */
    GrantCheck(List<Resource> entries, List<Granted> grant, Scope scope, Rules rules) {
        this.rules = rules;
        outermost = grant;
        everywhere = scope;
        chosen = Request.alternatives(entries).stream()
                .filter(list -> satisfies(list, grant, scope))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the grant is not what was asked for"));
        claim(chosen, grant, null, false);
    }

    List<Claim> claims() {
        return claims;
    }

    void checkRanges() {
        checkRanges(chosen, outermost, new Place(everywhere, null));
    }

    private List<Wish> wishes(List<Resource> entries) {
        return Wish.of(entries, rules.options());
    }

    private static List<Granted> instancesOf(Wish wish, List<Granted> grant) {
        return grant.stream().filter(one -> formOf(one, wish.forms()) != null).toList();
    }

    private static Resource formOf(Granted instance, List<Resource> entries) {
        return entries.stream()
                .filter(entry -> instance.label().equals(entry.label()))
                .findFirst()
                .orElse(null);
    }

    private boolean satisfies(List<Resource> entries, List<Granted> grant, Scope scope) {
        return grant.stream().allMatch(one -> isInPlace(formOf(one, entries), one, scope))
                && wishes(entries).stream()
                        .allMatch(
                                wish -> !values(wish, instancesOf(wish, grant)).isEmpty() && isEven(wish, grant));
    }

    private boolean isInPlace(Resource entry, Granted one, Scope scope) {
        if (entry == null) {
            return false;
        }
        if (entry.isSlot()) {
            return scope.homesOf(entry).stream().anyMatch(home -> satisfies(entry.with(), one.with(), home));
        }
        return Rules.names(entry, one.part())
                && scope.parts().contains(one.part())
                && satisfies(entry.with(), one.with(), scope.beneath(one.part()));
    }

    /** Returns the allowed counts that these instances could stand for: several if whole pools overshoot. */
    private static List<Long> values(Wish wish, List<Granted> instances) {
        if (instances.isEmpty()) {
            return List.of();
        }
        Granted first = instances.get(0);
        long total = instances.stream().mapToLong(Granted::amount).sum();
        long slack = first.exclusive()
                ? instances.stream().mapToLong(Granted::amount).max().orElseThrow() - 1
                : 0;
        return allowed(wish.count())
                .filter(value -> {
                    long needed = first.part() == null ? value : wish.inUnitOf(first.part(), value);
                    return needed <= total && needed >= total - slack;
                })
                .boxed()
                .toList();
    }

    private static LongStream allowed(Count count) {
        return count.isFixed()
                ? LongStream.of(count.min())
                : LongStream.rangeClosed(count.min(), MOST).filter(value -> count.largestAtMost(value) == value);
    }

    /** Rule 6: instances of one slot under one parent get the same value. */
    private boolean isEven(Wish slot, List<Granted> grant) {
        for (Resource form : slot.forms()) {
            List<Granted> instances = instancesOf(new Wish(List.of(form)), grant);
            if (form.isSlot() && !instances.isEmpty()) {
                if (wishes(form.with()).stream()
                        .anyMatch(member -> commonValues(member, instances).isEmpty())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static List<Long> commonValues(Wish member, List<Granted> slots) {
        List<Long> common =
                new ArrayList<>(values(member, instancesOf(member, slots.get(0).with())));
        slots.forEach(slot -> common.retainAll(values(member, instancesOf(member, slot.with()))));
        return common;
    }

    private void claim(List<Resource> entries, List<Granted> grant, Claim above, boolean inSlot) {
        for (Granted one : grant) {
            Resource entry = formOf(one, entries);
            if (entry.isSlot()) {
                claim(entry.with(), one.with(), above, true);
                continue;
            }
            Part part = one.part();
            Claim claim = new Claim(one.label(), part, Use.of(entry, part, inSlot), one.amount(), above);
            require(claim.use() != Use.WHOLE || (one.exclusive() && one.amount() == part.size), part, "is not whole");
            require(rules.isAvailable(part, claim.use()), part, "is down, forbidden or held by another job");
            require(rules.agrees(claim, claims), part, "is granted twice, or more of it than is free");
            claims.add(claim);
            claimOf.put(one, claim);
            claim(entry.with(), one.with(), claim, inSlot);
        }
    }

    /**
     * Rule 6: with all else as granted, no range can take its next value. A slot's home is not in R, so its own
     * members are judged only inside a node, where it may widen to its parent.
     */
    private void checkRanges(List<Resource> entries, List<Granted> grant, Place place) {
        for (Wish wish : wishes(entries)) {
            List<Granted> instances = instancesOf(wish, grant);
            Wish asGranted = wish.entry().isSlot() && wish.forms().size() == 1 ? fixed(wish, instances, null) : wish;
            long next = nextValue(wish, values(wish, instances));
            require(
                    next < 0 || !without(instances).fits(asGranted, next, place),
                    wish.entry().label(),
                    "could grow");
            if (asGranted != wish && place.scope().parent().node() != null) {
                checkMembers(wish, instances, place);
            }
        }
        checkRangesBeneath(entries, grant, place.scope());
    }

    private void checkMembers(Wish slot, List<Granted> instances, Place place) {
        if (slot.entry().with().stream().anyMatch(member -> member.isSlot() && hasRanges(member))) {
            // A nested slot's ranges would not stay as granted, so a member could grow at their cost.
            return;
        }
        for (Resource member : slot.entry().with()) {
            Wish wish = new Wish(List.of(member));
            if (!member.isSlot() && !place.scope().exact() && nextValue(wish, commonValues(wish, instances)) > 0) {
                Wish larger = fixed(slot, instances, member);
                require(!without(instances).fits(larger, instances.size(), place), member.label(), "could grow");
            }
        }
    }

    private static boolean hasRanges(Resource entry) {
        return entry.with().stream().anyMatch(inner -> !inner.count().isFixed() || hasRanges(inner));
    }

    private void checkRangesBeneath(List<Resource> entries, List<Granted> grant, Scope scope) {
        for (Granted one : grant) {
            List<Resource> with = formOf(one, entries).with();
            if (one.part() == null) {
                checkRangesBeneath(with, one.with(), scope.insideSlot());
            } else {
                checkRanges(with, one.with(), new Place(scope.beneath(one.part()), claimOf.get(one)));
            }
        }
    }

    /** Returns a slot whose members ask for just what they were given, but one, which asks for its next value. */
    private Wish fixed(Wish slot, List<Granted> instances, Resource grown) {
        List<Resource> members = new ArrayList<>();
        for (Resource member : slot.entry().with()) {
            Wish wish = new Wish(List.of(member));
            List<Long> values = commonValues(wish, instances);
            long value = member == grown ? nextValue(wish, values) : values.get(values.size() - 1);
            members.add(copy(member, Count.of(value), member.with()));
        }
        return new Wish(List.of(copy(slot.entry(), slot.count(), members)));
    }

    private static Resource copy(Resource entry, Count count, List<Resource> with) {
        return new Resource(entry.type(), count, entry.unit(), entry.exclusive(), entry.label(), entry.ids(), with);
    }

    private static long nextValue(Wish wish, List<Long> values) {
        long granted = values.get(values.size() - 1);
        return allowed(wish.count())
                .filter(value -> value > granted)
                .findFirst()
                .orElse(-1);
    }

    private BruteForce without(List<Granted> instances) {
        List<Claim> others = new ArrayList<>(claims);
        flatten(instances).forEach(one -> others.removeIf(claim -> claim == claimOf.get(one)));
        return new BruteForce(rules, others);
    }

    private static Stream<Granted> flatten(List<Granted> grant) {
        return grant.stream().flatMap(one -> Stream.concat(Stream.of(one), flatten(one.with())));
    }

    private static void require(boolean holds, Object subject, String complaint) {
        if (!holds) {
            throw new AssertionError(subject + " " + complaint);
        }
    }
}
