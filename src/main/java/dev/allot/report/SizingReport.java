package dev.allot.report;

import dev.allot.sim.Breakdown;
import dev.allot.sim.whatif.SearchRange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Says what a search found, in sentences, as a table, on the page and as JSON. */
final class SizingReport {
    private final Study study;
    private final Sizing sizing;
    private final FigureTarget target;

    SizingReport(Study study, Sizing sizing) {
        this.study = study;
        this.sizing = sizing;
        target = sizing.target();
    }

    private String question() {
        List<Sizing.Point> points = sizing.byValue();
        return "The "
                + (sizing.range().isLoad()
                        ? "highest load"
                        : "least "
                                + (sizing.axis().startsWith("change")
                                                || sizing.axis()
                                                        .equals(sizing.range().subject())
                                        ? ""
                                        : "number of ")
                                + sizing.axis())
                + ", from " + sizing.spell(points.get(0)) + " to " + sizing.spell(points.get(points.size() - 1))
                + ", at which the " + target.title() + " is " + target.boundInWords();
    }

    /** Returns the answer, and then what is certain of it and what is not. */
    private List<String> sentences() {
        List<String> sentences =
                new ArrayList<>(sizing.answer().map(this::ofAnswer).orElseGet(this::ofNoAnswer));
        List<Sizing.Point> losing = among(sizing.points(), Attainment.LOSES_JOBS);
        if (!losing.isEmpty()) {
            sentences.add("At " + list(losing)
                    + ", jobs that could run are rejected or give up, so a low figure there does not count.");
        }
        Sizing.Point chosen = sizing.chosen();
        int rejected = study.rows().get(chosen.row()).first().metrics().rejected();
        if (rejected > 0 && chosen.lostJobs() == 0) {
            sentences.add(
                    "The figure leaves out " + Formats.count(rejected) + " rejected " + (rejected == 1 ? "job" : "jobs")
                            + ", which neither the machine as it is nor the best end of the range runs.");
        }
        if (!study.isRepeated()) {
            sentences.add("Each row ran once, so none of this is known to be more than noise; use --repeat.");
        }
        return sentences;
    }

    private List<String> ofAnswer(Sizing.Point answer) {
        List<Sizing.Point> before = sizing.points().subList(0, sizing.points().indexOf(answer));
        boolean isLast = answer.step() == sizing.range().lastStep();
        List<String> sentences = new ArrayList<>(List.of(
                "With " + inWords(answer) + ", the target is met: the " + target.title() + " is " + figure(answer) + "."
                        + (isLast
                                ? " That is the end of the range, so nothing beyond confirms it."
                                : " So it is at every " + (sizing.range().isLoad() ? "lower load" : "larger amount")
                                        + " that was tried.")));
        if (before.isEmpty()) {
            sentences.add("That is the "
                    + (sizing.range().isLoad()
                            ? "highest load in the range, so a higher one"
                            : "least in the range, so less")
                    + " may do too.");
        }
        sentences.addAll(ofDoubts(before));
        return sentences;
    }

    private List<String> ofDoubts(List<Sizing.Point> points) {
        List<String> sentences = new ArrayList<>();
        List<Sizing.Point> met = among(points, Attainment.MET);
        List<Sizing.Point> unsure = among(points, Attainment.UNSURE);
        List<Sizing.Point> missed = among(points, Attainment.MISSED);
        if (!met.isEmpty()) {
            sentences.add("It is met at " + list(met) + ", but not at every "
                    + (sizing.range().isLoad() ? "lower load" : "larger amount") + ", so that may be luck.");
        }
        if (!unsure.isEmpty()) {
            sentences.add("At " + list(unsure)
                    + ", the runs cannot tell: the 95% interval holds the limit. A higher --repeat narrows it.");
        }
        if (!missed.isEmpty()) {
            Sizing.Point nearest = missed.get(missed.size() - 1);
            sentences.add("At " + sizing.spell(nearest) + ", it is missed: " + figure(nearest) + ".");
        }
        return sentences;
    }

    private List<String> ofNoAnswer() {
        Optional<Sizing.Point> best = sizing.best();
        String opening = sizing.firstPossible().isPresent()
                ? "Nothing in this range is sure to meet the target."
                : "The target cannot be met in this range.";
        List<String> sentences = new ArrayList<>(List.of(opening
                + best.map(point -> " The " + target.title() + " is lowest with " + inWords(point) + ": "
                                + figure(point) + ".")
                        .orElse("")));
        if (sizing.firstPossible().isPresent()) {
            sentences.addAll(ofDoubts(sizing.points()));
        }
        trend().ifPresent(sentences::add);
        return sentences;
    }

