package dev.allot.sim.trace;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import dev.allot.notation.Units;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The most that jobs may have of a pool.
 *
 * @param unit {@code %} for a share of its size; empty for its own unit
 */
public record Cap(BigDecimal amount, String unit) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,6})?) *(%|\\p{Alpha}*)");

    static Cap parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException(InputException.quote(text) + " is not a cap such as 3000, 3kW or 60%");
        }
        return new Cap(new BigDecimal(parts.group(1)), parts.group(2));
    }

    /**
     * Returns the cap in a pool's own unit, rounded down, and at most its size.
     *
     * @throws InputException if the units do not convert
     */
    public long on(ResourceGraph graph, int pool) {
        long size = graph.size(pool);
        boolean isShare = unit.equals("%");
        String stated = unit.isEmpty() || isShare ? graph.unit(pool) : unit;
        // Called for its fault.
        Units.convert(0, stated, graph.unit(pool));
        return amount.multiply(BigDecimal.valueOf(isShare ? size : Units.sizeOf(stated)))
                .divideToIntegralValue(BigDecimal.valueOf(isShare ? 100 : Units.sizeOf(graph.unit(pool))))
                .min(BigDecimal.valueOf(size))
                .longValue();
    }
}
