package dev.allot.match.need;

import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.TypeFacts;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.MatchRules;
import dev.allot.notation.Count;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a jobspec's resources into needs, working out once what the search would otherwise ask at every vertex. */
public final class RequestCompiler {
    private static final int MAX_ENTRIES = 100_000;
    private static final Count ONE = Count.of(1);

    private final Topology topology;
    private final MatchRules rules;
    private final BitSet typesWithIds = new BitSet();
    private int needCount;
    private boolean contested;

    private RequestCompiler(Topology topology, MatchRules rules) {
        this.topology = topology;
        this.rules = rules;
    }

    public static CompiledRequest compile(List<Resource> resources, Topology topology, MatchRules rules) {
        RequestCompiler compiler = new RequestCompiler(topology, rules);
        List<Group> variants = new ArrayList<>();
        Draws draws = topology.feeds().isEmpty() || rules.exactLevels() ? null : new Draws(topology);
        for (List<Resource> variant : Variants.of(resources)) {
            Group group = compiler.group(compiler.needs(variant, false, false));
            relate(group, new BitSet(), true, 0);
            variants.add(group);
            if (draws != null) {
                draws.add(group, variant, entry -> compiler.vertexNeed(entry, false, false));
            }
        }
        draws = draws == null || draws.isEmpty() ? null : draws;
        Need only = draws == null && variants.size() == 1 && variants.get(0).needs.length == 1
                ? variants.get(0).needs[0]
                : null;
        boolean exact = only != null && only.isCountedByNode() && only.share().isExact();
        return new CompiledRequest(
                variants,
                compiler.needCount,
                compiler.contested,
                compiler.typesWithIds,
                exact ? only : null,
                draws,
                new NodeFilter(topology.nodes(), null));
    }

    private List<Need> needs(List<Resource> entries, boolean inSlot, boolean direct) {
        List<Need> needs = new ArrayList<>();
        List<Resource> slots = new ArrayList<>();
        for (Resource entry : entries) {
            if (isDrawn(entry) && !rules.exactLevels()) {
                continue;
            }
            if (!entry.isSlot()) {
                needs.add(vertexNeed(entry, inSlot, direct));
            } else if (rules.flexible()) {
                slots.add(entry);
            } else {
                needs.add(slotNeed(List.of(entry)));
            }
        }
        if (!slots.isEmpty()) {
            needs.add(slotNeed(slots));
        }
        return needs;
    }

    private boolean isDrawn(Resource entry) {
        return !topology.feeds().isEmpty() && topology.feedsOf(topology.graph().typeNamed(entry.type())) != null;
    }

    private Group group(List<Need> needs) {
        if (needs.isEmpty()) {
            // Draws tell the lists apart.
            return topology.feeds().isEmpty() ? Group.EMPTY : new Group(needs);
        }
        for (Need need : needs) {
            if (need instanceof VertexNeed entry && entry.mayUse(Use.AMOUNT)) {
                entry.rivals = new ArrayList<>();
                for (Need other : needs) {
                    if (other != need && other instanceof VertexNeed rival && rival.type == entry.type) {
                        entry.rivals.add(rival);
                    }
                }
            }
        }
        Group group = new Group(needs);
        contested |= group.contested;
        return group;
    }

    private VertexNeed vertexNeed(Resource entry, boolean inSlot, boolean direct) {
        // A feed is no child of any entry.
        int type = rules.exactLevels() && isDrawn(entry) ? -1 : topology.graph().typeNamed(entry.type());
        TypeFacts.Facts facts = topology.facts().of(type);
        Group with = group(needs(entry.with(), inSlot, rules.exactLevels()));
        VertexNeed need = new VertexNeed(nextIndex(), entry, type, facts, with, inSlot);
        need.direct = direct;
        need.wholeNodes = rules.wholeNodes(topology.graph());
        need.beneath = with.demand;
        need.passesHolds = mayHoldSparedOnly(need);
        need.passesInPart = need.passesHolds && with.passesInPart;
        need.takesNodes = need.isOfNodes() || facts.isAlwaysInsideNodes() || with.takesNodes;
        need.each = need.needsItsVerticesFree() ? with.demand.plus(type, 1) : with.demand;
        need.footprint.or(with.footprint);
        if (type >= 0) {
            need.footprint.set(type);
            typesWithIds.set(type, typesWithIds.get(type) || entry.ids() != null);
        }
        addStoppers(need);
        if (need.mayHoldWhole()) {
            facts.addShadowedTypes(need.footprint);
        }
        need.overlapping = overlaps(need.footprint) || (need.mayUse(Use.AMOUNT) && with.needs.length > 0);
        need.signature = entry.type() + "{" + entry.unit() + "," + entry.ids() + "," + need.use(false) + ","
                + need.use(true) + "," + direct + "}" + signature(with);
        return need;
    }

