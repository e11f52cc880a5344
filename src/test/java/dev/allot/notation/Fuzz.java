package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Seeded random testing. {@code -Dallot.fuzz=N} sets the rounds of each test, and {@code -Dallot.seed=N} the seed. */
public final class Fuzz {
    private static final int ROUNDS = Integer.getInteger("allot.fuzz", 1000);
    private static final long SEED = Long.getLong("allot.seed", 1);
    private static final String CHARACTERS = "0019azx-+*^,:;=/|&!()[]{}<>\"'\\#%?~. \t\r\n\0é\uD83D\uDE00\uFEFF\u2028";
    private static final List<String> PIECES = List.of(
            "99999999999999999999",
            "9223372036854775807",
            "1e999999999",
            "1e-999999999",
            ".inf",
            "null",
            "true",
            "[]",
            "{}",
            "&a ",
            "*a",
            "<<: ",
            "!!int ",
            "---\n",
            "- ",
            ": ",
            "\\u",
            "\\U",
            " not ",
            " or ",
            "slot",
            "0x");

    private Fuzz() {}

    /** Runs a property many times. */
    public static void repeat(Consumer<Random> property) {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            property.accept(random);
        }
    }

    /** Feeds a parser mangled samples: it may refuse them only with a one-line fault that passes {@code check}. */
    public static void mangled(List<String> samples, Consumer<String> parser, Consumer<InputException> check) {
        repeat(random -> {
            String text = mangle(random, pick(random, samples));
            try {
                parser.accept(text);
            } catch (InputException e) {
                assertThat(e.getMessage()).as(text).doesNotContain("\n", "\r", "Exception");
                check.accept(e);
            } catch (RuntimeException e) {
                throw new AssertionError("crashed on: " + text, e);
            }
        });
    }

    /** Asserts that a fault can show its place with a caret. */
    public static void hasCaret(InputException fault) {
        assertThat(fault).isInstanceOf(SyntaxException.class).hasMessageContaining(" at column ");
        assertThat(((SyntaxException) fault).caretLines().get(1)).matches(" *\\^");
    }

    /** Asserts that a fault names a line. */
    public static void hasLine(InputException fault) {
        assertThat(fault.location().line()).as(fault.getMessage()).isPositive();
    }

    /** Returns one of the choices. */
    public static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String mangle(Random random, String sample) {
        StringBuilder text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(12));
            switch (random.nextInt(6)) {
                case 0 -> text.delete(from, to);
                case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(from, to));
                case 2 -> text.replace(from, to, pick(random, PIECES));
                case 3 -> text.setLength(from);
                default -> text.insert(from, CHARACTERS.charAt(random.nextInt(CHARACTERS.length())));
            }
        }
        return text.toString();
    }
}
