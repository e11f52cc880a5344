package dev.allot.verify;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.List;

/** Splits text into words as a shell does, with quotes, backslashes and comments, but expands nothing. */
final class ShellWords {
    private final String text;
    private final String name;
    private int at;

    private ShellWords(String text, String name) {
        this.text = text;
        this.name = name;
    }

    static List<String> split(String text, String name) {
        return new ShellWords(text.replace("\r\n", "\n"), name).words();
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        while (at < text.length()) {
            if (text.charAt(at) == '#') {
                int lineEnd = text.indexOf('\n', at);
                at = lineEnd < 0 ? text.length() : lineEnd;
            } else if (text.startsWith("\\\n", at)) {
                at += 2;
            } else if (text.charAt(at) <= ' ') {
                at++;
            } else {
                words.add(word());
            }
        }
        return words;
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        while (at < text.length() && text.charAt(at) > ' ') {
            char next = text.charAt(at++);
            if (next == '\'' || next == '"') {
                quoted(next, word);
            } else if (next == '\\' && at < text.length()) {
                escaped(word);
            } else {
                word.append(next);
            }
        }
        return word.toString();
    }

    private void quoted(char quote, StringBuilder word) {
        int opened = at;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == quote) {
                return;
            }
            if (next == '\\' && quote == '"' && at < text.length() && "\"\\$`\n".indexOf(text.charAt(at)) >= 0) {
                escaped(word);
            } else {
                word.append(next);
            }
        }
        int line = (int) text.substring(0, opened).lines().count();
        throw new InputException(new Location(name, line, 0), "a quote is never closed");
    }

    private void escaped(StringBuilder word) {
        char next = text.charAt(at++);
        if (next != '\n') {
            word.append(next);
        }
    }
}
