package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class PlainArgumentsTest {
    private static final Console CONSOLE = Console.piped(InputStream.nullInputStream(), System.out, System.err);
    private static final List<String> VALUES =
            List.of("a", "a,b", "k=v w", "'q'", "\"q\"", "@f", "${x}", "true", "query", "", "-", "--", "-x", "=a", " ");

    private static CommandLine picocli() {
        return new Commands(CONSOLE, null).parser();
    }

    @ParameterizedTest
    @ValueSource(strings = {"query -L graph", "simulate trace"})
    void whateverItAcceptsPicocliReadsAlike(String beginning) {
        List<String> words = List.of(beginning.split(" "));
        List<String> names = new ArrayList<>(List.of("--no-nslots", "--unknown"));
        for (OptionSpec option :
                picocli().getSubcommands().get(words.get(0)).getCommandSpec().options()) {
            names.addAll(List.of(option.names()));
        }
        Random random = new Random(7);
        int accepted = 0;
        for (int round = 0; round < 1500; round++) {
            String[] args = randomArguments(words, names, random);
            Object plain = PlainArguments.parse(args, CONSOLE, null);
            if (plain != null) {
                accepted++;
                Object full =
                        picocli().parseArgs(args).subcommand().commandSpec().userObject();
                assertThat(plain)
                        .as(String.join(" ", args))
                        .usingRecursiveComparison()
                        .ignoringFields("console", "spec")
                        .isEqualTo(full);
            }
        }
        assertThat(accepted).isGreaterThan(30);
    }

    private static String[] randomArguments(List<String> beginning, List<String> names, Random random) {
        List<String> args = new ArrayList<>(beginning);
        for (int options = 1 + random.nextInt(3); options > 0; options--) {
            String name = names.get(random.nextInt(names.size()));
            String value = VALUES.get(random.nextInt(VALUES.size()));
            args.addAll(
                    switch (random.nextInt(4)) {
                        case 0 -> List.of(name);
                        case 1 -> List.of(name + "=" + value);
                        default -> List.of(name, value);
                    });
        }
        return args.toArray(String[]::new);
    }

    @ParameterizedTest
    @ValueSource(strings = {"query -d", "simulate --json", "simulate a b", "simulate a --queue easy --queue fcfs"})
    void aMistakeIsLeftToPicocli(String line) {
        assertThat(PlainArguments.parse(line.split(" "), CONSOLE, null)).isNull();
    }
}
