package dev.allot.graph.io.jgf;

/** Numbers distinct long keys 0, 1, 2... in the order they are first seen: an open-addressing hash table. */
final class KeyNumbers {
    private final LongColumn keys = new LongColumn();
    /** Each holds a number plus one, or 0. Keys that equal their number, as JGF ids mostly do, are left out. */
    private int[] slots = new int[64];

    private int count;
    private int hashed;

    int count() {
        return count;
    }

    /** Returns the number of a key, or -1. */
    int find(long key) {
        return isOwnNumber(key) ? (int) key : slots[slotOf(key)] - 1;
    }

    /** Returns the number of a key, which is {@code count() - 1} afterwards if it is new. */
    int add(long key) {
        if (isOwnNumber(key)) {
            return (int) key;
        }
        int slot = slotOf(key);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        int number = count++;
        keys.set(number, key);
        if (key != number) {
            slots[slot] = number + 1;
            if (++hashed > slots.length / 8 * 5) {
                grow();
            }
        }
        return number;
    }

    private boolean isOwnNumber(long key) {
        return key >= 0 && key < count && keys.get((int) key) == key;
    }

    private int slotOf(long key) {
        int mask = slots.length - 1;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 32) & mask;
        while (slots[slot] != 0 && keys.get(slots[slot] - 1) != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        slots = new int[slots.length * 2];
        for (int number = 0; number < count; number++) {
            long key = keys.get(number);
            if (key != number) {
                slots[slotOf(key)] = number + 1;
            }
        }
    }
}
