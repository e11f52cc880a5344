package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNullElse;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Grouping;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Slurm's constraint on features, in which {@code &} and {@code |} bind alike, from left to right.
 *
 * @param each what every node must meet
 * @param oneOf the alternatives in brackets, of which all nodes must meet the same
 * @param quotas the features with a count
 */
record Features(Constraint each, List<Constraint> oneOf, List<Grouping.Quota> quotas) {
    static final Features NONE = new Features(Constraint.ALWAYS, List.of(), List.of());

    private static final Pattern TOKEN = Pattern.compile("[^&|,()\\[\\]!*]+|.");
    private static final int MOST_TOKENS = 200;

    /** Returns nothing for a form that Slurm would not take. */
    static Optional<Features> parse(String text) {
        Parser parser = new Parser(TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .limit(MOST_TOKENS + 1)
                .toList());
        try {
            return parser.tokens.size() > MOST_TOKENS
                    ? Optional.empty()
                    : Optional.of(parser.expression(new ArrayList<>()))
                            .filter(all -> parser.tokens.isEmpty())
                            .map(all -> new Features(all, List.copyOf(parser.oneOf), List.copyOf(parser.quotas)));
        } catch (InputException malformed) {
            return Optional.empty();
        }
    }

    /** Counts that add up to more nodes than a job has must be met by the same ones. */
    Features within(long nodes) {
        if (quotas.stream().mapToLong(Grouping.Quota::count).sum() <= nodes) {
            return this;
        }
        int count = (int) Math.min(
                nodes, quotas.stream().mapToInt(Grouping.Quota::count).max().orElseThrow());
        return new Features(
                each,
                oneOf,
                List.of(new Grouping.Quota(
                        Constraint.allOf(
                                quotas.stream().map(Grouping.Quota::nodes).toList()),
                        count)));
    }

    private static final class Parser {
        private final Deque<String> tokens;
        private final List<Constraint> oneOf = new ArrayList<>();
        private final List<Grouping.Quota> quotas = new ArrayList<>();

        Parser(List<String> tokens) {
            this.tokens = new ArrayDeque<>(tokens);
        }

        /** Also lists what the last run of bars joins. */
        Constraint expression(List<Constraint> alternatives) {
            Constraint left = counted();
            alternatives.add(left);
            while (!tokens.isEmpty() && "&,|".contains(tokens.element())) {
                boolean either = tokens.remove().equals("|");
                Constraint right = counted();
                left = either ? Constraint.anyOf(List.of(left, right)) : Constraint.allOf(List.of(left, right));
                if (!either) {
                    alternatives.clear();
                }
                alternatives.add(either ? right : left);
            }
            return left;
        }

        /** A feature with a count binds only so many nodes. */
        private Constraint counted() {
            Constraint feature = operand();
            if (!"*".equals(tokens.peek())) {
                return feature;
            }
            tokens.remove();
            long count = SlurmValues.count(requireNonNullElse(tokens.poll(), "").strip());
            if (count > 0) {
                quotas.add(new Grouping.Quota(feature, (int) Math.min(count, 1 << 20)));
            }
            return count > 0 ? Constraint.ALWAYS : feature;
        }

        private Constraint operand() {
            String token = requireNonNullElse(tokens.poll(), "");
            if (token.equals("(") || token.equals("[")) {
                List<Constraint> alternatives = new ArrayList<>();
                Constraint inner = expression(alternatives);
                if (token.equals("[") && alternatives.size() > 1) {
                    oneOf.addAll(alternatives);
                }
                tokens.poll();
                return inner;
            }
            return token.equals("!") ? Constraint.not(operand()) : Constraint.properties(List.of(token.strip()));
        }
    }
}
