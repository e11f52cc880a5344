package dev.allot.sim.trace;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import dev.allot.notation.Units;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The most that jobs may have of a pool, or of several together.
 *
 * @param unit {@code %} for a share of the size; empty for the first pool's unit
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
     * Shares the cap out among pools, which it fills in order, and returns the part of each in its own unit, rounded down.
     *
     * @throws InputException if the units do not convert, or it looks like a share but is none
     */
    public long[] on(ResourceGraph graph, List<Integer> pools) {
        boolean isShare = unit.equals("%");
        String stated = unit.isEmpty() || isShare ? graph.unit(pools.get(0)) : unit;
        if (unit.isEmpty() && amount.signum() > 0 && amount.compareTo(BigDecimal.ONE) < 0) {
            throw new InputException(
                    "a cap of " + (amount + " " + stated).strip() + " rounds down to 0; give a share as in \"60%\"");
        }
        BigDecimal all = pools.stream()
                .map(pool -> unitOf(graph, pool).multiply(BigDecimal.valueOf(graph.size(pool))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal left = amount.multiply(isShare ? all.movePointLeft(2) : BigDecimal.valueOf(Units.sizeOf(stated)));
        long[] parts = new long[pools.size()];
        for (int i = 0; i < parts.length; i++) {
            int pool = pools.get(i);
            // Called for its fault.
            Units.convert(0, stated, graph.unit(pool));
            BigDecimal part = left.divideToIntegralValue(unitOf(graph, pool)).min(BigDecimal.valueOf(graph.size(pool)));
            parts[i] = part.longValue();
            left = left.subtract(part.multiply(unitOf(graph, pool)));
        }
        return parts;
    }

    private static BigDecimal unitOf(ResourceGraph graph, int pool) {
        return BigDecimal.valueOf(Units.sizeOf(graph.unit(pool)));
    }
}
