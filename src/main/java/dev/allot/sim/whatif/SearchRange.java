package dev.allot.sim.whatif;

import dev.allot.notation.InputException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The amounts of one thing, or the loads, that a search may try. Its steps count from 0, where jobs should wait longest.
 *
 * @param resize what is resized; null if the load is searched, whose ends are then in hundredths
 * @param isChange whether the amounts are changes, and not totals
 */
public record SearchRange(@Nullable Resize resize, boolean isChange, long least, long most) {
    public static final String LOAD = "load";

    private static final Pattern FORM = Pattern.compile("(.+)=\\s*(\\S+?)\\s*\\.\\.\\s*(\\S+)");

    /** Reads {@code WHAT=LEAST..MOST}. {@code resizing} makes a resize of a subject. */
    public static SearchRange parse(String text, Function<String, Resize> resizing) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException("expected a range, as in queue:gpu=+0..+32 or load=0.5..2");
        }
        String subject = parts.group(1).strip();
        SearchRange range = subject.equalsIgnoreCase(LOAD)
                ? new SearchRange(null, false, hundredths(parts.group(2)), hundredths(parts.group(3)))
                : new SearchRange(
                        resizing.apply(subject),
                        (parts.group(2) + parts.group(3)).matches(".*[+-].*"),
                        count(parts.group(2)),
                        count(parts.group(3)));
        if (range.least >= range.most) {
            throw new InputException("the range must go from less to more");
        }
        if (range.isChange && Stream.of(parts.group(2), parts.group(3)).anyMatch(end -> end.matches("0*[1-9]\\d*"))) {
            throw new InputException("give both ends a sign for a change, or neither for a total");
        }
        if (range.isNewKind() && range.least < 0) {
            throw new InputException("there cannot be fewer than 0 nodes of a new kind");
        }
        return range;
    }

    private static long count(String text) {
        if (!text.matches("[+-]?\\d{1,12}")) {
            throw new InputException(InputException.quote(text) + " is not a count such as +8, -8 or 40");
        }
        return Long.parseLong(text);
    }

    private static long hundredths(String text) {
        long load = text.matches("\\d{1,3}(\\.\\d{1,2})?|\\.\\d{1,2}") ? Math.round(100 * Double.parseDouble(text)) : 0;
        if (load < 1 || load > 100 * 100) {
            throw new InputException(InputException.quote(text) + " is not a load from 0.01 to 100, in steps of 0.01");
        }
        return load;
    }

    public boolean isLoad() {
        return resize == null;
    }

    private boolean isNewKind() {
        return resize != null && resize.design() != null;
    }

    public String subject() {
        return resize == null ? LOAD : resize.subject();
    }

    public long lastStep() {
        return most - least;
    }

    public double valueAt(long step) {
        return isLoad() ? (most - step) / 100.0 : least + step;
    }

    /** Returns the step that changes nothing, if that is known to be in the range. */
    public OptionalLong stepAsItIs() {
        long step = isLoad() ? most - 100 : isChange || isNewKind() ? -least : -1;
        return step >= 0 && step <= lastStep() ? OptionalLong.of(step) : OptionalLong.empty();
    }

    public String spell(long step) {
        return (isChange && least + step >= 0 ? "+" : "") + WhatIf.spell(valueAt(step));
    }

    /** Is empty where the machine stays as it is. */
    public Optional<Resize> resizeAt(long step) {
        return resize == null || (least + step == 0 && (isChange || isNewKind()))
                ? Optional.empty()
                : Optional.of(resize.to(spell(step)));
    }

    @Override
    public String toString() {
        return subject() + "=" + spell(isLoad() ? lastStep() : 0) + ".." + spell(isLoad() ? 0 : lastStep());
    }
}