    private void addStoppers(VertexNeed need) {
        for (Need inner : need.with.needs) {
            need.stoppers.or(inner.stoppers);
        }
        if (need.type < 0 || need.isOnlyOnTheWay()) {
            return;
        }
        for (int type = 0; type < topology.graph().typeCount(); type++) {
            if (type == need.type || topology.facts().of(type).mayShadow(need.type)) {
                need.stoppers.set(type);
            }
        }
    }

    private static boolean mayHoldSparedOnly(VertexNeed need) {
        return need.facts.isAlwaysSpared() || (need.isOnlyOnTheWay() && need.with.passesHolds);
    }

    private boolean overlaps(BitSet types) {
        for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
            if (topology.facts().of(type).overlaps()) {
                return true;
            }
        }
        return false;
    }

    /** Flexible siblings become the forms of one slot, which has the last one's count, as in Fluxion. */
    private SlotNeed slotNeed(List<Resource> siblings) {
        SlotNeed.Form[] forms = new SlotNeed.Form[siblings.size()];
        for (int i = 0; i < forms.length; i++) {
            Resource slot = siblings.get(i);
            if (!rules.exactLevels()
                    && !topology.feeds().isEmpty()
                    && slot.with().stream().allMatch(this::isDrawn)) {
                throw new InputException("a slot must hold something beside what it draws from another subsystem");
            }
            forms[i] = form(slot, keepInsidesTogether(slot, needs(slot.with(), true, rules.exactLevels())));
        }
        Resource last = siblings.get(siblings.size() - 1);
        return slotNeed(last, last.count(), forms);
    }

    /** In a slot that mixes things inside nodes with things outside, the former still come from one node. */
    private List<Need> keepInsidesTogether(Resource slot, List<Need> members) {
        List<Need> inside = new ArrayList<>();
        for (Need member : members) {
            if (member instanceof VertexNeed entry && entry.facts.isAlwaysInsideNodes()) {
                inside.add(member);
            }
        }
        if (rules.exactLevels() || inside.isEmpty() || allInsideNodes(memberTypes(members))) {
            return members;
        }
        List<Need> regrouped = new ArrayList<>(members);
        regrouped.removeAll(inside);
        regrouped.add(slotNeed(slot, ONE, form(null, inside)));
        return regrouped;
    }

    private boolean allInsideNodes(int[] types) {
        for (int type : types) {
            if (!topology.facts().of(type).isAlwaysInsideNodes()) {
                return false;
            }
        }
        return true;
    }

    private SlotNeed.Form form(@Nullable Resource slot, List<Need> members) {
        int[] types = memberTypes(members);
        List<Need> children = new ArrayList<>();
        for (Need member : members) {
            if (member instanceof VertexNeed entry) {
                entry.keepsOutOfNodes = types.length == 1 && !entry.direct && entry.facts.isSometimesInsideNodes();
                entry.signature += entry.keepsOutOfNodes ? "!" : "";
                if (entry.direct) {
                    children.add(entry);
                }
            }
        }
        Homes homes = new Homes(topology, types, memberTypes(children));
        return new SlotNeed.Form(slot, group(members), homes, slot != null && !hasSlot(slot.with()));
    }

    private SlotNeed slotNeed(Resource resource, Count count, SlotNeed.Form... forms) {
        SlotNeed need = new SlotNeed(nextIndex(), resource, count, forms);
        need.beneath = forms[0].members().demand;
        need.wholeNodes = rules.wholeNodes(topology.graph());
        need.takesNodes = true;
        need.tangled = forms.length > 1;
        need.memberRanges = new ArrayList<>();
        StringBuilder signature = new StringBuilder("slot");
        for (SlotNeed.Form form : forms) {
            Group members = form.members();
            need.beneath = need.beneath.commonWith(members.demand);
            need.footprint.or(members.footprint);
            need.passesHolds |= members.passesHolds;
            need.passesInPart |= members.passesInPart || !members.passesHolds;
            need.takesNodes &= members.takesNodes;
            need.tangled |= isTangled(members, false);
            need.memberRanges.addAll(Need.ranges(members.needs, Need.Descent.SLOTS));
            for (Need member : members.needs) {
                need.overlapping |= member.overlapping;
                need.stoppers.or(member.stoppers);
            }
            signature.append(signature(members));
        }
        need.passesInPart &= need.passesHolds;
        need.fillsInOrder = forms.length == 1 && !isTangled(forms[0].members(), true);
        contested |= need.tangled;
        need.signature = signature.toString();
        if (forms.length == 1
                && forms[0].members().needs.length == 1
                && forms[0].members().needs[0] instanceof VertexNeed member
                && member.count.max() == 1
                && !member.facts.isSometimesPool()) {
            need.soleMember = member;
            member.direct = false;
            member.keepsOutOfNodes = false;
            member.signature += "*";
        }
        return need;
    }

    private static boolean isTangled(Group members, boolean mayNest) {
        for (Need member : members.needs) {
            if (!(member instanceof VertexNeed entry)) {
                if (mayNest && ((SlotNeed) member).fillsInOrder && !member.overlapping) {
                    continue;
                }
                return true;
            }
            boolean sharesAll = entry.facts.isAlwaysPool() && entry.use(true) == Use.AMOUNT;
            if (entry.facts.isSometimesPool() && !entry.facts.isEven() && !sharesAll) {
                return true;
            }
        }
        return members.contested;
    }

    private static int[] memberTypes(List<Need> members) {
        BitSet shifted = new BitSet();
        for (Need member : members) {
            addMemberTypes(member, shifted);
        }
        int[] types = new int[shifted.cardinality()];
        for (int i = 0, bit = shifted.nextSetBit(0); bit >= 0; bit = shifted.nextSetBit(bit + 1)) {
            types[i++] = bit - 1;
        }
        return types;
    }

    /** Bits are shifted by one, to make room for the unknown type. */
    private static void addMemberTypes(Need member, BitSet shifted) {
        if (member instanceof VertexNeed entry) {
            shifted.set(entry.type + 1);
            return;
        }
        for (Group group : member.groups()) {
            for (Need nested : group.needs) {
                addMemberTypes(nested, shifted);
            }
        }
    }

    private static boolean hasSlot(List<Resource> entries) {
        for (Resource entry : entries) {
            if (entry.isSlot() || hasSlot(entry.with())) {
                return true;
            }
        }
        return false;
    }

    private static String signature(Group group) {
        StringBuilder text = new StringBuilder("[");
        for (Need need : group.needs) {
            text.append(need.count).append('x').append(need.signature).append(';');
        }
        return text.append(']').toString();
    }

    /** Tells each entry what the rest of the request, whose footprint is {@code outside}, means for it. */
    private static void relate(Group group, BitSet outside, boolean undisturbed, int exclusiveAbove) {
        for (Group.Knot knot : group.knots) {
            for (Need need : knot.needs()) {
                BitSet others = (BitSet) outside.clone();
                for (Need sibling : knot.needs()) {
                    if (sibling != need) {
                        others.or(sibling.footprint);
                    }
                }
                // Memos are not told when a hold above the place that they rule out has ended.
                need.undisturbed = undisturbed && !knot.contested() && !need.passesInPart;
                // Memos are looked up by signature for every request, and the same string compares at once.
                need.signature = need.signature.intern();
                boolean repeats = need instanceof SlotNeed slot && slot.soleMember == null;
                boolean exclusive =
                        need instanceof VertexNeed entry && entry.use(false).isWhole();
                if (need instanceof SlotNeed slot && slot.forms.length > 1) {
                    slot.exclusiveAbove = exclusiveAbove;
                    others.or(need.footprint);
                } else if (need instanceof VertexNeed entry) {
                    entry.sealed = entry.with.needs.length == 0
                            || (!entry.overlapping && (fencesAll(entry) || !entry.with.footprint.intersects(others)));
                }
                for (Group inner : need.groups()) {
                    relate(inner, others, need.undisturbed && !repeats, exclusiveAbove + (exclusive ? 1 : 0));
                }
            }
        }
    }

    private static boolean fencesAll(VertexNeed entry) {
        return entry.use(false).isWhole() && entry.use(true).isWhole() && !namesSpared(entry.with);
    }

    private static boolean namesSpared(Group group) {
        for (Need need : group.needs) {
            if (need instanceof VertexNeed entry && entry.facts.isSometimesSpared()) {
                return true;
            }
            for (Group inner : need.groups()) {
                if (namesSpared(inner)) {
                    return true;
                }
            }
        }
        return false;
    }

    private int nextIndex() {
        if (needCount == MAX_ENTRIES) {
            throw new InputException("the request has more than " + MAX_ENTRIES + " entries");
        }
        return needCount++;
    }
}
