package dev.allot.graph;

import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about the vertices, in 12 bytes each: a kind, an id and a rank.
 *
 * <p>A machine has millions of vertices but few kinds of them, so type, basename, unit and size are stored once per
 * kind. Names and uniq ids are stored only where they are not the default. Only a builder writes to a table.
 */
final class VertexTable {
    /** Stands in {@link #ids} for an id that is in {@link #wideIds}. */
    private static final int WIDE = Integer.MIN_VALUE;

    /** What alike vertices share. */
    record Kind(int type, String basename, String unit, long size) {}

    private final List<String> typeNames;
    private final Map<String, Integer> typeNumbers;
    private final Map<List<Object>, Integer> kindNumbers;
    private final SparseColumn<Long> wideIds;
    private final SparseColumn<String> names;
    private Kind[] kinds = new Kind[16];
    private int[] kindOf = new int[0];
    private int[] ids = new int[0];
    private int[] ranks = new int[0];
    /** Each uniq id minus its vertex number; null while all are zero. */
    private long @Nullable [] uniqOffsets;

    private int count;
    private boolean mayShareArrays;

    VertexTable() {
        typeNames = new ArrayList<>();
        typeNumbers = new HashMap<>();
        kindNumbers = new HashMap<>();
        wideIds = new SparseColumn<>();
        names = new SparseColumn<>();
    }

    /** Copies a finished table. Its full arrays are shared until the first new vertex makes them grow. */
    VertexTable(VertexTable other) {
        typeNames = new ArrayList<>(other.typeNames);
        typeNumbers = new HashMap<>(other.typeNumbers);
        kindNumbers = new HashMap<>(other.kindNumbers);
        wideIds = other.wideIds.copy();
        names = other.names.copy();
        kinds = other.kinds.clone();
        kindOf = other.kindOf;
        ids = other.ids;
        ranks = other.ranks;
        uniqOffsets = other.uniqOffsets == null ? null : other.uniqOffsets.clone();
        count = other.count;
        mayShareArrays = true;
    }

    int kindNumber(String type, String basename, String unit, long size) {
        if (type.isEmpty()) {
            throw new InputException("a vertex needs a type");
        }
        if (size < 0 || size >= GraphBuilder.SIZE_LIMIT) {
            throw new InputException("the size of a " + type + " must be at least 0 and below 2^48, not " + size);
        }
        int number = kindNumbers.size();
        Integer known = kindNumbers.putIfAbsent(List.of(type, basename, unit, size), number);
        if (known != null) {
            return known;
        }
        if (typeNumbers.putIfAbsent(type, typeNames.size()) == null) {
            typeNames.add(type);
        }
        if (number == kinds.length) {
            kinds = Arrays.copyOf(kinds, number * 2);
        }
        kinds[number] = new Kind(typeNamed(type), basename, unit, size);
        return number;
    }

    int add(int kind, long id, int rank) {
        if (kind < 0 || kind >= kindNumbers.size()) {
            throw new IllegalArgumentException("no kind " + kind);
        }
        if (count == ids.length) {
            resize(count + count / 2 + 64);
        }
        kindOf[count] = kind;
        store(count, id, rank);
        return count++;
    }

    void renumber(int v, long id, int rank) {
        ownArrays();
        store(v, id, rank);
    }

    void setSize(int v, long size) {
        Kind old = kind(v);
        ownArrays();
        kindOf[v] = kindNumber(typeNames.get(old.type()), old.basename(), old.unit(), size);
    }

    private void ownArrays() {
        if (mayShareArrays) {
            kindOf = kindOf.clone();
            ids = ids.clone();
            ranks = ranks.clone();
            mayShareArrays = false;
        }
    }

    private void store(int v, long id, int rank) {
        ranks[v] = rank;
        ids[v] = (int) id == id ? (int) id : WIDE;
        if (ids[v] == WIDE) {
            wideIds.set(v, id);
        }
    }

    /** Adds vertices with consecutive ids, which must all fit in an int, and returns the first. */
    int addRun(int kind, int firstId, int length, int rank) {
        int first = add(kind, firstId, rank);
        if (first + length > ids.length) {
            resize(first + length + count / 2);
        }
        count = first + length;
        for (int v = first + 1; v < count; v++) {
            kindOf[v] = kind;
            ranks[v] = rank;
            ids[v] = firstId + v - first;
        }
        return first;
    }

    void resize(int capacity) {
        if (capacity != ids.length) {
            kindOf = Arrays.copyOf(kindOf, capacity);
            ids = Arrays.copyOf(ids, capacity);
            ranks = Arrays.copyOf(ranks, capacity);
            uniqOffsets = uniqOffsets == null ? null : Arrays.copyOf(uniqOffsets, capacity);
        }
    }

    void setName(int v, String name) {
        names.set(v, spells(name, kind(v).basename(), id(v)) ? null : name);
    }

    void setUniqId(int v, long uniqId) {
        if (uniqOffsets == null && uniqId != v) {
            uniqOffsets = new long[ids.length];
        }
        if (uniqOffsets != null) {
            uniqOffsets[v] = uniqId - v;
        }
    }

    int count() {
        return count;
    }

    int typeCount() {
        return typeNames.size();
    }

    String typeName(int type) {
        return typeNames.get(type);
    }

    int typeNamed(String name) {
        return typeNumbers.getOrDefault(name, -1);
    }

    Kind kind(int v) {
        return kinds[kindOf[v]];
    }

    long id(int v) {
        Long wide = ids[v] == WIDE ? wideIds.get(v) : null;
        return wide == null ? ids[v] : wide;
    }

    int rank(int v) {
        return ranks[v];
    }

    long uniqId(int v) {
        return uniqOffsets == null ? v : uniqOffsets[v] + v;
    }

    String name(int v) {
        String stored = names.get(v);
        return stored != null ? stored : Vertex.defaultName(kind(v).basename(), id(v));
    }

    boolean hasOwnName(int v) {
        return names.get(v) != null;
    }

    /** Returns whether {@code name(v)} equals {@code name}, without making the string. */
    boolean isNamed(int v, String name) {
        String stored = names.get(v);
        return stored != null ? stored.equals(name) : spells(name, kind(v).basename(), id(v));
    }

    private static boolean spells(String name, String basename, long id) {
        if (id < 0) {
            return name.equals(Vertex.defaultName(basename, id));
        }
        int end = name.length();
        long rest = id;
        do {
            if (end == 0 || name.charAt(--end) != '0' + rest % 10) {
                return false;
            }
            rest /= 10;
        } while (rest > 0);
        return end == basename.length() && name.startsWith(basename);
    }
}
