package dev.allot.report;

import dev.allot.sim.whatif.WhatIf;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The part of the page that draws a search's figure against what it varied. Positions are percentages, so it fits any width and any paper. */
final class SizingCurve {
    private static final List<Long> TIME_STEPS = List.of(
            1L, 5L, 15L, 30L, 60L, 120L, 300L, 600L, 900L, 1800L, 3600L, 7200L, 10_800L, 14_400L, 21_600L, 43_200L);
    private static final int MOST_TICKS = 6;

    private final Sizing sizing;
    private final SizingReport report;
    private final FigureTarget target;
    private final List<Sizing.Point> points;
    private final double least;
    private final double most;
    private final double top;
    private final Markup html = new Markup();

    private SizingCurve(Study study, Sizing sizing) {
        this.sizing = sizing;
        report = new SizingReport(study, sizing);
        target = sizing.target();
        points = sizing.byValue();
        least = valueOf(points.get(0));
        most = valueOf(points.get(points.size() - 1));
        double highest = points.stream()
                .filter(point -> point.figure().isKnown())
                .mapToDouble(point -> end(point, 1))
                .reduce(target.limit(), Math::max);
        // Far from the target a wait can be a hundred times as long, which would flatten the part that matters.
        double near = target.limit() == 0
                ? highest
                : Math.max(
                        4 * target.limit(),
                        2 * sizing.best().map(point -> end(point, 1)).orElse(highest));
        top = highest == 0 ? 1 : 1.08 * Math.min(highest, near);
    }

    static Markup of(Study study, Sizing sizing) {
        return new SizingCurve(study, sizing).section();
    }

    private Markup section() {
        html.open("section", "id", "search")
                .element("p", report.question() + ":", "class", "question")
                .open("div", "id", "answer");
        report.sentences().forEach(sentence -> html.element("p", sentence));
        html.close("div").open("figure").element("h3", target.title()).open("div", "class", "plot");
        html.open("svg", "id", "curve", "role", "img", "aria-label", "The " + target.title() + " by " + sizing.axis());
        axes();
        lines();
        points.forEach(this::mark);
        html.close("svg", "div")
                .element("p", sizing.axis(), "class", "note axis-title")
                .open("p", "class", "note key");
        Arrays.stream(Attainment.values())
                .filter(result -> points.stream().anyMatch(point -> point.result() == result))
                .forEach(result -> html.element("span", symbol(result) + " " + result.words, "class", result.key()));
        html.element(
                "span",
                (points.get(0).figure().hasInterval() ? "A bar is the 95% interval. " : "")
                        + (points.stream().anyMatch(point -> point.figure().mean() > top)
                                ? "↑ is above the chart. "
                                : "")
                        + "Click a point to chart its row.");
        html.close("p", "figure").open("details").element("summary", "The " + points.size() + " points as a table");
        html.openTable("The points of the search", report.header(), "id", "points");
        for (Sizing.Point point : points) {
            List<String> line = report.line(point);
            html.openRow(line.get(0), "data-run", point.row())
                    .element("td", line.get(1))
                    .element("td", line.get(2))
                    .close("tr");
        }
        return html.closeTable().close("details", "section");
    }

    private void axes() {
        double step = target.unit() != Unit.SECONDS
                ? roundStep(top, 0.001)
                : TIME_STEPS.stream()
                        .filter(each -> top / each <= MOST_TICKS)
                        .findFirst()
                        .map(Long::doubleValue)
                        .orElse(86_400 * roundStep(top / 86_400, 1));
        for (int tick = 0; tick * step <= top; tick++) {
            line("grid", "0", y(tick * step), "100%", y(tick * step));
            html.element(
                    "text", target.brief(tick * step), "x", -10, "y", y(tick * step), "dy", 4, "text-anchor", "end");
        }
        double across = roundStep(most - least, sizing.range().isLoad() ? 0.01 : 1);
        for (long tick = (long) Math.ceil(least / across - 1e-9); tick * across <= most + 1e-9; tick++) {
            double value = Math.round(100 * tick * across) / 100.0;
            line("grid", x(value), "0", x(value), "100%");
            html.element(
                    "text",
                    (sizing.range().isChange() && value > 0 ? "+" : "") + WhatIf.spell(value),
                    "x",
                    x(value),
                    "y",
                    "100%",
                    "dy",
                    20,
                    "text-anchor",
                    "middle");
        }
    }

