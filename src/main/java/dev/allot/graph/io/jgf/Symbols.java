package dev.allot.graph.io.jgf;

import java.util.Arrays;

/** Numbers distinct pieces of text from 1, straight from the parser's buffer, so that a repeat makes no string. */
final class Symbols {
    /** Stands for text that is absent. */
    static final int NONE = 0;

    private String[] texts = new String[64];
    private char[][] spellings = new char[64][];
    private int[] slots = new int[128];
    private int count = 1;

    String text(int symbol) {
        return texts[symbol];
    }

    int of(String text) {
        return of(text.toCharArray(), 0, text.length());
    }

    int of(char[] buffer, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = 31 * hash + buffer[i];
        }
        int slot = firstSlot(hash);
        for (; slots[slot] != NONE; slot = (slot + 1) & (slots.length - 1)) {
            if (same(spellings[slots[slot]], buffer, from, to)) {
                return slots[slot];
            }
        }
        return add(Arrays.copyOfRange(buffer, from, to), slot);
    }

    private int add(char[] spelling, int slot) {
        int symbol = count++;
        spellings[symbol] = spelling;
        texts[symbol] = new String(spelling);
        slots[slot] = symbol;
        if (count == texts.length) {
            grow();
        }
        return symbol;
    }

    private int firstSlot(int hash) {
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private static boolean same(char[] text, char[] buffer, int from, int to) {
        if (text.length != to - from) {
            return false;
        }
        for (int i = from; i < to; i++) {
            if (text[i - from] != buffer[i]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        texts = Arrays.copyOf(texts, count * 2);
        spellings = Arrays.copyOf(spellings, count * 2);
        slots = new int[count * 4];
        for (int symbol = 1; symbol < count; symbol++) {
            int slot = firstSlot(texts[symbol].hashCode());
            while (slots[slot] != NONE) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = symbol;
        }
    }
}
