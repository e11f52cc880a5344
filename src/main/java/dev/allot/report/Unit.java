package dev.allot.report;

/** What a figure measures, and so how it is written. */
enum Unit {
    SECONDS,
    SHARE,
    NUMBER,
    COUNT;

    String format(double value) {
        return switch (this) {
            case SECONDS -> Formats.duration(value);
            case SHARE -> Formats.percent(value);
            case NUMBER -> Formats.decimal(value);
            case COUNT -> Formats.count(Math.round(value));
        };
    }
}