    /** Returns 1, 2 or 5 times a power of ten. */
    private static double roundStep(double span, double smallest) {
        double power = Math.pow(10, Math.floor(Math.log10(span / MOST_TICKS)));
        return Math.max(
                smallest,
                power
                        * DoubleStream.of(1, 2, 5)
                                .filter(digit -> span / (digit * power) <= MOST_TICKS)
                                .findFirst()
                                .orElse(10));
    }

    private void lines() {
        // An inner picture cuts off what leaves the top.
        html.open("svg");
        for (int index = 1; index < points.size(); index++) {
            Sizing.Point from = points.get(index - 1);
            Sizing.Point to = points.get(index);
            if (from.result() != Attainment.LOSES_JOBS && to.result() != Attainment.LOSES_JOBS) {
                line(
                        "path",
                        x(valueOf(from)),
                        y(from.figure().mean()),
                        x(valueOf(to)),
                        y(to.figure().mean()));
            }
        }
        html.close("svg");
        line("limit", "0", y(target.limit()), "100%", y(target.limit()));
        // The label keeps to the end where waits are longest, on the side of the line that the curve leaves free.
        boolean isLoad = sizing.range().isLoad();
        boolean isBeneath = sizing.points().get(0).figure().mean() > target.limit() && target.limit() > top / 12;
        html.element(
                "text",
                "target: " + target.boundInWords(),
                "class",
                "limit",
                "x",
                isLoad ? "100%" : "0",
                "y",
                y(target.limit()),
                "dy",
                isBeneath ? 15 : -6,
                "text-anchor",
                isLoad ? "end" : "start");
        sizing.answer().ifPresent(answer -> {
            String at = x(valueOf(answer));
            line("answer", at, "0", at, "100%");
            html.element("text", sizing.spell(answer), "class", "answer", "x", at, "y", -8, "text-anchor", "middle");
        });
    }

    private void mark(Sizing.Point point) {
        String at = x(valueOf(point));
        Figure figure = point.figure();
        html.open("g", "class", "point " + point.result().key(), "data-run", point.row())
                .element("title", String.join(", ", report.line(point)));
        if (figure.hasInterval() && end(point, -1) < top) {
            line("interval", at, y(Math.max(0, end(point, -1))), at, y(Math.min(top, end(point, 1))));
        }
        html.element(
                        "text",
                        figure.mean() > top ? "↑" : symbol(point.result()),
                        "x",
                        at,
                        "y",
                        y(figure.isKnown() ? Math.min(top, figure.mean()) : 0))
                .close("g");
    }

    /** Shapes differ as well as colours, for print. */
    private static String symbol(Attainment result) {
        return switch (result) {
            case MET -> "●";
            case UNSURE -> "○";
            case MISSED -> "■";
            case LOSES_JOBS -> "×";
        };
    }

    private void line(String kind, String x1, String y1, String x2, String y2) {
        html.open("line", "class", kind, "x1", x1, "y1", y1, "x2", x2, "y2", y2).close("line");
    }

    private static double end(Sizing.Point point, int side) {
        return point.figure().mean()
                + (point.figure().hasInterval() ? side * point.figure().margin() : 0);
    }

    private double valueOf(Sizing.Point point) {
        return sizing.range().valueAt(point.step());
    }

    private String x(double value) {
        return Formats.decimal(100 * (value - least) / (most - least)) + "%";
    }

    private String y(double value) {
        return Formats.decimal(100 * (1 - value / top)) + "%";
    }
}
