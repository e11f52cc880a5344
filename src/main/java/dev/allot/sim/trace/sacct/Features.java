package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNullElse;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads Slurm's constraint on features, in which {@code &} and {@code |} bind alike, from left to right. */
final class Features {
    private static final Pattern TOKEN = Pattern.compile("[^&|,()\\[\\]!]+|.");
    private static final int MOST_TOKENS = 200;

    private final Deque<String> tokens;

    private Features(List<String> tokens) {
        this.tokens = new ArrayDeque<>(tokens);
    }

    /** Returns nothing for a form that is not modelled, such as a count of nodes for each feature. */
    static Optional<Constraint> parse(String text) {
        List<String> tokens = TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .limit(MOST_TOKENS + 1)
                .toList();
        Features parser = new Features(tokens);
        try {
            return tokens.size() > MOST_TOKENS || text.contains("*")
                    ? Optional.empty()
                    : Optional.of(parser.expression()).filter(all -> parser.tokens.isEmpty());
        } catch (InputException malformed) {
            return Optional.empty();
        }
    }

    private Constraint expression() {
        Constraint left = operand();
        while (!tokens.isEmpty() && "&,|".contains(tokens.element())) {
            boolean either = tokens.remove().equals("|");
            List<Constraint> both = List.of(left, operand());
            left = either ? Constraint.anyOf(both) : Constraint.allOf(both);
        }
        return left;
    }

    private Constraint operand() {
        String token = requireNonNullElse(tokens.poll(), "");
        if (token.equals("(") || token.equals("[")) {
            Constraint inner = expression();
            tokens.poll();
            return inner;
        }
        return token.equals("!") ? Constraint.not(operand()) : Constraint.properties(List.of(token.strip()));
    }
}