    /** Compares the best end with the last point that is a quarter of the range before it. */
    private Optional<String> trend() {
        Sizing.Point end = sizing.points().get(sizing.points().size() - 1);
        Sizing.Point earlier = sizing.points().stream()
                .filter(point -> 4 * point.step() <= 3 * end.step())
                .reduce((one, later) -> later)
                .orElseThrow();
        if (end.result() == Attainment.LOSES_JOBS || earlier.result() == Attainment.LOSES_JOBS) {
            return Optional.empty();
        }
        Change change = Change.between(samples(earlier), samples(end));
        String span = "From " + sizing.spell(earlier) + " to " + sizing.spell(end);
        return Optional.of(
                change.difference().mean() < 0 && !change.isWithinNoise()
                        ? span + " it still falls (" + change.format(target.unit()) + "), so a wider range may meet it."
                        : span
                                + " it no longer falls, so these jobs may wait for something else, such as a limit or other nodes.");
    }

    private double[] samples(Sizing.Point point) {
        return target.samples(study.rows().get(point.row()).repeats());
    }

    private String inWords(Sizing.Point point) {
        Map<String, String> settings = study.rows().get(point.row()).first().settings();
        return new Label(settings)
                .only(sizing.range().isLoad() ? List.of("resize", SearchRange.LOAD) : List.of("resize"))
                .inWords();
    }

    private String figure(Sizing.Point point) {
        return point.figure().format(target.unit());
    }

    private static List<Sizing.Point> among(List<Sizing.Point> points, Attainment result) {
        return points.stream().filter(point -> point.result() == result).toList();
    }

    private String list(List<Sizing.Point> points) {
        List<String> values = sizing.byValue().stream()
                .filter(points::contains)
                .map(sizing::spell)
                .toList();
        int last = values.size() - 1;
        return last == 0 ? values.get(0) : String.join(", ", values.subList(0, last)) + " and " + values.get(last);
    }

    private List<String> header() {
        return List.of(sizing.axis(), "target", target.title());
    }

    private List<String> line(Sizing.Point point) {
        return List.of(
                sizing.spell(point),
                point.verdict() + (sizing.answer().filter(point::equals).isPresent() ? ": the answer" : ""),
                figure(point));
    }

    String text() {
        List<List<String>> facts = new ArrayList<>(List.of(List.of("Search", question())));
        sentences().forEach(sentence -> facts.add(List.of(facts.size() == 1 ? "Answer" : "", sentence)));
        return Tables.layOut(facts, 2) + "\n"
                + Tables.layOut(
                        Stream.concat(
                                        Stream.of(header()),
                                        sizing.byValue().stream().map(this::line))
                                .toList(),
                        2)
                + "\n";
    }

    /** The page's script draws the curve. */
    Markup section() {
        Markup html = new Markup().open("section", "id", "search");
        html.element("p", question() + ":", "class", "question").open("div", "id", "answer");
        sentences().forEach(sentence -> html.element("p", sentence));
        ObjectNode curve = json().put("axis", sizing.axis())
                .put("unit", target.unit().name())
                .put("bound", target.boundInWords());
        html.close("div").open("figure").element("h3", target.title());
        html.element(
                "div",
                "",
                "id",
                "curve",
                "class",
                "chart",
                "data-search",
                curve,
                "role",
                "img",
                "aria-label",
                "The " + target.title() + " by " + sizing.axis());
        html.element("p", "", "id", "curve-key", "class", "note key").close("figure");
        html.open("details").element("summary", "The " + sizing.points().size() + " points as a table");
        html.openTable("The points of the search", header(), "id", "points");
        for (Sizing.Point point : sizing.byValue()) {
            List<String> line = line(point);
            html.openRow(line.get(0), "data-run", point.row())
                    .element("td", line.get(1))
                    .element("td", line.get(2))
                    .close("tr");
        }
        return html.closeTable().close("details", "section");
    }

    ObjectNode json() {
        ObjectNode search = JsonReport.MAPPER
                .createObjectNode()
                .put("subject", sizing.range().subject())
                .put("is_change", sizing.range().isChange())
                .put("figure", target.key())
                .put(
                        "group",
                        target.grouping().isEmpty() || target.grouping().equals(Breakdown.GPU)
                                ? target.grouping()
                                : target.grouping() + ":" + target.group())
                .put("limit", target.limit())
                .put(
                        "outcome",
                        sizing.answer().isPresent()
                                ? "met"
                                : sizing.firstPossible().isPresent() ? "unsure" : "unmet")
                .put("answer", sizing.answer().map(this::value).orElse(null))
                .put("first_possible", sizing.firstPossible().map(this::value).orElse(null));
        sentences().forEach(search.putArray("sentences")::add);
        ArrayNode points = search.putArray("points");
        for (Sizing.Point point : sizing.byValue()) {
            ObjectNode node = points.addObject()
                    .put("value", value(point))
                    .put("row", point.row() + 1)
                    .put("result", point.result().key())
                    .put("lost_jobs", point.lostJobs());
            if (point.figure().isKnown()) {
                JsonReport.put(node, "mean", "ci95", point.figure());
            }
        }
        return search;
    }

    private BigDecimal value(Sizing.Point point) {
        return new BigDecimal(sizing.spell(point));
    }
}
