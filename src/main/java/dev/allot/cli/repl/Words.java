package dev.allot.cli.repl;

import dev.allot.cli.console.Console;
import dev.allot.notation.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits a command into words. A word that starts with {@code #} begins a comment. Quotes group only at the start of
 * a word or of an option's value, so that those inside a shape reach its parser.
 */
final class Words {
    private Words() {}

    /** Returns whether a line has no command. */
    static boolean isEmpty(String line) {
        String words = line.trim();
        return words.isEmpty() || words.startsWith("#");
    }

    static List<String> of(String line) {
        List<String> words = new ArrayList<>(4);
        int length = line.length();
        for (int at = 0; at < length; at++) {
            if (line.charAt(at) == '#') {
                break;
            }
            if (line.charAt(at) > ' ') {
                at = addWord(line, at, words);
            }
        }
        return words;
    }

    /** Returns the index after the word. */
    private static int addWord(String line, int start, List<String> words) {
        int end = start;
        while (end < line.length() && line.charAt(end) > ' ') {
            end++;
        }
        int equals = line.startsWith("--", start) ? line.indexOf('=', start) : -1;
        int value = equals >= 0 && equals + 1 < end ? equals + 1 : start;
        char quote = line.charAt(value);
        if (quote != '\'' && quote != '"') {
            words.add(line.substring(start, end));
            return end;
        }
        int close = line.indexOf(quote, value + 1);
        if (close < 0) {
            throw new InputException("the quote in column " + (value + 1) + " is never closed");
        }
        if (close + 1 < line.length() && line.charAt(close + 1) > ' ') {
            throw new InputException("a space must follow the closing quote in column " + (close + 1));
        }
        words.add(line.substring(start, value) + line.substring(value + 1, close));
        return close + 1;
    }

    static Path file(String word, Console console) {
        if (word.equals("-")) {
            throw new InputException("'-' is no file here: the standard streams hold the commands and the answers");
        }
        return console.resolve(word);
    }

    static long jobId(String word) {
        return number(word, "a job id");
    }

    static long number(String word, String what) {
        try {
            return Long.parseLong(word);
        } catch (NumberFormatException notANumber) {
            throw new InputException("'" + word + "' is not " + what);
        }
    }
}
