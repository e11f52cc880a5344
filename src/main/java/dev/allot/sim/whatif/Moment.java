package dev.allot.sim.whatif;

import dev.allot.io.Timestamp;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.Trace;
import org.jspecify.annotations.Nullable;

/** A date, or a time since the zero of a trace's clock. */
public record Moment(String text, long seconds, @Nullable Timestamp date) {
    public static Moment parse(String text) {
        if (!Timestamp.isDate(text)) {
            try {
                return new Moment(
                        text,
                        text.matches("\\d{1,4}w") ? 7 * Durations.parse(text.replace('w', 'd')) : Durations.parse(text),
                        null);
            } catch (InputException e) {
                throw mismatch(text);
            }
        }
        return new Moment(text, 0, Timestamp.parse(text).orElseThrow(() -> mismatch(text)));
    }

    private static InputException mismatch(String text) {
        return new InputException(InputException.quote(text)
                + " is not a date such as 2024-01-31 or 2024-01-31T08:00, or an offset such as 36h, 7d or 2w");
    }

    long onClockOf(Trace trace) {
        if (date != null && trace.origin() == Trace.UNDATED) {
            throw new InputException(
                    Location.of(trace.name()),
                    "the trace has no dates, so " + text + " is not in it; give an offset such as 7d");
        }
        return Math.max(0, date != null ? date.instantIn(trace.zone()) - trace.origin() : seconds);
    }

    @Override
    public String toString() {
        return text;
    }
}
