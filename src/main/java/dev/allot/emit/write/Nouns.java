package dev.allot.emit.write;

/** Resource types as words in a sentence. */
public final class Nouns {
    private Nouns() {}

    public static String plural(String type) {
        return type.endsWith("s") ? type : type + (type.endsWith("ch") ? "es" : "s");
    }
}
